"""Follows frames, and says when dice have come to rest and which of them were rolled."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import motion
from vision.crops import Pixels
from vision.judge import Sighting, judge, merge, unmoved
from vision.lying import Lying, Memory, footprints
from vision.motion import Mask, Steadier, Still
from vision.read import Reader
from vision.reading import Reading
from vision.settled import WHOLE, Area

# Seconds of the source's own clock.
STILL = 0.13  # without movement before the first look
BETWEEN_LOOKS = 0.06
RESTLESS = 2.0  # between looks while something, such as a screen, never stops moving
BEHIND_A_HAND = 0.2  # between looks while a hand is by the dice
PATIENCE = 2.0  # until a still thing by the dice, unlike skin, is taken to be part of the table
SKIN_PATIENCE = 12.0

MOST_LOOKS = 3
RIM = 0.15  # the share of the picture, along each edge, in which a hand may stay
WARMING_UP = 14  # mean level below which a camera's first frames are skipped

_AROUND_AREA = 0.04


@dataclass(frozen=True, eq=False)
class Rest:
    """The dice in the rolling area, at rest. `moved` says which have moved since the last Rest."""

    time: float
    frame: Pixels
    reading: Reading
    moved: tuple[bool, ...]

    @property
    def is_roll(self) -> bool:
        """Whether there are dice of the game's kind, and every one of them has moved."""
        ours = [
            moved for die, moved in zip(self.reading.dice, self.moved, strict=True) if die.value
        ]
        return bool(ours) and all(ours)

    @property
    def thrown(self) -> Reading:
        """Only the dice that have moved."""
        dice = (die for die, moved in zip(self.reading.dice, self.moved, strict=True) if moved)
        return replace(self.reading, dice=tuple(dice))


class _Look(NamedTuple):
    frame: Pixels
    small: Pixels
    reading: Reading
    dice: list[Lying]
    shake: Pixels  # the warp from the key frame to this one


