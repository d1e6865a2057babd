"""Setting up a run: the one form of the app and the page, and the start that it describes.

`system` is a stat block. With `given`, another screen has chosen it, so the form has no list.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress

from companion.errors import GameError, require_range
from companion.intrusion.designer import NOT_FOUND, design
from companion.intrusion.library import Library, shipped_systems
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import MOST_DICE, System
from companion.messages import Message, msg, plural, verbatim
from companion.text import listed, number, numbers
from ui.view.blocks import Text, aside, heading
from ui.view.forms import (
    DO,
    OWNED,
    Buttons,
    ChoiceField,
    CountField,
    Element,
    Filling,
    FormButton,
    FormView,
    TextField,
    answering,
    options,
)
from ui.view.intrusion import catalogue, editing, party, understood, wording

HOW_MANY = msg("How many d10s do you have?")
MAKE = msg("Make me a System")
PRINT = msg("Print it")
LISTED = 8  # Systems, until all are asked for


def start(answers: Mapping[str, str]) -> Intrusion:
    pasted = read_prepared(answers.get("system", ""))[1]
    if pasted.hackers and not party.named(answers):
        hackers = party.require_commas(list(pasted.hackers))
    else:
        hackers = party.chosen(answers)
    rules = frozenset(listed(answers.get("rules", "")))
    return Intrusion.start(pasted.system, hackers, pasted.options | rules)


def form_view(filling: Filling) -> FormView:
    answers = filling.answers
    if answers.get(party.EDITING):
        return FormView(tuple(party.editor_fields(answers)), live=True, can_start=False)
    given, summary = answers.get("given"), party.summary(answers)
    if given and not answers.get("system"):
        return FormView(tuple(party.fields(filling)), True, summary)
    try:
        if chance := catalogue.chance(filling, (run := start(answers)).system):
            summary = msg("{name}: {news}", name=summary, news=chance)
        if not given:
            summary = verbatim((wording.title(run.system), summary))
    except GameError as error:
        summary = error.message
    rules = ChoiceField("rules", msg("House rules"), options(wording.HOUSE_RULES), several=True)
    if given:
        fields = (*_briefing(answers), *party.fields(filling), rules)
    else:
        owned = CountField(OWNED, HOW_MANY, "", 1, MOST_DICE)
        fields = (*party.fields(filling), *_list(filling), *_stat_block(answers), rules, owned)
    return FormView(fields, True, summary)


def _briefing(answers: Mapping[str, str]) -> Iterator[Element]:
    """Yields what the GM wants to know of a System. A Hacker may be looking, so secrets take a tap."""
    prepared, shown = read_prepared(answers["system"])[0], bool(answers.get("secrets"))
    yield aside(wording.outline(prepared.system))
    if prepared.notes or prepared.system.reward:
        say = (
            msg("Hide the notes and the reward") if shown else msg("Show the notes and the reward")
        )
        yield Buttons((FormButton(say, answering(secrets="" if shown else "yes"), tone="dim"),))
    if shown and prepared.notes:
        yield Text(verbatim(prepared.notes))
    if shown and prepared.system.reward:
        yield Text(msg("Reward: {reward}", reward=prepared.system.reward), tone="amber")
    if warning := editing.verdict(prepared.system)[1]:
        yield Text(warning, "strong", "red")


def _list(filling: Filling) -> Iterator[Element]:
    answers, groups = filling.answers, catalogue.groups(filling)
    count = sum(len(group.systems) for group in groups)
    room = count if answers.get("all") else LISTED

    def button(prepared: PreparedSystem, saved: bool) -> FormButton:
        system = prepared.system
        choose = answering(do="choose", opened=system.name if saved else "", choice=system.name)
        solid = prepared.stat_block() == answers.get("system")
        detail = catalogue.detail(filling, system)
        return FormButton(wording.title(system), choose, detail, solid=solid)

    yield heading(msg("Choose a System"))
    yield TextField("search", catalogue.SEARCH)
    for title, systems, saved in groups:
        if room > 0:
            yield Text(title, "strong", "dim")
            yield from (Buttons((button(prepared, saved),)) for prepared in systems[:room])
        room -= len(systems)
    if room < 0:
        more = plural("Show {n} more", "Show {n} more", -room)
        yield Buttons((FormButton(more, answering(all="yes"), tone="dim"),))
    if not groups:
        yield aside(catalogue.NOTHING_FOUND)
    yield Text(msg("Thinking...") if answers.get("making") else MAKE, "strong", "dim")
    levels = (
        FormButton(
            say, answering(do="make", wanted=str(wanted), unmade=""), verbatim(f"{wanted}%"), "pink"
        )
        for wanted, say in editing.DIFFICULTIES.items()
    )
    yield Buttons(tuple(levels), 70)
    if answers.get("unmade"):
        yield Text(NOT_FOUND, tone="amber")


def _stat_block(answers: Mapping[str, str]) -> Iterator[Element]:
    text = answers.get("system", "")
    yield TextField("system", msg("Paste a stat block, or change this one"), lines=8)
    yield from understood.lines(text)
    with suppress(GameError):
        saved = read_prepared(text)[0].system.name == (answers.get("opened") or None)
        done = saved and answers.get("stored") == text
        save = msg("Saved") if done else msg("Save this System")
        buttons = (
            FormButton(save, answering(do="save"), tone="green" if done else "cyan"),
            FormButton(PRINT, prints=True),
        )
        yield Buttons(buttons)
        if done:  # its text stays in the form, so saving it again undoes this
            yield Buttons((FormButton(msg("Delete"), answering(do="delete"), tone="dim"),))


def _made(pool: int, wanted: int, seed: int) -> System | Message:
    try:
        return design(pool, wanted / 100, random.Random(seed))[0]
    except GameError as error:
        return error.message


def _system_answers(filling: Filling) -> dict[str, str]:
    """Does what a button has asked about the System, and returns the answers that follow."""
    answers, library = filling.answers, Library(filling.journal)
    opened, making = answers.get("opened", ""), answers.get("making", "")
    match answers.get(DO):
        case "choose":
            shelf = library.prepared() if opened else map(PreparedSystem, shipped_systems())
            for prepared in shelf:
                if prepared.system.name == answers.get("choice"):
                    text = prepared.stat_block()
                    return {"system": text, "stored": text, "making": ""}
        case "save":
            prepared = read_prepared(text := answers.get("system", ""))[0]
            name = prepared.system.name
            library.save_system(prepared, opened if opened.casefold() == name.casefold() else None)
            return {"opened": name, "stored": text}
        case "delete":
            library.delete_system(opened)
            return {"opened": ""}
        case "make":
            pool = sum(hacker.pool for hacker in party.chosen(answers))
            require_range(msg("Chance, in %"), wanted := number(answers.get("wanted", "")), 5, 95)
            making = f"{pool} {wanted} {filling.seed() % 10**9}"
    if len(asked := numbers(making)) == 3 and 0 < asked[0] <= MOST_DICE:
        made = filling.later(_made, *asked)
        if isinstance(made, System):
            text = PreparedSystem(library.renamed_if_taken(made)).stat_block()
            return {"system": text, "opened": "", "making": ""}
        return {"making": "", "unmade": "yes"} if made else {"making": making}
    return {"system": answers.get("system", PreparedSystem(shipped_systems()[0]).stat_block())}


def _pasted_answers(answers: Mapping[str, str]) -> dict[str, str]:
    """Returns the Hackers of a newly pasted block as answers, where they can be changed."""
    with suppress(GameError):
        run = read_prepared(answers.get("system", ""))[1]
        hackers = ", ".join(f"{name} {pool}" for name, pool in run.hackers)
        if hackers != answers.get("pasted", ""):
            return {"pasted": hackers} | ({"saved": "", "hackers": hackers} if hackers else {})
    return {}


def carry_out(filling: Filling) -> dict[str, str]:
    changes = party.carry_out(filling) | _system_answers(filling)
    return changes | _pasted_answers({**filling.answers, **changes})
