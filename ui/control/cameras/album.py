"""Keeps the pictures of past reports, for a question that is answered after the table has gone on."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from ui.control.scheduling.clock import Call
from vision.images import jpeg, load
from vision.settled import SettledDice

REMEMBERED = 200  # reports, which is more than most games have
QUALITY = 80
DELAY = 0.6  # seconds, by which the dice have been seen to land
NO_PICTURE = np.zeros((0, 0, 3), np.uint8)


class Album:
    """Holds each report in which the dice changed. Its picture is compressed once the roll is shown."""

    def __init__(self, call_later: Callable[[float, Call], object]) -> None:
        self._call_later = call_later
        self._fresh = deque[SettledDice]()  # newer than the pages
        self.latest: SettledDice | None = None
        self._pages = deque[tuple[SettledDice, bytes]](maxlen=REMEMBERED)
        self._open: tuple[bytes, SettledDice] | None = None  # the last page to be decoded

    def add(self, report: SettledDice) -> None:
        same = self.latest and not report.first and _ids(report) == _ids(self.latest)
        if not same or any(one.change for one in report.dice):
            self._fresh.append(report)
            self._call_later(DELAY, self._compress)
        self.latest = report

    def _compress(self) -> None:
        report = self._fresh.popleft()
        self._pages.append((replace(report, frame=NO_PICTURE), jpeg(report.frame, QUALITY)))

    def find(self, ids: Collection[int], time: float | None = None) -> SettledDice | None:
        """Returns the newest report that has all of these dice, and was made at `time` if given."""

        def fits(report: SettledDice) -> bool:
            return time in (None, report.time) and _ids(report) >= set(ids)

        for report in (*filter(None, [self.latest]), *reversed(self._fresh)):
            if fits(report):
                return report
        for report, picture in reversed(self._pages):
            if fits(report):
                if not self._open or self._open[0] is not picture:
                    self._open = picture, replace(report, frame=load(picture).pixels)
                return self._open[1]
        return None


def _ids(report: SettledDice) -> set[int]:
    return {one.id for one in report.dice}
