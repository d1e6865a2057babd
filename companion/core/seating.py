"""Follows each person through a game in which people may join, leave and change their names."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.game import Position, Step
from companion.core.games import game_of


class Person(NamedTuple):
    name: str  # the latest
    first_name: str  # the one under which they sat down
    seats: tuple[int | None, ...]  # at the start and after each step; None while out of the game


def people(start: Position, steps: Sequence[Step]) -> list[Person]:
    """Returns everyone who has had a seat, in the order in which they first sat down."""
    return people_in([start, *(step.after for step in steps)])


def people_in(positions: Sequence[Position], one_by_one: bool = False) -> list[Person]:
    """Returns everyone who has had a seat in these positions, which are all those of one game.

    With `one_by_one`, each member of a team counts as having a seat. An event either keeps everyone
    in their seats, or adds or removes people and renames nobody. Whoever joins under the name of
    someone who has left is that person again.
    """
    game = game_of(positions[0])
    names: list[str] = []
    first_names: list[str] = []
    seated: list[int] = []  # who is in each seat
    orders = []
    for position in positions:
        now = game.names(position) if one_by_one else game.seats(position)
        if len(now) != len(seated):
            known = {names[who].casefold(): who for who in (*range(len(names)), *seated)}
            for name in now:
                if name.casefold() not in known:
                    known[name.casefold()] = len(names)
                    names.append(name)
                    first_names.append(name)
            seated = [known[name.casefold()] for name in now]
        for who, name in zip(seated, now, strict=True):
            names[who] = name
        orders.append(seated)
    return [
        Person(name, first, tuple(order.index(who) if who in order else None for order in orders))
        for who, (name, first) in enumerate(zip(names, first_names, strict=True))
    ]


def renames(start: Position, old: Sequence[Step], new: Sequence[Step]) -> dict[str, str]:
    """Returns each name that has changed between two states of one game, with what it is now."""
    states = (people_in([start, *(step.after for step in steps)], True) for steps in (old, new))
    pairs = zip(*states, strict=False)
    return {a.name: b.name for a, b in pairs if a.first_name == b.first_name and a.name != b.name}
