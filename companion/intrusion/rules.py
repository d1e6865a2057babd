"""The rules of Intrusion: a run against a System, round by round."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from companion.core.errors import Illegal, require_range
from companion.core.game import Correction, Event, Roll, check_options
from companion.core.messages import dice_count, msg, plural, spaced
from companion.core.text import unknown_word
from companion.intrusion.system import TOP_RATING, Hacker, System, check_hackers

LAST_ROLL_FREE = "last-roll-free"
OPTIONS = (LAST_ROLL_FREE,)


@dataclass(frozen=True)
class Throw(Roll):
    """Part of a roll, for a Hacker who owns fewer dice than their pool."""

    def __str__(self) -> str:
        return f"throw {spaced(self.dice)}"


@dataclass(frozen=True)
class Place:
    """The placement that ends a round: pairs of a Firewall's index and its dice. No pairs is a pass."""

    dice: tuple[tuple[int, tuple[int, ...]], ...] = ()

    def __str__(self) -> str:
        parts = [f"{wall + 1}:{','.join(map(str, dice))}" for wall, dice in self.dice]
        return " ".join(["place", *parts]) if parts else "pass"

    def adding(self, wall: int, dice: Sequence[int]) -> "Place":
        merged = dict(self.dice)
        merged[wall] = (*merged.get(wall, ()), *dice)
        return Place(tuple(sorted(merged.items())))


@dataclass(frozen=True)
class Disconnect:
    def __str__(self) -> str:
        return "disconnect"


@dataclass(frozen=True)
class Backtrace:
    """Reports the Tier that a Hacker rolled. With no name, it counts for all who have not reported."""

    tier: int
    hacker: str = ""

    @property
    def FORMAT(self) -> int:
        return 2 if self.hacker else 1

    def __str__(self) -> str:
        return f"backtrace {self.hacker} {self.tier}" if self.hacker else f"backtrace {self.tier}"


class RunCorrection(Correction, ABC):
    """A correction that computes the position after it. The subclasses are in `corrections`."""

    @abstractmethod
    def applied(self, position: "Intrusion") -> "Intrusion":
        """Returns the corrected position. Raises Illegal."""


class RunStatus(StrEnum):
    RUNNING = "running"
    CRACKED = "cracked"
    LOCKED_DOWN = "locked-down"
    DISCONNECTED = "disconnected"


class Wall(NamedTuple):
    """A Firewall's present ratings during a run, and the dice that it holds."""

    encryption: int
    authentication: int
    value: int | None = None
    filled: int = 0

    @property
    def bypassed(self) -> bool:
        return self.filled >= self.encryption

    def room_for(self, value: int) -> int:
        return self.encryption - (self.filled if value == self.value else 0)


