"""The interface of a game's adviser, and what it returns: chances of winning and rated moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.core.game import Event, Summary
from companion.core.messages import Message

Past = Sequence[tuple[Any, Event, Any]]
"""The steps that led to a position, each as the position before, the event and the position after."""


class Chance(NamedTuple):
    win: float
    exact: bool = True
    margin: float = 0.0  # an estimate's 95% half-width


class Decided(Chance):
    """A chance that is certain: the share of the win in a game that is over, or that a move ends."""


class Rated(NamedTuple):
    move: Event
    chance: Chance
    why: Message

    @property
    def win(self) -> float:
        return self.chance.win


@dataclass(frozen=True)
class Advice:
    chance: Chance
    moves: tuple[Rated, ...] = ()  # the best first
    note: Message | None = None  # what the adviser has learnt of the players so far

    def summary(self) -> Summary:
        moves = [{"move": str(m.move), "win": m.win, "why": str(m.why)} for m in self.moves]
        return {**self.chance._asdict(), "moves": moves}


class Adviser(ABC):
    """Rates one game's positions. It may keep tables between calls, so only one thread may use it."""

    refines = False  # whether an estimate gets better when it is not `quick`

    @abstractmethod
    def advise(self, position: Any, quick: bool = False, past: Past = ()) -> Advice:
        """Returns the chance of winning and the best moves. `quick` trades precision for time."""

    @abstractmethod
    def chances(self, positions: Sequence[Any]) -> list[list[float]]:
        """Returns, for each seat, its chance of winning in each of these positions of one game.

        The positions have the same number of seats. Where seats compete, their chances add up to 1.
        """

    def compare(self, position: Any, move: Event, past: Past) -> tuple[Rated, Rated]:
        """Returns the best move and the given one, rated by the same method so that they compare."""
        moves = self.advise(position, True, past).moves
        return moves[0], next(rated for rated in moves if rated.move == move)

    @abstractmethod
    def rates(self, event: Event) -> bool:
        """Says whether the event is a choice that `advise` ranks."""
