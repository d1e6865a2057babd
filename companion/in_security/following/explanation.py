"""One explanation of all that the camera has seen: a legal game, and which dice are its pool.

Play is a series of acts: a pick, or a gathering with its throw. An act may take several reports,
so the latest is explained afresh from its start each time that it goes on. That one rule covers a
die that is put back, turned after a 5, moved to another box, or thrown late.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from companion.core.errors import Illegal
from companion.core.game import Event
from companion.following.follower import Dice, values_of
from companion.in_security.following.costs import Costs
from companion.in_security.following.handling import Handling
from companion.in_security.moves import Action, Encrypt, Lucky, Move
from companion.in_security.rules import InSecurity

MOST_TAKEN = 2  # dice that one pick takes from the pool: those of a Two-Man Job


class Inference(NamedTuple):
    """An event, and what showed it."""

    before: InSecurity
    event: Event
    handling: Handling | None = None  # None if the table did not show it
    dice: Dice = ()  # of a roll


@dataclass(frozen=True)
class PlayLine:
    """A line of play from the start of the game, and what its unlikely events cost."""

    position: InSecurity
    steps: tuple[Inference, ...] = ()
    events: tuple[Event, ...] = ()
    cost: float = 0.0

    def then(self, event: Event, handling: Handling | None = None, dice: Dice = ()) -> "PlayLine":
        """Returns the line after a legal event."""
        now = self.position
        position = now.after(event) if isinstance(event, Move) else now.apply(event)
        steps = (*self.steps, Inference(now, event, handling, dice))
        return PlayLine(position, steps, (*self.events, event), self.cost)

    def paying(self, cost: float) -> "PlayLine":
        return replace(self, cost=self.cost + cost) if cost else self

    def begins_with(self, events: Sequence[Event]) -> bool:
        return self.events[: len(events)] == tuple(events)


class Status(Enum):
    """How the real pool stands to the game's."""

    AGREES = auto()
    HALF_A_JOB = auto()  # a 2 has been picked, and the die that it removes is still to go
    GATHERING = auto()  # some or all of it is in a hand, for a Hack
    THROWN = auto()  # it has been thrown, but is not yet a sure and whole roll
    STUCK = auto()  # play has gone on from such a throw, and only a person can say what it was
    BEHIND = auto()  # it has yet to show what a person or a computer played
    DIFFERS = auto()


class SeenThrow(NamedTuple):
    """The dice that may have been thrown in one act, each with the chance that it was."""

    dice: Dice
    complete: bool = True  # False if something else in view may be one more die
    touched: bool = False  # whether a hand has since turned or removed some, or laid most


@dataclass(frozen=True)
class Explanation:
    line: PlayLine
    base: PlayLine  # as it was when the latest act began
    pool: Dice = ()  # the real dice, with the values that they are believed to show
    status: Status = Status.AGREES
    gone: Dice = ()  # the dice that have left the pool in this act, as they last lay
    boxed: Dice = ()  # the dice that have been put on the card's boxes in this act
    throw: SeenThrow | None = None  # of this act
    laid: int = 0  # how many spare dice have been set down since the last pick or roll
    put_back: bool = False  # whether this act has ended with its dice back in the pool
    setting: bool = False  # whether the pool is being made the game's, so that nothing is a move
    spent: float = 0.0  # the costs that stay however this act is explained

    @property
    def position(self) -> InSecurity:
        return self.line.position

    @property
    def cost(self) -> float:
        return self.spent + self.line.cost

    @property
    def pools_agree(self) -> bool:
        return values_of(self.pool) == self.position.pool

    @property
    def awaits_last_dice(self) -> bool:
        """Returns whether the whole pool is gathered for a Hack, though one pick could take it."""
        return (
            self.status is Status.GATHERING
            and not self.pool
            and len(self.position.pool) <= MOST_TAKEN
        )

    @property
    def needs_check(self) -> bool:
        return self.status in (Status.THROWN, Status.STUCK)

    @property
    def pick(self) -> Action | None:
        """Returns the move that the latest act is, if it is a pick."""
        event = next(iter(self.line.events[len(self.base.events) :]), None)
        return event if isinstance(event, Action) and not self.throw else None

    def paying(self, cost: float) -> "Explanation":
        return replace(self, spent=self.spent + cost) if cost else self

    def with_new_act(self) -> "Explanation":
        return Explanation(self.line, self.line, self.pool, laid=self.laid, spent=self.spent)


@dataclass(frozen=True)
class Context:
    """What holds for every explanation of one handling."""

    handling: Handling
    costs: Costs
    given: Sequence[Event]  # the game up to the last event that a person or a computer played
    played: int  # how many of those events had been played before this handling
    dismissed: frozenset[int] = frozenset()  # the ids of dice that a person said are no roll
    limit: float = inf  # an explanation that costs this much is not worth making

    def next_given(self, line: PlayLine) -> Event | None:
        return self.given[len(line.events)] if len(line.events) < len(self.given) else None

    def allows(self, line: PlayLine, move: Event) -> bool:
        """Returns whether a legal move may be inferred next. A tapped Encryption may turn a die."""
        given, position = self.next_given(line), line.position
        if given is None:
            return position.turn not in dict(position.computers)
        if given != Encrypt() or not isinstance(move, Encrypt):
            return move == given
        try:
            for event in (move, *self.given[len(line.events) + 1 :]):
                position = position.apply(event)
        except Illegal:
            return False
        return True

    def with_lucky(self, line: PlayLine) -> PlayLine:
        """Returns the line after the turns of all who can only be Lucky."""
        now = line.position
        lucky = now.awaiting == "move" and now.why_no_hack() and now.why_no_pick()
        return self.with_lucky(line.then(Lucky())) if lucky and self.allows(line, Lucky()) else line