@dataclass(frozen=True)
class Intrusion:
    GAME: ClassVar[str] = "intrusion"
    sides: ClassVar[int] = 10

    system: System
    hackers: tuple[Hacker, ...]
    options: frozenset[str]
    walls: tuple[Wall, ...]
    status: RunStatus = RunStatus.RUNNING
    rounds: int = 0  # confirmed ones
    dice: tuple[int, ...] = ()  # of this round's roll, so far
    tiers: tuple[int | None, ...] = (None,)  # each Hacker's roll against the Backtrace

    @classmethod
    def start(
        cls, system: System, hackers: Sequence[Hacker] = (), options: frozenset[str] = frozenset()
    ) -> "Intrusion":
        """Returns a run's start.

        Without Hackers the System can be looked at, but not rolled against.
        """
        system.check()
        check_options(options, OPTIONS)
        if hackers:
            check_hackers(hackers)
        walls = tuple(Wall(wall.encryption, wall.authentication) for wall in system.firewalls)
        tiers = (None,) * max(1, len(hackers))
        return cls(system, tuple(hackers), options, walls, tiers=tiers)._respond()

    @property
    def pool(self) -> int:
        return sum(hacker.pool for hacker in self.hackers)

    @property
    def rolled(self) -> bool:
        return 0 < self.pool == len(self.dice)

    @property
    def rolls(self) -> int:
        return self.rounds + self.rolled

    @property
    def awaiting(self) -> str | None:
        if self.status is RunStatus.RUNNING:
            return "move" if self.rolled else "roll"
        return "backtrace" if self.tier_needed and self.tier_rolled is None else None

    @property
    def dice_wanted(self) -> int:
        return self.pool - len(self.dice) if self.status is RunStatus.RUNNING else 0

    @property
    def tier_needed(self) -> int | None:
        standing = sum(not wall.bypassed for wall in self.walls)
        return standing if self.status is RunStatus.LOCKED_DOWN else None

    @property
    def tier_rolled(self) -> int | None:
        """Returns the lowest Tier that was rolled, once every Hacker has reported."""
        return None if None in self.tiers else min(tier or 0 for tier in self.tiers)

    @property
    def unreported(self) -> list[str]:
        """Returns the Hackers who have yet to report a Tier."""
        tiers = zip(self.hackers, self.tiers, strict=False)
        return [hacker.name for hacker, tier in tiers if tier is None]

    @property
    def reward(self) -> str:
        """Returns the reward if it has been won. Whatever a Hacker sees must get the reward from here."""
        return self.system.reward if self.status is RunStatus.CRACKED else ""

    def seat_of(self, name: str) -> int:
        """Returns the place of the Hacker with this name. Raises Malformed, listing the Hackers."""
        for seat, hacker in enumerate(self.hackers):
            if hacker.name.casefold() == name.casefold():
                return seat
        raise unknown_word(name, (hacker.name for hacker in self.hackers))

    @property
    def last_chance(self) -> bool:
        """Says whether placing nothing in this round would mean Lock Down."""
        return (
            self.status is RunStatus.RUNNING and self.after(Place()).status is RunStatus.LOCKED_DOWN
        )

    @property
    def may_disconnect(self) -> bool:
        committed = bool(self.dice) and self.last_chance and LAST_ROLL_FREE not in self.options
        return self.status is RunStatus.RUNNING and not committed

    def apply(self, event: Event) -> "Intrusion":
        if self.awaiting is None:
            raise Illegal(msg("The run is over, so nothing more can be played."))
        if isinstance(event, RunCorrection):
            return event.applied(self)
        if self.awaiting == "backtrace":
            if not isinstance(event, Backtrace):
                raise Illegal(msg("The System is locked down. Only 'backtrace TIER' is legal now."))
            return self._traced(event)
        if isinstance(event, Disconnect):
            if not self.may_disconnect:
                raise Illegal(
                    msg("A last-chance roll commits the Hacker: place dice or pass before leaving.")
                )
            return replace(self, status=RunStatus.DISCONNECTED)
        if isinstance(event, Backtrace):
            raise Illegal(msg("A Backtrace is rolled only after a Lock Down."))
        if not self.hackers:
            raise Illegal(msg("Nobody is hacking. Add a line like 'Hackers: Acid 12'."))
        if self.rolled:
            if not isinstance(event, Place):
                raise Illegal(
                    msg("The pool has been rolled. End the round with 'place' or 'pass'.")
                )
            return self.after(event)
        if not isinstance(event, Roll):
            raise Illegal(msg("A roll of {dice} comes first.", dice=dice_count(self.dice_wanted)))
        part = isinstance(event, Throw) and 0 < len(event.dice) < self.dice_wanted
        event.check(len(event.dice) if part else self.dice_wanted, self.sides)
        return replace(self, dice=tuple(sorted(self.dice + event.dice)))

    def _traced(self, event: Backtrace) -> "Intrusion":
        require_range(msg("A Tier"), event.tier, 0, TOP_RATING)
        seat = self.seat_of(event.hacker) if event.hacker else None
        if seat is not None and self.tiers[seat] is not None:
            raise Illegal(msg("{name} has reported a Tier already.", name=event.hacker))
        tiers = (
            event.tier if tier is None and seat in (None, at) else tier
            for at, tier in enumerate(self.tiers)
        )
        return replace(self, tiers=tuple(tiers))

    def placed(self, place: Place) -> tuple[Wall, ...]:
        """Returns the Firewalls with these dice in them, before any response."""
        walls, left, used = list(self.walls), Counter(self.dice), Counter[int]()
        for index, dice in place.dice:
            require_range(msg("A Firewall's number"), index + 1, 1, len(walls))
            left.subtract(dice)
            for die in dice:
                if left[die] < 0:
                    raise Illegal(
                        msg(
                            "The roll ({roll}) has no {die} left to place.",
                            roll=spaced(self.dice),
                            die=die,
                        )
                    )
            walls[index] = self._filled(index, dice)
            used[self.system.firewalls[index].kernel] += len(dice)
        for kernel, count in used.items():
            if count > self.system.kernels[kernel].memory:
                raise Illegal(
                    msg(
                        "The Memory of Kernel {kernel} takes {dice} from one roll, not {count}.",
                        kernel=kernel + 1,
                        dice=dice_count(self.system.kernels[kernel].memory),
                        count=count,
                    )
                )
        return tuple(walls)

    def _filled(self, index: int, dice: tuple[int, ...]) -> Wall:
        wall, number = self.walls[index], index + 1
        values = {self.system.kernel_of(index).convert(die) for die in dice}
        if wall.bypassed:
            raise Illegal(msg("Firewall {wall} is bypassed and no longer changes.", wall=number))
        if len(values) != 1:
            raise Illegal(msg("All dice in Firewall {wall} must show one number.", wall=number))
        (value,) = values
        if value < wall.authentication:
            placed = (
                value
                if value in dice
                else msg("{die} (Storage makes it {value})", die=dice[0], value=value)
            )
            raise Illegal(
                msg(
                    "The Authentication of Firewall {wall} takes {least} or more, not {die}.",
                    wall=number,
                    least=wall.authentication,
                    die=placed,
                )
            )
        room = wall.room_for(value)
        if len(dice) > room:
            raise Illegal(
                plural(
                    "Firewall {wall} has {n} free position, not {count}.",
                    "Firewall {wall} has {n} free positions, not {count}.",
                    room,
                    wall=number,
                    count=len(dice),
                )
            )
        return wall._replace(value=value, filled=wall.encryption - room + len(dice))

    def after(self, place: Place) -> "Intrusion":
        """Returns the position once a round ends with this placement, the response included."""
        return replace(self, walls=self.placed(place), rounds=self.rounds + 1, dice=())._respond()

    def _respond(self) -> "Intrusion":
        walls = list(self.walls)
        for index, wall in enumerate(walls):
            kernel = self.system.kernel_of(index)
            if not wall.bypassed and self.rounds >= kernel.cpu:
                least = wall.authentication + kernel.motherboard - kernel.video_card
                held = (wall.value, wall.filled) if (wall.value or 0) >= least else (None, 0)
                walls[index] = Wall(wall.encryption + kernel.video_card, least, *held)
        status = RunStatus.CRACKED if all(wall.bypassed for wall in walls) else RunStatus.RUNNING
        if any(wall.authentication > 10 for wall in walls):
            status = RunStatus.LOCKED_DOWN
        return replace(self, walls=tuple(walls), status=status)
