"""What the reader says about a picture."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from vision.detect import Box, side_of

SIDES = {"d4": 4, "d6": 6, "d8": 8, "d10": 10, "d12": 12, "d20": 20}
"""The kinds of die that are numbered from 1, and so can be a game's kind."""

FACES = {kind: range(1, sides + 1) for kind, sides in SIDES.items()} | {"d100": range(0, 100, 10)}
"""The values of every kind that is read. `d100` is the percentile die."""

ANY = "any"  # in place of a game's kind, asks for all of them


def kinds_read(game: str | None) -> tuple[str, ...]:
    """Returns the kinds whose values are read for a game's kind. Other dice are "other"."""
    return tuple(FACES) if game == ANY else (game,) if game else ("d6", "d10")


class Doubt(StrEnum):
    """Why a person should check a die."""

    VALUE = "value"
    KIND = "kind"
    PRESENCE = "presence"  # it may be no die at all
    LIE = "lie"  # cocked or half hidden
    STYLE = "style"  # its top shows an emblem, or marks that the reader does not know
    EDGE = "edge"  # cut off by the picture's edge
    SMALL = "small"
    PERCENTILE = "percentile"


@dataclass(frozen=True)
class Die:
    kind: str  # one of FACES, or "other"
    value: int | None  # None for "other"; a percentile die can show 0
    confidence: float
    box: Box
    doubt: Doubt | None = None
    likeliest: tuple[int, ...] = ()  # every value, the likeliest first
    rise: float = 0.0  # of the top face above the box's middle: the steeper the view, the more
    shape: str = ""  # which of FACES an "other" die clearly is, if any

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def face(self) -> str | None:
        """Returns the value as it is written, which for a percentile die is with two digits."""
        return None if self.value is None else f"{self.value:0{1 + (self.kind == 'd100')}}"

    @property
    def has_clear_value(self) -> bool:
        """Returns whether its face is read well, even if it may be cocked or is very small."""
        return self.sure or (self.doubt in (Doubt.LIE, Doubt.SMALL) and self.confidence > 0.9)

    @property
    def side(self) -> float:
        return side_of(self.box)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()
    maybe: tuple[Box, ...] = ()  # places that are probably, but not clearly, no die
    missed: bool = False  # whether a camera missed part of the throw

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice if die.value is not None)

    @property
    def sure(self) -> bool:
        is_whole = bool(self.values) and not (self.maybe or self.missed)
        return is_whole and all(die.sure for die in self.dice)

    def moved(self, scale: float = 1.0, x: float = 0.0, y: float = 0.0) -> "Reading":
        """Returns the same reading in the pixels of a larger picture."""

        def move(box: Box) -> Box:
            return box[0] * scale + x, box[1] * scale + y, box[2] * scale + x, box[3] * scale + y

        dice = tuple(replace(die, box=move(die.box)) for die in self.dice)
        return Reading(dice, tuple(map(move, self.maybe)))

    def summary(self) -> dict[str, Any]:
        dice = [
            {
                "kind": die.kind,
                "value": die.value,
                "confidence": die.confidence,
                "sure": die.sure,
                "box": [round(edge) for edge in die.box],
                "doubt": die.doubt,
            }
            for die in self.dice
        ]
        return {"sure": self.sure, "dice": dice}
