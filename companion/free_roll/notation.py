"""Free roll as text: a record's headers and events, and the position as JSON."""

from companion.core.game import Event, Roll, Summary
from companion.core.headers import Headers, opening_lines
from companion.core.text import Line, numbers, split_event, unknown_word
from companion.free_roll.rules import KINDS, FreeRoll

TITLE = "Free roll"
VERBS = ("roll",)


def read_sides(kind: str) -> int:
    if kind.casefold() not in KINDS:
        raise unknown_word(kind, KINDS)
    return KINDS[kind.casefold()]


def read_start(lines: list[Line]) -> FreeRoll:
    headers = Headers(lines, ("Dice",))
    headers.options(())
    return FreeRoll(headers.read("dice", read_sides, KINDS["d6"]))


def write_start(start: FreeRoll) -> list[str]:
    return [*opening_lines(TITLE, frozenset()), f"Dice: d{start.sides}"]


def read_event(position: FreeRoll, text: str) -> Event:
    verb, rest = split_event(text)
    if verb not in VERBS:
        raise unknown_word(text, VERBS)
    zero = 10 if position.sides == 10 else 0  # a d10's ten is printed 0
    return Roll(tuple(die or zero for die in numbers(rest)))


def summary(position: FreeRoll) -> Summary:
    return {
        "game": position.GAME,
        "kind": f"d{position.sides}",
        "dice": list(position.dice),
        "total": sum(position.dice),
        "rolls": position.rolls,
        "awaiting": position.awaiting,
    }
