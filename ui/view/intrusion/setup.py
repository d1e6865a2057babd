"""Setting up a run: the one form of the app and the page, and the start that it describes.

`system` is a stat block. With `given`, another screen has chosen it, so the form has no list.
"""

import random
from collections.abc import Iterator, Mapping

from companion.core.errors import GameError, require_range
from companion.core.messages import Message, msg, plural, verbatim
from companion.core.text import listed, number, numbers
from companion.intrusion.designer import NOT_FOUND, design
from companion.intrusion.library import Library, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import MOST_DICE, System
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
from ui.view.intrusion import catalogue, editing, party, pasted, understood, wording

HOW_MANY = msg("How many d10s do you have?")
MAKE = msg("Make me a System")
PRINT = msg("Print it")
NOTES = msg("Private notes")
LISTED = 8  # Systems, until all are asked for


def start(answers: Mapping[str, str]) -> Intrusion:
    system, now = pasted.prepared(answers).system, {**answers, **pasted.followed(answers)}
    hackers = party.named(answers) or party.chosen(now)
    return Intrusion.start(system, hackers, frozenset(listed(now.get("rules", ""))))


def form_view(filling: Filling) -> FormView:
    answers = filling.answers
    if answers.get(party.EDITING) and filling.gm:
        return FormView(tuple(party.editor_fields(answers)), live=True, can_start=False)
    given = answers.get("given")
    if given and not answers.get("system"):
        return FormView(tuple(party.fields(filling)), True, party.summary(answers))
    try:
        summary = party.line((run := start(answers)).hackers)
        if chance := catalogue.chance(filling, run.system):
            summary = msg("{name}: {news}", name=summary, news=chance)
        if not given:
            summary = verbatim((wording.title(run.system), summary))
    except GameError as error:
        summary = error.message
    rules = ChoiceField("rules", msg("House rules"), options(wording.HOUSE_RULES), several=True)
    if given:
        return FormView((*_briefing(answers), *party.fields(filling), rules), True, summary)
    owned = CountField(OWNED, HOW_MANY, "", 1, MOST_DICE)
    fields = (*party.fields(filling), *_list(filling), *_stat_block(filling), rules, owned)
    return FormView(fields, True, summary, kept=_set_aside(answers))


def _briefing(answers: Mapping[str, str]) -> Iterator[Element]:
    """Yields what the GM wants to know of a System. A Hacker may be looking, so secrets take a tap."""
    prepared, shown = pasted.prepared(answers), bool(answers.get("secrets"))
    yield from understood.seen_by_hacker(prepared.system, ratings=False, reward=shown)
    if shown and prepared.notes:
        yield from (Text(NOTES, "strong", "dim"), Text(verbatim(prepared.notes)))
    if prepared.notes or prepared.system.reward:
        say = (
            msg("Hide the notes and the reward") if shown else msg("Show the notes and the reward")
        )
        yield Buttons((FormButton(say, answering(secrets="" if shown else "yes"), tone="dim"),))
    if warning := editing.verdict(prepared.system)[1]:
        yield Text(warning, "strong", "danger")


def _list(filling: Filling) -> Iterator[Element]:
    answers, groups = filling.answers, catalogue.groups(filling)
    count = sum(len(group.systems) for group in groups)
    room = count if answers.get("all") else LISTED

    def button(prepared: PreparedSystem, saved: bool) -> FormButton:
        system = prepared.system
        choose = answering(do="choose", shelf="own" if saved else "", choice=system.name)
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
        yield Text(NOT_FOUND, tone="warning")


