"""What the reader says about a picture."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from vision.detect import Box, side_of

SIDES = {"d6": 6, "d10": 10}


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
    kind: str  # d6, d10 or other
    value: int | None
    confidence: float
    box: Box
    doubt: Doubt | None = None
    likeliest: tuple[int, ...] = ()  # every value, the likeliest first
    rise: float = 0.0  # of the top face above the box's middle: the steeper the view, the more

    @property
    def sure(self) -> bool:
        return self.doubt is None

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

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice if die.value is not None)

    @property
    def sure(self) -> bool:
        return bool(self.values) and not self.maybe and all(die.sure for die in self.dice)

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
