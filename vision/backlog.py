"""Keeps live frames until the reader has time for them, and notes when it has missed too much."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from vision.camera import Frame
from vision.settled import SettledDice
from vision.tracking import motion
from vision.tracking.features import TOGETHER
from vision.tracking.thresholds import Thresholds

MOST_FRAMES = 36  # 100 MB at 720p
IDLE_STEP = 1.0  # seconds between looks at a still table, while the reader is behind
LIMITS = Thresholds()


class _Waiting(NamedTuple):
    frame: Frame
    still: bool  # whether nothing has changed since the frame before


def _contrast(frame: Frame) -> motion.Floats:
    return motion.contrast(motion.thumbnail(frame.pixels))


class Backlog:
    """Gives frames out in order, late if need be, and catches up by skipping those that are still.

    Where the picture changes during a longer gap than the tracker can bridge, it may lose dice.
    A throw around such a gap is reported as one that may lack a die, so that a person checks it.
    """

    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._reference: motion.Floats | None = None  # the contrast that the picture last had
        self._last: Frame | None = None  # that was given out
        self._count = 0  # of the frames given out
        self._missed = -inf  # the end of the last gap that matters to the dice now in motion
        self._moving = True

    @property
    def _given(self) -> float:
        return self._last.time if self._last else -inf

    def add(self, frame: Frame) -> None:
        """Takes the next frame. Too many are thinned out evenly, and still ones the most."""
        waiting = self._waiting
        waiting.append(_Waiting(frame, self._is_still(frame)))
        if len(waiting) > MOST_FRAMES:
            times = np.array([self._given, *(one.frame.time for one in waiting)])
            still = np.array([one.still for one in waiting])
            steps = np.where(still[:-1] & still[1:], LIMITS.longest_step, LIMITS.step)
            self._drop(int(((times[2:] - times[:-2]) / steps).argmin()))

    def passed(self, frame: Frame | None) -> Frame | None:
        """Returns a source's frame at once, having noted any gap before it if the source is live."""
        return self._give(frame) if frame and not frame.recorded else frame

    def take(self) -> Frame | None:
        """Returns the frame to look at next, if there is one."""
        waiting, step = self._waiting, LIMITS.longest_step if self._moving else IDLE_STEP
        while len(waiting) > 1 and waiting[0].still and waiting[1].still:
            if waiting[1].frame.time - self._given > step:
                break
            self._drop(0)
        return self._give(waiting.pop(0).frame) if waiting else None

    def checked(self, reports: Iterable[SettledDice], moving: bool) -> list[SettledDice]:
        """Takes the reports on the frame last given out, and marks those that a gap may have cut short.

        `moving` is whether more has happened to the dice than has been reported.
        """
        self._moving, in_doubt = moving, self._missed > -inf
        if not moving and self._given - self._missed > TOGETHER:
            self._missed = -inf
        return [
            replace(report, missed=in_doubt and any(one.change for one in report.dice))
            for report in reports
        ]

    def _give(self, frame: Frame) -> Frame:
        last, self._last, self._count = self._last, frame, self._count + 1
        # Only the second frame can tell whether filming began in the middle of a throw.
        if last and (self._count == 2 or frame.time - last.time > LIMITS.longest_step):
            before, now = _contrast(last), _contrast(frame)
            if before.shape != now.shape or motion.changed(before, now, LIMITS.change).any():
                self._missed = frame.time
        return frame

    def _drop(self, at: int) -> None:
        dropped, following = self._waiting[at : at + 2]
        self._waiting[at : at + 2] = [_Waiting(following.frame, dropped.still and following.still)]

    def _is_still(self, frame: Frame) -> bool:
        now, before = _contrast(frame), self._reference
        if before is None or before.shape != now.shape:
            self._reference = now
            return before is None
        changed = motion.changed(before, now, LIMITS.change)
        np.copyto(before, now, where=changed)  # so that a slow change adds up
        return not changed.any()