class Settler:
    """The networks run only after movement has stopped, and then only until they agree."""

    def __init__(self, reader: Reader, kind: str | None = None, area: Area = WHOLE) -> None:
        self._reader, self._kind, self._area = reader, kind, area
        self._shape: tuple[int, ...] = ()
        self._looks: list[list[Sighting]] = []  # that agree, since the last movement
        self._look: _Look | None = None  # the latest of them
        self._looked_at = self._next_look = 0.0
        self._disturbed = False  # since the latest look
        self.moving = False
        """True from the first movement until the next Rest."""

    def feed(self, frame: Pixels, time: float) -> Rest | None:
        left, top, right, bottom = self._window(frame)
        view = frame[top:bottom, left:right]
        small = motion.thumbnail(view)
        if frame.shape != self._shape:
            if small.mean() < WARMING_UP:
                return None
            self._begin(frame, view, small, time)
        steadied = self._watch(small, time)
        if self._look and self._disturbed and len(self._looks) > 1:
            return self._come_to_rest(self._look, time)  # no time for a third look
        if not self.moving or time < self._next_look:
            return None
        sightings = self._reader.look(view)
        if self._stirred_at > self._looked_at and not (
            self._looks and unmoved(self._looks[-1], sightings)
        ):
            self._looks = []
        self._looks.append(sightings)
        self._looked_at, self._next_look, self._disturbed = time, time + BETWEEN_LOOKS, False
        reading = self._reading(frame, self._looks)
        dice = self._lying(reading, view, small)
        if self._hand_in(steadied, dice, time):
            self._looks, self._next_look = [], time + BEHIND_A_HAND
            return None
        self._look = _Look(frame, small, reading.moved(1, left, top), dice, self._steadier.matrix)
        agreed = reading.sure or not (reading.dice or reading.maybe)
        return (
            self._come_to_rest(self._look, time)
            if len(self._looks) >= (2 if agreed else MOST_LOOKS)
            else None
        )

    def _begin(self, frame: Pixels, view: Pixels, small: Pixels, time: float) -> None:
        """Dice that are in the first frame were not rolled in front of us."""
        self._shape, self._memory = frame.shape, Memory()
        self._rekey(small)
        reading = self._reading(frame, [self._reader.look(view)])
        self._memory.recognise(self._lying(reading, view, small))
        self.moving, self._stirred_at = True, time
        self._looked_at = time
        self._next_look = time + STILL

    def _rekey(self, small: Pixels) -> None:
        self._steadier = Steadier(small)
        self._anchor, self._raw = self._steadier.key, self._steadier.key
        self._steadied, self._stirred = small, np.zeros(small.shape[:2], np.uint8)
        self._looks, self._look = [], None
        self.moving = self._disturbed = False

    def _window(self, frame: Pixels) -> tuple[int, int, int, int]:
        size = np.tile(frame.shape[1::-1], 2)
        edges = (np.array(self._area) + np.array([-1, -1, 1, 1]) * _AROUND_AREA).clip(0, 1) * size
        left, top, right, bottom = edges.round().astype(int).tolist()
        return left, top, max(right, left + 1), max(bottom, top + 1)

    def _reading(self, frame: Pixels, looks: list[list[Sighting]]) -> Reading:
        """The dice whose centres are in the area, in the pixels of the window around it."""
        left, top, right, bottom = self._window(frame)
        size = np.array(frame.shape[1::-1])
        low, high = np.reshape(self._area, (2, 2)) * size - (left, top)
        middles = [(s, np.reshape(s.box, (2, 2)).mean(axis=0)) for s in merge(looks)]
        inside = [s for s, middle in middles if ((low <= middle) & (middle <= high)).all()]
        return judge(inside, (right - left, bottom - top), self._kind)

    def _lying(self, reading: Reading, view: Pixels, small: Pixels) -> list[Lying]:
        """The dice, placed in the key frame."""
        dice = [Lying.of(die, view, small.shape[1] / view.shape[1]) for die in reading.dice]
        back = cv2.invertAffineTransform(self._steadier.matrix)
        for die in dice:
            die.place = back @ np.r_[die.place, 1]
        return dice

    def _watch(self, small: Pixels, time: float) -> Pixels:
        """Notes any movement, and returns the frame as if the camera had kept still."""
        if cv2.countNonZero(self._raw.changes(small)) >= motion.FEWEST / 2:
            self._raw, self._steadied = Still(small), self._steadier.steady(small, self._anchor)
            stirred = self._anchor.changes(self._steadied)
            if cv2.countNonZero(stirred) >= motion.FEWEST:
                self._anchor = Still(self._steadied)
                self._stirred |= stirred
                # A far arm that keeps moving need not hold up dice that lie still.
                arms = cv2.dilate(self._arms(self._steadied, []), np.ones((15, 15), np.uint8))
                if (
                    not self.moving
                    or cv2.countNonZero(cv2.subtract(stirred, arms)) >= motion.FEWEST
                ):
                    self._looked_at = self._looked_at if self.moving else time
                    self._disturbed = True
                    self._next_look = min(time + STILL, self._looked_at + RESTLESS)
                self.moving, self._stirred_at = True, time
        if self.moving:
            self._memory.notice_taken(self._steadier.key.changes(self._steadied))
        return self._steadied

    def _arms(self, steadied: Pixels, dice: list[Lying]) -> Mask:
        known = [*dice, *(die for die in self._memory.dice if die.in_view)]
        side = float(np.median([die.side for die in known])) if known else motion.SIZE / 12
        return motion.arms(
            self._steadier.key, steadied, footprints(dice, steadied.shape, 0.6), side
        )

    def _hand_in(self, steadied: Pixels, dice: list[Lying], time: float) -> bool:
        """Whether something reaches in to the dice, or far enough to hide some."""
        arms = self._arms(steadied, dice)
        near = footprints(dice, arms.shape, 1.5) | footprints(self._memory.dice, arms.shape, 0.5)
        rim = round(min(arms.shape) * RIM)
        near[rim:-rim, rim:-rim] = 255
        if not (arms & near).any():
            return False
        skin = motion.looks_like_skin(self._steadier.key.image, steadied, arms)
        return time - self._stirred_at < (SKIN_PATIENCE if skin else PATIENCE)

    def _come_to_rest(self, look: _Look, time: float) -> Rest:
        known = self._memory.recognise(look.dice)
        moved = tuple(
            not old and bool(self._stirred[die.window(0.5)].any())
            for die, old in zip(look.dice, known, strict=True)
        )
        self._memory.follow(look.shake)
        self._rekey(look.small)
        return Rest(time, look.frame, look.reading, moved)
