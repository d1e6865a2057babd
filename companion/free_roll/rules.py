"""The rules of Free roll: anyone may roll any dice, at any time, for ever."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from companion.core.errors import Illegal, require_range
from companion.core.faces import PERCENTILE, SHAPES, Face, values_on
from companion.core.game import Event, Roll, Source, check_names
from companion.core.messages import msg, spaced
from companion.free_roll.counting import Count, count, why_no_result
from companion.free_roll.formula import MOST_DICE, Formula

ANY = 0  # in place of a game's sides, lets every kind of die count
KINDS = {"d6": 6, "d10": 10, "any": ANY}
MIXED_FORMAT = 3  # the first record format with mixed dice, formulas and names


@dataclass(frozen=True)
class Call:
    """Whose roll it is and what it is for, as it is known before the dice are thrown."""

    by: str = ""
    formula: Formula | None = None  # without one, the dice are added up
    name: str = ""  # of the roll, such as Stealth
    kept: tuple[Face, ...] = ()  # from an earlier roll; they count, and are not thrown

    def check(self) -> None:
        for name in filter(None, (self.by, self.name)):
            check_names([name])


@dataclass(frozen=True)
class CalledRoll(Roll):
    """One roll: the dice of all of its throws, whose it is, and what it is for.

    It holds its own copy of any kept dice, so correcting one roll leaves the others as they are.
    """

    kinds: tuple[int, ...] = ()  # the sides of each of the `dice`
    call: Call = Call()
    usual: int = ANY  # the sides of the game's only kind of die, which its record leaves out

    @classmethod
    def of(cls, thrown: Sequence[Face], source: Source, call: Call, usual: int) -> "CalledRoll":
        values, kinds = tuple(f.value for f in thrown), tuple(f.sides for f in thrown)
        return cls(values, source, kinds, call, usual)

    @property
    def FORMAT(self) -> int:
        return 1 if self.usual and self.call == Call() else MIXED_FORMAT

    def faces(self, sides: int = ANY) -> tuple[Face, ...]:
        return tuple(map(Face, self.kinds, self.dice))

    @property
    def all_faces(self) -> tuple[Face, ...]:
        """Returns the kept dice and then the thrown ones, which is the order that `count` has."""
        return (*self.call.kept, *self.faces())

    @cached_property
    def count(self) -> Count:
        return count(self.call.formula, self.all_faces)

    @property
    def finished(self) -> bool:
        return not self.count.missing

    def in_order(self) -> "CalledRoll":
        if self.call.formula:  # the order says which term each die belongs to
            return self
        return self.of(sorted(self.faces()), self.source, self.call, self.usual)

    def __str__(self) -> str:
        def written(faces: Sequence[Face]) -> str:
            return (
                " ".join(map(str, faces)) if self.usual == ANY else spaced(f.value for f in faces)
            )

        call = self.call
        clauses = {
            "keeping": written(call.kept),
            "for": call.formula,
            "as": call.name,
            "by": call.by,
        }
        said = (f", {word} {value}" for word, value in clauses.items() if value)
        return f"roll {written(self.faces())}{''.join(said)}"


@dataclass(frozen=True)
class FreeRoll:
    GAME: ClassVar[str] = "free-roll"
    awaiting: ClassVar[str] = "roll"
    dice_wanted: ClassVar[int] = 0

    sides: int = ANY
    latest: CalledRoll | None = None
    rolls: int = 0
    players: tuple[str, ...] = ()  # everyone who has rolled, in the order of their first rolls

    @property
    def shapes(self) -> tuple[int, ...]:
        """Returns the sides of each kind of die that counts."""
        return SHAPES if self.sides == ANY else (self.sides,)

    def check_shapes(self, shapes: Sequence[int]) -> None:
        for sides in sorted(set(shapes) - set(self.shapes)):
            known = tuple(f"d{own}" for own in self.shapes)
            raise Illegal(msg("This game has no d{n}. It has: {known}.", n=sides, known=known))

    def check_faces(self, faces: Sequence[Face]) -> None:
        require_range(msg("The number of dice"), len(faces), 1, MOST_DICE)
        self.check_shapes([face.sides for face in faces])
        for sides, value in faces:
            if sides != PERCENTILE:
                require_range(msg("A die"), value, 1, sides)
            elif value not in values_on(sides):
                raise Illegal(msg("A percentile die shows 00, 10, 20 and so on to 90."))

    def apply(self, event: Event) -> "FreeRoll":
        if type(event) is Roll:
            event = CalledRoll.of(event.faces(self.sides), event.source, Call(), self.sides)
        if not isinstance(event, CalledRoll):
            raise Illegal(msg("That is not a move of this game."))
        require_range(msg("The number of dice"), len(event.dice), 1, MOST_DICE)
        self.check_faces(event.all_faces)
        event.call.check()
        if formula := event.call.formula:
            self.check_shapes(formula.shapes)
            if event.count.extra and (why := why_no_result(formula, event.all_faces)):
                raise Illegal(why)
        by = event.call.by
        new = (by,) if by and by.casefold() not in map(str.casefold, self.players) else ()
        return replace(self, latest=event, rolls=self.rolls + 1, players=self.players + new)
