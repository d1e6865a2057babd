"""Reviews a game that has been played: the chances over time, its luck and its mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.advice import Adviser
from companion.game import Event, Roll
from companion.games import game_of
from companion.table import Step

NOTABLE = 0.03  # the least swing that is a turning point
MOST_SWINGS = 6


class Swing(NamedTuple):
    """What one event did to the chance of whoever made it. With `better`, it was a mistake."""

    step: int
    seat: int
    change: float
    better: Event | None = None


@dataclass(frozen=True)
class Review:
    chances: list[list[float]]  # for each seat, at the start and after each step
    luck: list[float]  # for each seat, all that its rolls gave and took
    mistakes: list[float]  # and all that its choices gave away
    turning_points: list[Swing]


def review(adviser: Adviser, steps: Sequence[Step]) -> Review:
    """Returns the review of at least one step."""
    chances = adviser.chances([steps[0].before, *(step.after for step in steps)])
    swings = [
        swing for at, step in enumerate(steps) if (swing := _swing(adviser, at, step, chances))
    ]

    def totals(luck: bool) -> list[float]:
        own = [s for s in swings if (s.better is None) == luck]
        return [sum(s.change for s in own if s.seat == seat) for seat in range(len(chances))]

    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:MOST_SWINGS]
    notable = sorted(swing for swing in largest if abs(swing.change) >= NOTABLE)
    return Review(chances, totals(True), totals(False), notable)


def _swing(adviser: Adviser, at: int, step: Step, chances: list[list[float]]) -> Swing | None:
    seat = game_of(step.before).seat(step.before)
    if isinstance(step.event, Roll):
        return Swing(at, seat, chances[seat][at + 1] - chances[seat][at])
    if not adviser.rates(step.event):
        return None
    best = adviser.advise(step.before, quick=True).moves[0]
    cost = best.win - chances[seat][at + 1]
    return Swing(at, seat, -cost, best.move) if cost > 1e-4 and best.move != step.event else None
