"""Chooses the frames that are examined, and finds the changes and the covers in each."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import Pixels
from vision.runtime import Network
from vision.settled import Area
from vision.tracking import motion
from vision.tracking.covers import CoverFinder, Covers
from vision.tracking.motion import Floats, Mask
from vision.tracking.thresholds import Thresholds

KEPT = 5  # moments, by which a die's arrival is judged
BESIDE = 0.05  # of the picture, around the rolling area, in which dice are tracked too


@dataclass(frozen=True, eq=False)
class Instant:
    """One examined frame."""

    time: float  # by the tracker's own clock, which stands still while the picture does
    source_time: float
    frame: Pixels
    contrast: Floats  # of its thumbnail, to compare with another
    covers: Covers
    watched: Mask  # the pixels of a thumbnail in which dice are tracked
    changed: Mask  # those that differ from the frames before
    stirred: Mask  # those that have changed now or a moment ago, as one search may miss a die
    new_dice: Mask  # those of them in which the cover network suspects a new die
    is_first: bool = False  # of a picture that has nothing to do with those before
    unseen: float = 0.0  # the longest wait for a fresh frame since the moment before, in seconds


History = tuple[Instant, ...]


class Instants:
    """Takes every frame of a source, and gives about twelve moments a second."""

    def __init__(
        self, network: Network, shows_dice: Callable[[Pixels, Mask], bool], limits: Thresholds
    ) -> None:
        """`shows_dice` tells whether a frame has a die in some pixels of its thumbnail."""
        self._network, self._shows_dice, self._limits = network, shows_dice, limits
        self._recent: deque[Instant] = deque(maxlen=KEPT)
        self._clock = self._due = self._shown_at = 0.0
        self._stalled_for = 0.0  # seconds
        self._fresh_at = 0.0  # the time of the last frame that was no repeat in a stall
        self._unseen = 0.0

    def add(
        self, frame: Pixels, time: float, areas: Sequence[Area], rolling: bool
    ) -> Iterator[History]:
        """Takes the next frame, and yields the latest moments each time that one is added.

        `rolling` is whether a die was on its way at the last moment.
        """
        limits, small = self._limits, motion.thumbnail(frame)
        if small.max() < limits.dark:
            return
        if not self._recent or frame.shape != self._recent[-1].frame.shape or time < self._shown_at:
            self._start(frame, small, time)
        elapsed = time - self._shown_at
        has_stalled = self._stalls.has_stalled(small, time)
        if not has_stalled:
            self._unseen = max(self._unseen, time - self._fresh_at)
            self._fresh_at = time
        if has_stalled and (rolling or not self._had_cover()):
            self._stalled_for += elapsed
        else:
            if self._stalled_for > limits.longest_step and self._cuts_away(frame, small):
                yield from self.ending()
            self._stalled_for = 0.0
        self._shown_at, self._newest = time, (frame, small, areas)
        self._clock += 0 if self._stalled_for else min(elapsed, limits.longest_step)
        if self._clock >= self._due and not self._stalled_for:
            self._due = max(self._due + limits.step, self._clock + limits.step / 2)
            yield self._examine(*self._newest)

    def ending(self) -> Iterator[History]:
        """Yields what is left when a video or a shot of it ends: a last frame that it repeated."""
        for _ in range(2 if self._stalled_for else 0):
            self._clock += self._limits.longest_step
            yield self._examine(*self._newest)

    def _had_cover(self) -> bool:
        """Returns whether a hand was just in view. Unlike a die, it may well vanish at once."""
        return bool(self._clock - self._covers.latest.covered_at.max() <= self._limits.lost)

    def _cuts_away(self, frame: Pixels, small: Pixels) -> bool:
        """Returns whether the dice of a frozen picture are simply gone, so that it was no stall."""
        changed = motion.changed(self._reference, motion.contrast(small), self._limits.change)
        return not self._shows_dice(frame, changed)

    def _start(self, frame: Pixels, small: Pixels, time: float) -> None:
        self._recent.clear()
        self._stalled_for = 0.0
        self._shown_at, self._due = time, self._clock
        self._stalls, self._fresh_at, self._unseen = motion.Stalls(self._limits), time, 0.0
        self._covers = CoverFinder(self._network, frame, self._clock, self._limits)
        self._reference = motion.contrast(small)

    def _examine(self, frame: Pixels, small: Pixels, areas: Sequence[Area]) -> History:
        corners = np.r_[np.min(areas, axis=0)[:2] - BESIDE, np.max(areas, axis=0)[2:] + BESIDE]
        left, top, right, bottom = (
            (corners.clip(0, 1) * (small.shape[1::-1] * 2)).round().astype(int)
        )
        watched = np.zeros(small.shape[:2], bool)
        watched[top:bottom, left:right] = True
        contrast = motion.contrast(small)
        changed = motion.changed(self._reference, contrast, self._limits.change)
        np.copyto(self._reference, contrast, where=changed)  # so that a slow change adds up
        covers, chances = self._covers.find(frame, self._clock, bool(changed.any()))
        changed &= watched
        stirred = changed | self._recent[-1].changed if self._recent else changed
        new_dice = stirred & (cv2.resize(chances, small.shape[1::-1]) > self._limits.new_die)
        moment = Instant(
            self._clock,
            self._shown_at,
            frame,
            contrast,
            covers,
            watched,
            changed,
            stirred,
            new_dice,
            not self._recent,
            self._unseen,
        )
        self._recent.append(moment)
        self._unseen = 0.0
        return tuple(self._recent)
