"""The interface between a camera's reports and a game: what was seen, and what is made of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf, log
from typing import Literal, NamedTuple

from companion.core.game import Event, Source
from companion.core.messages import Message, dice_count, msg
from companion.storage.table import Table

Change = Literal["thrown", "placed", "turned", "moved"]


@dataclass(frozen=True)
class SeenDie:
    """One die on the table. It keeps its `id` for as long as it lies still."""

    id: int
    value: int | None  # None if it is not of the game's kind
    change: Change | None = None
    sure: bool = True
    in_area: bool = True  # whether it lies in the rolling area
    zone: str | None = None  # on the action card: `stash`, `party 2`, or `card` between boxes
    likeliest: tuple[int, ...] = ()  # every value, the likeliest first
    place: tuple[float, float] = (0.0, 0.0)  # its centre, in pixels
    side: float = 1.0  # its width, in pixels
    thrown: float = 0.0  # the chance that it was thrown since the last observation
    sides: int = 0  # or 0 if its kind is not known

    @property
    def counts(self) -> bool:
        """Returns whether it is, or may be, a die of the game's kind."""
        return self.value is not None or not self.sure


Dice = tuple[SeenDie, ...]


@dataclass(frozen=True)
class Observation:
    """The dice on the table once they are at rest."""

    time: float
    dice: Dice = ()
    complete: bool = True  # False if something else in view may be one more die
    first: bool = False  # whether the camera has just started; earlier ids then mean nothing
    card: bool = False  # whether the action card is in view
    source: Source = Source.CAMERA
    arm: float | None = None  # the angle in radians from which a hand reached for dice that left

    @property
    def in_bounds(self) -> Dice:
        """Returns the dice that lie where a throw counts: in the rolling area, or on the card."""
        return tuple(die for die in self.dice if die.counts and (die.in_area or die.zone))

    @property
    def lying(self) -> Dice:
        """Returns the dice that are in the rolling area and not on the action card."""
        return tuple(die for die in self.in_bounds if not die.zone)


@dataclass(frozen=True)
class ThrowCosts:
    """How the tracker's chances decide which dice were thrown.

    A cost is the logarithm of how many times less likely something is than its alternative.
    """

    surest: float = 0.999  # no chance is trusted beyond this, or below 1 minus this
    possible: float = 0.2  # the chance from which a die is offered as part of a throw
    overruled: float = 2.5  # the most that the expected size may cost one die, with no check
    margin: float = 2.5  # whatever costs less than this above the best is still in question

    def log_odds(self, die: SeenDie) -> float:
        """Returns the cost of saying that a die was not thrown. It is negative if that is likely."""
        chance = min(max(die.thrown, 1 - self.surest), self.surest)
        return log(chance / (1 - chance))


class ChosenThrow(NamedTuple):
    """The dice that are taken for a throw."""

    dice: Dice
    cost: float  # of going against the tracker's chances
    clear: bool  # if False, a person must check it, and `dice` has all that may belong to it


def likely_thrown(dice: Iterable[SeenDie]) -> Dice:
    return tuple(die for die in dice if die.thrown > 0.5)


def of_wrong_kind(seen: Observation, earlier: frozenset[int]) -> frozenset[int]:
    """Returns the ids of the latest throw's dice that are not of the game's kind, and still lie.

    `earlier` is what it returned for the observation before.
    """
    thrown = likely_thrown(die for die in seen.dice if die.in_area or die.zone)
    lying = (die for die in seen.dice if die.id in earlier and not seen.first)
    return frozenset(die.id for die in thrown or lying if not die.counts)


def choose_throw(dice: Sequence[SeenDie], size: int, costs: ThrowCosts) -> ChosenThrow:
    """Returns the likeliest throw of that size among these dice. With too few it costs infinity."""
    if not 0 < size <= len(dice):
        return ChosenThrow(tuple(dice), inf, clear=False)
    ranked = sorted(dice, key=lambda die: -die.thrown)
    odds = [*map(costs.log_odds, ranked), -inf]
    cost = sum(max(0, -one) for one in odds[:size]) + sum(max(0, one) for one in odds[size:])
    last_in, first_out = odds[size - 1], odds[size]
    fits = max(-last_in, first_out) <= costs.overruled and last_in - first_out >= costs.margin
    clear = fits and bool(likely_thrown(dice))
    others = [] if clear else [die for die in ranked[size:] if die.thrown >= costs.possible]
    return ChosenThrow(tuple(die for die in dice if die in ranked[:size] + others), cost, clear)


class Moment(NamedTuple):
    """The observation that shows what a question is about."""

    time: float
    dice: frozenset[int]  # the ids of the dice that were about to be taken, or had been thrown


@dataclass(frozen=True)
class FollowState:
    """What to show of the table, beside the game itself."""

    pool: frozenset[int] = frozenset()  # the ids of the dice that are in play
    choices: tuple[Event, ...] = ()  # what the latest handling may mean, if a person must choose
    blocked: bool = False  # whether the table has gone on, and waits for that choice
    to_check: Dice = ()  # the dice of a roll that is due, which need a person's tap
    note: Message | None = None  # why something was not entered, or what to do with the real dice
    repair: Event | None = None  # the event that makes the game agree with the table
    inferred: int = 0  # how many of the latest steps were inferred together from the table
    waiting: int = 0  # how many turns the camera has seen that are not entered yet
    moment: Moment | None = None  # of the question that they wait for


class Follower(ABC):
    """Plays on a Table what the handling of the real dice means in its game.

    `counts` returns the sizes that the next throw may have, the expected one first.
    With `moves` off it enters only rolls that are due.
    """

    def __init__(self, table: Table, counts: Callable[[], Sequence[int]]) -> None:
        self.table, self.counts = table, counts
        self.moves = True
        self.state = FollowState()

    @abstractmethod
    def observe(self, observation: Observation) -> None:
        """Plays or takes back events by what the camera has seen, and updates `state`."""

    @abstractmethod
    def game_changed(self) -> None:
        """Catches up after a change that it did not make: a tap, an undo or a computer's move."""

    @abstractmethod
    def dismiss(self) -> None:
        """Forgets the dice in `state.to_check`, because a person has turned them down."""

    @abstractmethod
    def finish(self) -> None:
        """Settles what it can once the video has ended. A choice that is left is `blocked`."""

    @property
    def expected(self) -> Sequence[int]:
        """Returns the sizes that the next throw will likely have, even if no roll is due yet."""
        return self.counts()

    def explained_again(self, events: Sequence[Event]) -> Sequence[Event]:
        """Returns a game that is corrected in the Log, with all that the camera saw after its end.

        Nothing changes until the caller plays it.
        """
        return events

    def repair(self) -> None:
        """Makes the game agree with the table, because a person has accepted `state.repair`."""
        if self.state.repair:
            self.table.play(self.state.repair)
            self.game_changed()


def values_of(dice: Iterable[SeenDie]) -> tuple[int, ...]:
    """Returns the values that are known, sorted."""
    return tuple(sorted(die.value for die in dice if die.value is not None))


def why_check(dice: Sequence[SeenDie], wanted: int, complete: bool) -> Message | None:
    """Returns why a person must check these thrown dice, or None if they can be entered."""
    if len(dice) != wanted:
        return msg("I see {seen}, expected {wanted}.", seen=dice_count(len(dice)), wanted=wanted)
    if doubtful := sum(not die.sure for die in dice):
        return msg("Please check {dice}.", dice=dice_count(doubtful))
    return None if complete else msg("Something else in view may be a die. Please check the roll.")


def common(one: Sequence[Event], other: Sequence[Event]) -> int:
    """Returns how many events two games begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))