def _stat_block(filling: Filling) -> Iterator[Element]:
    answers = filling.answers
    if answers.get("aside"):
        back = msg("Bring back the stat block that was not saved")
        yield Buttons((FormButton(back, answering(do="bring back"), tone="warning"),))
    yield TextField("system", msg("Paste a stat block, or change this one"), lines=8)
    yield TextField("title", msg("Name"))
    yield TextField("reward", msg("Reward, which the Hacker sees on cracking the System"), lines=2)
    yield TextField("notes", msg("Private notes, which no Hacker sees"), lines=3)
    if filling.gm:
        yield TextField("campaign", msg("Campaign"))
    try:
        prepared = pasted.prepared(answers)
    except GameError as error:
        yield from [Text(error.message, "strong", "warning")] * bool(
            answers.get("system", "").strip()
        )
        return
    yield from understood.lines(prepared)
    name = prepared.system.name
    done = name == (answers.get("opened") or None) and not _unsaved(answers)
    save = msg("Saved") if done else msg("Save this System")
    saving = [FormButton(save, answering(do="save"), tone="gain" if done else "action")]
    yield Buttons((*(saving if filling.gm else ()), FormButton(PRINT, prints=True)))
    if done and answers.get("deleting") == name:
        yield Text(msg("Delete {name}, with its notes?", name=name), "strong", "danger")
        keep = FormButton(msg("Keep it"), answering(deleting=""))
        yield Buttons(
            (keep, FormButton(msg("Yes, delete it"), answering(do="delete"), tone="danger"))
        )
    elif done:
        yield Buttons((FormButton(msg("Delete"), answering(deleting=name), tone="dim"),))


def _unsaved(answers: Mapping[str, str]) -> bool:
    """Says whether the form has a block that is in no library."""
    text = answers.get("system", "")
    return bool(text.strip()) and pasted.checksum(text) != answers.get("stored")


def _set_aside(answers: Mapping[str, str]) -> dict[str, str]:
    """Returns the answer that keeps an unsaved block within reach when another takes its place."""
    return {"aside": answers["system"] if _unsaved(answers) else answers.get("aside", "")}


def _opening(answers: Mapping[str, str], prepared: PreparedSystem, opened: str) -> dict[str, str]:
    """Returns the answers that put a System in the form in place of the one that was there."""
    shown = pasted.showing(prepared)
    return (
        shown | _set_aside(answers) | {"stored": shown["written"], "opened": opened, "making": ""}
    )


def _made(pool: int, wanted: int, seed: int) -> System | Message:
    try:
        return design(pool, wanted / 100, random.Random(seed))[0]
    except GameError as error:
        return error.message


def _system_answers(filling: Filling) -> dict[str, str]:
    """Does what a button has asked about the System, and returns the answers that follow."""
    answers, library = filling.answers, Library(filling.shelves)
    opened, making = answers.get("opened", ""), answers.get("making", "")
    block = pasted.checksum(answers.get("system", "")) or "0"
    match answers.get(DO):
        case "choose":
            own = bool(answers.get("shelf"))
            for prepared in library.prepared() if own else map(PreparedSystem, shipped_systems()):
                if prepared.system.name == answers.get("choice"):
                    return _opening(answers, prepared, prepared.system.name if own else "")
        case "bring back":
            aside = answers["system"] if _unsaved(answers) else ""
            return {"system": answers.get("aside", ""), "aside": aside, "opened": "", "making": ""}
        case "save" if filling.gm:
            name = (prepared := pasted.prepared(answers)).system.name
            library.save_system(prepared, opened if opened.casefold() == name.casefold() else None)
            return _opening({}, prepared, name) | {"aside": answers.get("aside", "")}
        case "delete" if filling.gm and answers.get("deleting") == opened:
            library.delete_system(opened)
            return {"opened": "", "stored": "", "deleting": ""}  # saving it again undoes this
        case "make":
            pool = sum(hacker.pool for hacker in party.chosen(answers))
            require_range(msg("Chance, in %"), wanted := number(answers.get("wanted", "")), 5, 95)
            making = f"{block}/{pool} {wanted} {filling.seed() % 10**9}"
    replaced, _, order = making.partition("/")
    if replaced == block and len(asked := numbers(order)) == 3 and 0 < asked[0] <= MOST_DICE:
        made = filling.later(_made, *asked)
        if isinstance(made, System):
            shown = _opening(answers, PreparedSystem(library.renamed_if_taken(made)), "")
            return shown | {"stored": ""}
        return {"making": "", "unmade": "yes"} if made else {"making": making}
    if "system" not in answers:
        return _opening(answers, PreparedSystem(shipped_systems()[0]), "")
    return {"making": ""}  # a block that was pasted meanwhile stays


def carry_out(filling: Filling) -> dict[str, str]:
    changes = party.carry_out(filling) | _system_answers(filling)
    return changes | pasted.in_step({**filling.answers, **changes})
