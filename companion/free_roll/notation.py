"""Free roll as text: a record's headers and events, and the position as JSON."""

import re

from companion.core.errors import Malformed
from companion.core.faces import Face
from companion.core.game import Event, Source, Summary
from companion.core.headers import Headers, opening_lines
from companion.core.messages import msg
from companion.core.text import Line, number, quoted, split_event, unknown_word
from companion.free_roll import formula
from companion.free_roll.counting import sum_of
from companion.free_roll.rules import ANY, KINDS, MIXED_FORMAT, Call, CalledRoll, FreeRoll

TITLE = "Free roll"
VERBS = ("roll",)
_CLAUSE = re.compile(r", ?(keeping|for|as|by) ", re.IGNORECASE | re.ASCII)


def read_sides(kind: str) -> int:
    if kind.casefold() not in KINDS:
        raise unknown_word(kind, KINDS)
    return KINDS[kind.casefold()]


def _kind(position: FreeRoll) -> str:
    return "any" if position.sides == ANY else f"d{position.sides}"


def read_start(lines: list[Line]) -> FreeRoll:
    headers = Headers(lines, ("Dice",))
    headers.options(())
    return FreeRoll(headers.read("dice", read_sides, KINDS["d6"]))


def write_start(start: FreeRoll) -> list[str]:
    needed = MIXED_FORMAT if start.sides == ANY else 1
    return [*opening_lines(TITLE, frozenset(), needed), f"Dice: {_kind(start)}"]


def _face(word: str, usual: int) -> Face:
    kind, _, shown = word.lower().rpartition("=")
    if not (kind.startswith("d") or (usual and not kind)):
        raise Malformed(msg("Write {word} with its kind of die, like d20=17.", word=quoted(word)))
    sides, value = number(kind[1:]) if kind else usual, number(shown)
    return Face(sides, value or (10 if sides == 10 else 0))  # a d10's ten is printed 0


def _faces(text: str, usual: int) -> tuple[Face, ...]:
    words = re.split("[ ,;]+", re.sub(" ?= ?", "=", text))
    return tuple(_face(word, usual) for word in words if word)


def read_event(position: FreeRoll, text: str) -> Event:
    verb, rest = split_event(text)
    if verb not in VERBS:
        raise unknown_word(text, VERBS)
    dice, *parts = map(str.strip, _CLAUSE.split(rest))
    said = dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    if 2 * len(said) != len(parts):
        raise Malformed(msg("A roll has each of 'keeping', 'for', 'as' and 'by' at most once."))
    call = Call(
        said.get("by", ""),
        formula.parse(said["for"]) if "for" in said else None,
        said.get("as", ""),
        _faces(said.get("keeping", ""), position.sides),
    )
    return CalledRoll.of(_faces(dice, position.sides), Source.TYPED, call, position.sides)


def summary(position: FreeRoll) -> Summary:
    roll = position.latest
    faces, call = (roll.all_faces, roll.call) if roll else ((), Call())
    ordered = sorted(faces, key=lambda face: face.value)
    return {
        "game": position.GAME,
        "kind": _kind(position),
        "dice": [face.value for face in ordered],
        "total": sum_of(faces),
        "rolls": position.rolls,
        "awaiting": position.awaiting,
        "kinds": [f"d{face.sides}" for face in ordered],
        "by": call.by or None,
        "name": call.name or None,
        "formula": call.formula and str(call.formula),
        "result": roll and roll.count.result,
    }
