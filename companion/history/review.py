"""Reviews a game that has been played: the chances over time, its luck and its mistakes.

Every figure comes from one measure, `Adviser.chances`, so a position has the same chance wherever
it is shown. The advice only says which move would have been better.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from companion.core.advice import Adviser, Chance, Decided, Rated
from companion.core.game import Position, Roll, Step
from companion.core.games import game_of
from companion.core.seating import Person, people

NOTABLE = 0.03  # the least change in someone's chance that is a turning point
MOST_TURNING_POINTS = 6

BySeat = Sequence[float]
"""Each seat's chance of winning in one position."""


class Swing(NamedTuple):
    """A roll and its luck, or a move and the chance that it lost against the best one."""

    step: int
    who: int  # whose roll or move it was, among the review's lines
    change: float
    moves: tuple[Rated, Rated] | None = None  # the best one and the one played; None for a roll


@dataclass(frozen=True)
class Review:
    """A game's chances over time: one line of the chart for each person, or one for a whole team."""

    lines: list[Person]
    chances: list[list[float]]  # for each line, at the start and after each step
    swings: list[Swing]

    def most_affected(self, swing: Swing) -> int:
        """Returns the line that a roll or a move changed most. In a tie, that is its own player's."""

        def size(who: int) -> tuple[float, bool]:
            return round(self._size(swing, who), 4), who == swing.who

        return max(range(len(self.lines)), key=size)

    @property
    def turning_points(self) -> list[Swing]:
        """Returns the rolls and moves that changed anyone's chance most, in the order of play."""
        sized = [(self._size(swing, self.most_affected(swing)), swing) for swing in self.swings]
        largest = sorted(sized, key=lambda one: -one[0])[:MOST_TURNING_POINTS]
        return sorted(swing for size, swing in largest if size >= NOTABLE)

    def mistakes(self, who: int) -> float:
        """Returns the total chance of winning that a player's moves lost, as a negative number."""
        return sum(s.change for s in self.swings if s.who == who and s.moves)

    def _size(self, swing: Swing, who: int) -> float:
        return abs(self.chances[who][swing.step + 1] - self.chances[who][swing.step])


def is_decided(position: Position) -> bool:
    """Says whether no further roll or move can change who has won."""
    return position.awaiting not in ("move", "roll")


def _by_seat(adviser: Adviser, positions: Sequence[Position]) -> Iterator[BySeat]:
    for _, alike in groupby(positions, lambda position: len(game_of(position).seats(position))):
        yield from zip(*adviser.chances(list(alike)), strict=True)


def _measured(
    adviser: Adviser, steps: Sequence[Step], missed: Mapping[int, Position]
) -> tuple[list[BySeat], dict[int, BySeat]]:
    """Returns the chances in the game's positions, and in those that better moves would have made.

    They are measured together and in the order of play, so that all get the same effort.
    """
    reached = enumerate([steps[0].before, *(step.after for step in steps)])
    asked = {(at, False): position for at, position in reached}
    asked |= {(at, True): position for at, position in missed.items()}
    order = sorted(asked)
    found = dict(zip(order, _by_seat(adviser, [asked[key] for key in order]), strict=True))
    played = [found[at, False] for at in range(len(steps) + 1)]
    return played, {at: found[at, True] for at in missed}


def _before_choice(estimate: BySeat, seat: int, best: float) -> BySeat:
    """Returns everyone's chances before a move, corrected to agree with the best move's.

    `best` is the mover's chance after the best move, and becomes their chance before it. With three or
    more players the estimate allows for slips, so it may stay lower. The rivals share the rest in
    their old proportions.
    """
    if len(estimate) > 2 and estimate[seat] <= best:
        return estimate
    shares = [0 if other == seat else max(chance, 1e-9) for other, chance in enumerate(estimate)]
    return [(1 - best) * share / sum(shares) if share else best for share in shares]


def _with_chance(rated: Rated, win: float, after: Position) -> Rated:
    return rated._replace(chance=(Decided if is_decided(after) else Chance)(win))


def review(adviser: Adviser, steps: Sequence[Step]) -> Review:
    """Reviews a game of at least one step. A player's chance is 0 while they are out of the game."""
    lines, swings = people(steps[0].before, steps), []
    compared = {
        at: adviser.compare(before, event, steps[:at])
        for at, (before, event, _) in enumerate(steps)
        if adviser.rates(event)
    }
    missed = {
        at: steps[at].before.apply(best.move)
        for at, (best, played) in compared.items()
        if best.win > played.win
    }
    by_seat, instead = _measured(adviser, steps, missed)
    for at, (before, event, after) in reversed(list(enumerate(steps))):
        if at in compared or isinstance(event, Roll):
            seat = game_of(before).seat(before)
            who, win = [line.seats[at] for line in lines].index(seat), by_seat[at + 1][seat]
            if at not in compared:
                swings.append(Swing(at, who, win - by_seat[at][seat]))
                continue
            best = played = _with_chance(compared[at][1], win, after)
            if at in missed and instead[at][seat] > win:
                best = _with_chance(compared[at][0], instead[at][seat], missed[at])
            by_seat[at] = _before_choice(by_seat[at], seat, best.win)
            swings.append(Swing(at, who, win - best.win, (best, played)))
    chances = [
        [0 if seat is None else now[seat] for seat, now in zip(line.seats, by_seat, strict=True)]
        for line in lines
    ]
    return Review(lines, chances, swings[::-1])


def mistakes_by_name(adviser: Adviser, steps: Sequence[Step]) -> dict[str, float]:
    """Returns the chance of winning that each player's choices gave away, by their latest name.

    Each member of a team gets the team's figure.
    """
    found, end = review(adviser, steps), steps[-1].after
    return {
        name: abs(found.mistakes(who))
        for who, line in enumerate(found.lines)
        for name in ([line.name] if line.name else game_of(end).players(end))
    }
