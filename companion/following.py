"""The interface between a camera's reports and a game: what was seen, and what is made of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.game import Event, Source
from companion.messages import Message, dice_count, msg
from companion.table import Table

Change = Literal["thrown", "placed", "turned", "moved"]
ZOOMED = 1.5  # dice that seem this much larger or smaller are seen from elsewhere


@dataclass(frozen=True)
class SeenDie:
    """One die on the table. It keeps its `id` while it lies, is moved or is turned."""

    id: int
    value: int | None  # None if it is not of the game's kind
    change: Change | None = None
    sure: bool = True
    in_area: bool = True  # whether it lies in the rolling area
    zone: str | None = (
        None  # on the action card: `stash`, `party 2` and so on, or `card` between boxes
    )
    likeliest: tuple[int, ...] = ()  # every value, the likeliest first
    place: tuple[float, float] = (0.0, 0.0)  # its centre, in widths of a die

    @property
    def counts(self) -> bool:
        """Returns whether it is, or may be, a die of the game's kind."""
        return self.value is not None or not self.sure


@dataclass(frozen=True)
class Observation:
    """The dice on the table once they are at rest, and those taken since the last observation."""

    time: float
    dice: tuple[SeenDie, ...] = ()
    taken: tuple[SeenDie, ...] = ()
    complete: bool = True  # False if something else in view may be one more die
    first: bool = False  # whether the camera has just started; earlier ids then mean nothing
    card: bool = False  # whether the action card is in view
    source: Source = Source.CAMERA
    unit: float | None = None  # the width of a die that `place` is measured in, in pixels
    arm: float | None = None  # the angle in radians from which a hand reached for the taken dice

    @property
    def thrown(self) -> tuple[SeenDie, ...]:
        """Returns the dice that were thrown into the rolling area or onto the action card."""
        thrown = (die for die in self.dice if die.change == "thrown" and die.counts)
        return tuple(die for die in thrown if die.in_area or die.zone)

    @property
    def lying(self) -> tuple[SeenDie, ...]:
        """Returns the dice that are in the rolling area and not on the action card."""
        return tuple(die for die in self.dice if die.counts and die.in_area and not die.zone)

    def in_units_of(self, earlier: "Observation") -> "Observation":
        """Returns it with places that can be compared with the earlier one's.

        The measured width of a die varies a little, which would shift every place.
        """
        if not (self.unit and earlier.unit):
            return replace(self, unit=self.unit or earlier.unit)
        factor = self.unit / earlier.unit
        if self.first or not 1 / ZOOMED < factor < ZOOMED:
            return self
        dice, taken = (
            tuple(
                replace(die, place=(die.place[0] * factor, die.place[1] * factor)) for die in group
            )
            for group in (self.dice, self.taken)
        )
        return replace(self, dice=dice, taken=taken, unit=earlier.unit)


@dataclass(frozen=True)
class FollowState:
    """What to show of the table, beside the game itself."""

    pool: frozenset[int] = frozenset()  # the ids of the dice that are in play
    choices: tuple[Event, ...] = ()  # what the latest handling may mean, if a person must choose
    blocked: bool = False  # whether the table has gone on, and waits for that choice
    to_check: tuple[SeenDie, ...] = ()  # the dice of a roll that is due, which need a person's tap
    note: Message | None = None  # why something was not entered, or what to do with the real dice
    repair: Event | None = None  # the event that makes the game agree with the table
    inferred: int = 0  # how many of the latest steps were inferred together from the table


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
