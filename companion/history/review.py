"""Reviews a game that has been played: the chances over time, its luck and its mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from companion.core.advice import Adviser, Rated
from companion.core.game import Position, Roll
from companion.core.games import game_of
from companion.core.seating import Person, people
from companion.storage.table import Step

NOTABLE = 0.03  # the least swing that is a turning point
MOST_SWINGS = 6


class Swing(NamedTuple):
    """The change that a roll or a move made to its player's chance of winning.

    `moves` is None for a roll.
    """

    step: int
    who: int  # of the review's lines
    change: float
    moves: tuple[Rated, Rated] | None = None  # the best one, and the one that was played


@dataclass(frozen=True)
class Review:
    """A game's chances over time: one line of the chart for each person, or one for a whole team."""

    lines: list[Person]
    chances: list[list[float]]  # for each line, at the start and after each step
    swings: list[Swing]

    @property
    def turning_points(self) -> list[Swing]:
        largest = sorted(self.swings, key=lambda swing: -abs(swing.change))[:MOST_SWINGS]
        return sorted(swing for swing in largest if abs(swing.change) >= NOTABLE)

    def luck(self, who: int) -> float:
        """Returns the total change in a player's chance of winning that came from their rolls."""
        return sum(s.change for s in self.swings if s.who == who and not s.moves)

    def mistakes(self, who: int) -> float:
        """Returns the total chance of winning that a player's moves lost, as a negative number."""
        return sum(s.change for s in self.swings if s.who == who and s.moves)


def _mover(lines: Sequence[Person], at: int, position: Position) -> int:
    return [line.seats[at] for line in lines].index(game_of(position).seat(position))


def _choices(adviser: Adviser, steps: Sequence[Step], lines: Sequence[Person]) -> Iterator[Swing]:
    for at, (before, event, _) in enumerate(steps):
        if adviser.rates(event):
            best, played = moves = adviser.compare(before, event, steps[:at])
            yield Swing(at, _mover(lines, at, before), min(0, played.win - best.win), moves)


def _by_seat(adviser: Adviser, positions: Sequence[Position]) -> Iterator[tuple[float, ...]]:
    for _, alike in groupby(positions, lambda position: len(game_of(position).seats(position))):
        yield from zip(*adviser.chances(list(alike)), strict=True)


def review(adviser: Adviser, steps: Sequence[Step]) -> Review:
    """Reviews a game of at least one step. A player's chance is 0 while they are out of the game."""
    lines = people(steps[0].before, steps)
    by_seat = list(_by_seat(adviser, [steps[0].before, *(step.after for step in steps)]))
    chances = [
        [0 if seat is None else now[seat] for seat, now in zip(line.seats, by_seat, strict=True)]
        for line in lines
    ]
    rolls = (
        (at, _mover(lines, at, step.before))
        for at, step in enumerate(steps)
        if isinstance(step.event, Roll)
    )
    luck = (Swing(at, who, chances[who][at + 1] - chances[who][at]) for at, who in rolls)
    return Review(lines, chances, sorted([*luck, *_choices(adviser, steps, lines)]))


def mistakes_by_name(adviser: Adviser, steps: Sequence[Step]) -> dict[str, float]:
    """Returns the chance of winning that each player's choices gave away, by their latest name.

    Each member of a team gets the team's figure.
    """
    if not steps:
        return {}
    lines, end = people(steps[0].before, steps), steps[-1].after
    choices = Review(lines, [], list(_choices(adviser, steps, lines)))
    return {
        name: abs(choices.mistakes(who))
        for who, line in enumerate(lines)
        for name in ([line.name] if line.name else game_of(end).players(end))
    }
