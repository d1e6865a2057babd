"""The types that all games share: events, rolls, positions, and checks of names and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from companion.core.errors import Illegal, require_range
from companion.core.faces import Face
from companion.core.messages import dice_count, msg, spaced
from companion.core.text import quoted, tidy

LONGEST_NAME = 60


class Source(StrEnum):
    """How a roll came in."""

    CAMERA = "camera"
    PHOTO = "photo"
    CORRECTED = "corrected"
    TYPED = "typed"
    VIRTUAL = "virtual"
    DEMO = "demo"


class Event(Protocol):
    def __str__(self) -> str:
        """Returns the event as a line of a record."""


@dataclass(frozen=True)
class Correction:
    """An event that makes the game agree with the table. It is nobody's move, and is not luck."""

    FORMAT: ClassVar[int] = 2  # the first record format that has it
    LASTING: ClassVar[bool] = False  # whether it stays when the moves before it are dropped

    by: str = field(default="", compare=False, kw_only=True)  # the player who made it, if one did

    @property
    def own_affair_of(self) -> str:
        """Returns the player's name if this changes only their own seat, as a rename does, or ""."""
        return ""


@dataclass(frozen=True)
class Roll:
    dice: tuple[int, ...]
    source: Source = field(default=Source.TYPED, compare=False)

    def __str__(self) -> str:
        return f"roll {spaced(self.dice)}"

    @property
    def finished(self) -> bool:
        """Returns false for a roll that waits for more dice, and will be replaced by the whole."""
        return True

    def faces(self, sides: int) -> tuple[Face, ...]:
        """Returns the dice that were thrown, with their kinds. `sides` are those of the game's dice."""
        return tuple(Face(sides, value) for value in self.dice)

    def in_order(self) -> Self:
        """Returns the same roll with its dice sorted."""
        return replace(self, dice=tuple(sorted(self.dice)))

    def check(self, count: int, sides: int) -> None:
        for die in self.dice:
            require_range(msg("A die"), die, 1, sides)
        if len(self.dice) != count:
            raise Illegal(
                msg(
                    "This roll needs {wanted}, not {given}.",
                    wanted=dice_count(count),
                    given=len(self.dice),
                )
            )


class Position(Protocol):
    """An immutable state of a game. `apply` is the only way to the next one."""

    GAME: ClassVar[str]

    @property
    def sides(self) -> int:
        """Returns the number of faces on the game's dice, or 0 if they may be of any kind."""

    @property
    def awaiting(self) -> str | None:
        """Returns `move`, `roll`, `backtrace`, or None when the game is over."""

    @property
    def dice_wanted(self) -> int:
        """Returns how many dice are still to be rolled now. It is 0 if any number may be."""

    def apply(self, event: Event) -> Self: ...


class Step(NamedTuple):
    before: Position
    event: Event
    after: Position


def check_names(names: Sequence[str]) -> None:
    """Raises Illegal unless the names differ, and can be written in a record and read back."""
    seen: set[str] = set()
    for name in names:
        if not name:
            raise Illegal(msg("A name cannot be empty."))
        if len(name) > LONGEST_NAME:
            raise Illegal(msg("A name has at most {n} characters.", n=LONGEST_NAME))
        if "," in name or name != tidy(name):
            raise Illegal(
                msg("A name cannot hold a comma or stray spacing: {name}.", name=quoted(name))
            )
        if name.casefold() in seen:
            raise Illegal(
                msg("The name {name} is used twice. Names must differ.", name=quoted(name))
            )
        seen.add(name.casefold())


def check_options(chosen: frozenset[str], known: Sequence[str]) -> None:
    for option in sorted(chosen - set(known)):
        raise Illegal(
            msg(
                "{option} is not a house rule of this game. It has: {known}.",
                option=quoted(option),
                known=tuple(known),
            )
        )


Summary = dict[str, Any]
