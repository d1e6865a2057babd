"""The part of the set-up form that says who is hacking, and keeps the saved Hackers.

`saved` has the names of those who are ticked. Each has `traits.NAME`, the places and dice of the
traits that count in this run, and `situation.NAME`. Others are typed in `hackers`, and with nobody
named the run is a `guest`'s, with `pool` dice.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from companion.core.errors import GameError, require_range
from companion.core.messages import Message, dice_count, msg, verbatim
from companion.core.text import listed, number, tidy
from companion.intrusion.hackers import read_hackers
from companion.intrusion.library import Character, Library
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import MOST_DICE, Hacker, check_hackers
from companion.storage.table import Table
from ui.view.blocks import Text, aside, heading
from ui.view.forms import (
    DO,
    Buttons,
    ChoiceField,
    CountField,
    Element,
    Filling,
    FormButton,
    Option,
    RowsField,
    TextField,
    answering,
)

MOST_TRAITS = 12
USUAL_POOL = 10
EDITING = "editing"  # `new`, or `saved:` and the name of the Hacker who is being edited


def _traits(character: Character) -> tuple[Option, ...]:
    return tuple(
        Option(f"{at}:{dice}", verbatim(f"{name} {dice}") if name else dice_count(dice))
        for at, (name, dice) in enumerate(character.traits)
    )


def _saved_hacker(answers: Mapping[str, str], name: str) -> Hacker:
    ticked = listed(answers.get(f"traits.{name}", ""))
    situation = number(answers.get(f"situation.{name}") or "0")
    return Hacker(name, sum(number(trait.partition(":")[2]) for trait in ticked) + situation)


def named(answers: Mapping[str, str]) -> list[Hacker]:
    """Returns the Hackers who are ticked or typed, with their pools for this run."""
    saved = [_saved_hacker(answers, name) for name in listed(answers.get("saved", ""))]
    for name, pool in saved:
        require_range(msg("The pool of {name}", name=name), pool, 1, MOST_DICE)
    typed = tidy(answers.get("hackers", ""))
    return saved + (read_hackers(typed) if typed else [])


def chosen(answers: Mapping[str, str]) -> list[Hacker]:
    """Returns who makes the run. Raises GameError."""
    hackers = named(answers)
    if not hackers and answers.get("pool"):
        hackers = [Hacker(answers.get("guest", ""), number(answers["pool"]))]
    check_hackers(hackers)
    return hackers


def pool(answers: Mapping[str, str]) -> int | None:
    """Returns the dice of all the chosen Hackers, or None while the answers make no sense."""
    with suppress(GameError):
        return sum(hacker.pool for hacker in chosen(answers))
    return None


def with_pool(answers: Mapping[str, str], dice: int) -> dict[str, str]:
    """Returns the answers that make the pool this size. Hackers who have just that stay chosen."""
    return {} if pool(answers) == dice else {"saved": "", "hackers": "", "pool": str(dice)}


def line(hackers: Sequence[Hacker]) -> Message:
    dice = dice_count(sum(hacker.pool for hacker in hackers))
    return msg("{name} ({dice})", name=tuple(hacker.name for hacker in hackers), dice=dice)


def summary(answers: Mapping[str, str]) -> Message:
    try:
        return line(chosen(answers))
    except GameError as error:
        return error.message


def fields(filling: Filling) -> Iterator[Element]:
    answers, characters = filling.answers, Library(filling.shelves).characters()
    yield heading(msg("Who is hacking?"))
    if characters:
        yield aside(msg("Pick one or several. Their pools add up."))
        labels = (
            Option(name, msg("{name} ({dice})", name=name, dice=dice_count(dice)))
            for name, dice in (character.hacker for character in characters)
        )
        yield ChoiceField("saved", None, tuple(labels), several=True)
    for character in characters:
        if character.name in listed(answers.get("saved", "")):
            yield from _for_this_run(character, answers)
    if answers.get("deleted"):
        undo = answering(do="save hacker", editing="new")
        deleted = msg("{name} is deleted.", name=answers["deleted"])
        yield Buttons((FormButton(deleted, undo, msg("Tap here to undo."), "warning"),))
    if filling.gm:
        yield Buttons((FormButton(msg("New Hacker"), answering(do="edit hacker", editing="new")),))
    yield TextField("hackers", msg("Hackers and their pools, like 'Acid 12, Burn 9'"))
    if not (answers.get("saved") or answers.get("hackers", "").strip()):
        yield CountField("pool", msg("Or just a pool of"), str(USUAL_POOL), 1, MOST_DICE)


def _for_this_run(character: Character, answers: Mapping[str, str]) -> Iterator[Element]:
    name, dice = character.name, verbatim("?")
    with suppress(GameError):
        dice = dice_count(_saved_hacker(answers, name).pool)
    yield Text(msg("{name} rolls {dice} in this run", name=name, dice=dice), "strong", "action")
    if len(character.traits) > 1:
        yield ChoiceField(f"traits.{name}", None, _traits(character), several=True)
    situation = msg("Dice added or taken for the situation")
    yield CountField(f"situation.{name}", situation, "0", -MOST_DICE, MOST_DICE)
    edit = answering(do="edit hacker", editing=f"saved:{name}")
    yield Buttons((FormButton(msg("Edit {name}", name=name), edit, tone="dim"),))


def editor_fields(answers: Mapping[str, str]) -> Iterator[Element]:
    """Yields the form for a saved Hacker: a name, and one number or traits that add up."""
    rows = tuple(
        (
            TextField(
                f"trait.{at}", None, hint=msg("Trait") if at else msg("Whole pool, or a trait")
            ),
            CountField(f"dice.{at}", msg("Dice"), "1", -MOST_DICE, MOST_DICE),
        )
        for at in range(MOST_TRAITS)
    )
    yield TextField("name", msg("Name"))
    yield RowsField("traits", msg("Traits"), rows, "1", 1, msg("Add a trait"))
    with suppress(GameError):
        yield aside(msg("Pool: {dice}", dice=dice_count(_edited(answers).hacker.pool)))
    delete = FormButton(msg("Delete"), answering(do="delete hacker"), tone="danger")
    yield Buttons(
        (
            FormButton(msg("Cancel"), answering(editing=""), tone="dim"),
            *([] if answers[EDITING] == "new" else [delete]),
            FormButton(msg("Save"), answering(do="save hacker"), solid=True),
        ),
        90,
    )


def _edited(answers: Mapping[str, str]) -> Character:
    count = number(answers.get("traits", ""))
    require_range(msg("The number of traits"), count, 1, MOST_TRAITS)
    traits = tuple(
        (tidy(answers.get(f"trait.{at}", "")), number(answers.get(f"dice.{at}", "1")))
        for at in range(count)
    )
    return Character(tidy(answers.get("name", "")), traits)


def _for_editing(character: Character) -> dict[str, str]:
    answers = {"name": character.name, "traits": str(len(character.traits)), "deleted": ""}
    for at, (name, dice) in enumerate([*character.traits, *[("", 1)] * MOST_TRAITS][:MOST_TRAITS]):
        answers |= {f"trait.{at}": name, f"dice.{at}": str(dice)}
    return answers


def _last_hackers(filling: Filling) -> list[str]:
    """Returns who made the latest run, unless it was handed out: the next is for someone else."""
    with suppress(GameError):
        for game in filling.journal.games(20):
            if game.game == Intrusion.GAME:
                run = filling.is_public(game) and Table.resume(filling.journal, game.id).position
                return [hacker.name for hacker in run.hackers] if isinstance(run, Intrusion) else []
    return []


def carry_out(filling: Filling) -> dict[str, str]:
    """Does what a button has asked, and returns the answers that follow from that and the ticks."""
    answers, library, changes = filling.answers, Library(filling.shelves), dict[str, str]()
    ticked = listed(answers["saved"]) if "saved" in answers else _last_hackers(filling)
    old = answers.get(EDITING, "").partition(":")[2]
    known = {character.name: character for character in library.characters()}
    opened, fresh = known.get(old, Character("", (("", USUAL_POOL),))), ""
    match answers.get(DO) if filling.gm else "":
        case "edit hacker":
            changes = _for_editing(opened)
        case "save hacker":
            library.save_character(character := _edited(answers), old or None)
            ticked, fresh = [*ticked, character.name], character.name
            changes = {EDITING: "", "deleted": ""}
        case "delete hacker":
            library.delete_character(old)
            changes = _for_editing(opened) | {EDITING: "", "deleted": old}
    present = [character for character in library.characters() if character.name in ticked]
    for character in present:
        key, traits = f"traits.{character.name}", [trait.value for trait in _traits(character)]
        if key in answers and character.name != fresh and len(traits) > 1:
            traits = [trait for trait in traits if trait in listed(answers[key])]
        changes[key] = ",".join(traits)
    return changes | {
        "saved": ",".join(character.name for character in present),
        "guest": msg("Hacker").render(filling.language),
        "pool": answers.get("pool", str(USUAL_POOL)),
    }
