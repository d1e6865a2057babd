"""What an adviser says, in either game."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.game import Event, Summary
from companion.messages import Message


class Chance(NamedTuple):
    win: float
    exact: bool = True
    margin: float = 0.0  # an estimate's 95% half-width


class Rated(NamedTuple):
    move: Event
    win: float
    why: Message


@dataclass(frozen=True)
class Advice:
    chance: Chance
    moves: tuple[Rated, ...] = ()  # the best first
    lock_down: float | None = None  # in Intrusion, the risk that the next roll ends in one

    def summary(self) -> Summary:
        moves = [{"move": str(m.move), "win": m.win, "why": str(m.why)} for m in self.moves]
        risk = {} if self.lock_down is None else {"lock_down_next_roll": self.lock_down}
        return {**self.chance._asdict(), "moves": moves, **risk}
