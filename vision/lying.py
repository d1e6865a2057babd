"""Remembers the dice that lie on the table, to tell which ones have been rolled since."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, cut
from vision.motion import Mask
from vision.reading import Die

MOST_REMEMBERED = 150


@dataclass(eq=False)
class Lying:
    """A die at rest. Its place and side are in the pixels of the motion thumbnails."""

    place: NDArray[Any]
    side: float
    value: int | None
    look: Pixels
    in_view: bool = True
    frames_away: int = 0

    @classmethod
    def of(cls, die: Die, frame: Pixels, scale: float) -> "Lying":
        look = cv2.cvtColor(cut(frame, die.box, 28, 1.0), cv2.COLOR_RGB2GRAY)
        return cls(np.array(die.centre) * scale, die.side * scale, die.value, look)

    def likeness(self, other: "Lying") -> float:
        """Near 1 for the same face turned the same way."""
        return float(
            cv2.matchTemplate(self.look, other.look[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max()
        )

    def window(self, reach: float) -> tuple[slice, slice]:
        low = (self.place - self.side * reach).round().clip(0).astype(int)
        high = (self.place + self.side * reach).round().clip(0).astype(int) + 1
        return slice(low[1], high[1]), slice(low[0], high[0])


def footprints(dice: Sequence[Lying], shape: tuple[int, ...], reach: float) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for die in dice:
        mask[die.window(reach)] = 255
    return mask


def _same(old: Lying, new: Lying, shift: NDArray[Any]) -> bool:
    away = np.linalg.norm(new.place - old.place - shift) / old.side
    if away > 0.4:
        return False
    # A die may be misread, or shaded, or nudged, but hardly two of these at once.
    return old.likeness(new) > (0.85 if old.value != new.value else 0.3 if away < 0.12 else 0.7)


class Memory:
    def __init__(self) -> None:
        self.dice: list[Lying] = []

    def follow(self, matrix: NDArray[Any]) -> None:
        """Moves what is remembered along with the camera."""
        for die in self.dice:
            die.place = matrix @ np.r_[die.place, 1]

    def notice_taken(self, changed: Mask) -> None:
        """Forgets dice whose place has changed while the table around it has not.

        Under a hand both change, and the die is still remembered when the hand goes.
        """
        shown = [die for die in self.dice if die.in_view]
        table = ~footprints(shown, changed.shape, 0.7)
        for die in shown:
            spot, around = changed[die.window(0.35)], die.window(1.25)
            ring = changed[around][table[around] > 0]
            gone = spot.size and ring.size and spot.mean() > 0.4 * 255 and ring.mean() < 0.15 * 255
            die.frames_away = die.frames_away + 1 if gone else 0
            if die.frames_away >= 2:
                self.dice.remove(die)

    def recognise(self, seen: Sequence[Lying]) -> list[bool]:
        """Which of these were lying there before. They are all remembered from now on."""
        pairs = self._pairs(seen, np.zeros(2))
        if len(pairs) < len(seen) / 2:  # the camera or the tray may have been pushed
            shown = [die for die in self.dice if die.in_view]
            for old, new in product(shown[:4], seen):
                if old.value == new.value and old.likeness(new) > 0.8:
                    shifted = self._pairs(seen, new.place - old.place)
                    if len(shifted) >= max(2, 0.7 * min(len(seen), len(shown)), len(pairs) + 1):
                        pairs = shifted
        hidden = [die for die in self.dice if die not in pairs.values()]
        for die in hidden:
            die.in_view = False
        thrown = bool(seen) and not pairs  # then what lay there before is gone for good
        self.dice = [*seen, *([] if thrown and len(seen) > 1 else hidden)][:MOST_REMEMBERED]
        return [die in pairs for die in seen]

    def _pairs(self, seen: Sequence[Lying], shift: NDArray[Any]) -> dict[Lying, Lying]:
        return {new: old for new in seen for old in self.dice if _same(old, new, shift)}
