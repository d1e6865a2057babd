"""One adviser for either game, and the review of a game that has been played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.advice import Advice
from companion.game import Event, Position, Roll
from companion.in_security import advice as in_security
from companion.in_security.rules import InSecurity
from companion.intrusion import advice as intrusion
from companion.intrusion.rules import Intrusion, Place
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


class Adviser:
    """Not safe to share between threads."""

    def __init__(self) -> None:
        self._intrusion = intrusion.Adviser()

    def advise(self, position: Position, quick: bool = False) -> Advice:
        """`quick` trades precision for time, where that makes a difference."""
        if isinstance(position, InSecurity):
            return in_security.advise(position)
        assert isinstance(position, Intrusion)
        return self._intrusion.advise(position, intrusion.FIRST if quick else intrusion.REFINED)

    def review(self, steps: Sequence[Step]) -> Review:
        positions, start = [steps[0].before, *(step.after for step in steps)], steps[0].before
        if isinstance(start, InSecurity):
            games = [position for position in positions if isinstance(position, InSecurity)]
            chances = [in_security.chances(games, seat) for seat in range(len(start.players))]
        else:
            runs = [position for position in positions if isinstance(position, Intrusion)]
            work = intrusion.FIRST * min(1, 12 / len(runs))
            chances = [[self._intrusion.chance(run, work).win for run in runs]]
        swings = [
            swing for at, step in enumerate(steps) if (swing := self._swing(at, step, chances))
        ]

        def totals(luck: bool) -> list[float]:
            own = [s for s in swings if (s.better is None) == luck]
            return [sum(s.change for s in own if s.seat == seat) for seat in range(len(chances))]

        largest = sorted(swings, key=lambda swing: -abs(swing.change))[:MOST_SWINGS]
        return Review(
            chances,
            totals(True),
            totals(False),
            sorted(s for s in largest if abs(s.change) >= NOTABLE),
        )

    def _swing(self, at: int, step: Step, chances: list[list[float]]) -> Swing | None:
        seat = step.before.turn if isinstance(step.before, InSecurity) else 0
        if isinstance(step.event, Roll):
            return Swing(at, seat, chances[seat][at + 1] - chances[seat][at])
        if not isinstance(step.before, InSecurity) and not isinstance(step.event, Place):
            return None
        best = self.advise(step.before, quick=True).moves[0]
        cost = best.win - chances[seat][at + 1]
        return (
            Swing(at, seat, -cost, best.move) if cost > 1e-4 and best.move != step.event else None
        )
