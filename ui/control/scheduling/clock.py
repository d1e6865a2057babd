"""The Controller's one thread, as something that runs calls in order."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

Call = Callable[[], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def call_soon(self, call: Call) -> None:
        """Runs the call on the Controller's thread. Any thread may ask."""

    def call_later(self, seconds: float, call: Call) -> Timer:
        """Runs the call on the Controller's thread after a delay."""


@dataclass(order=True)
class _Scheduled:
    due: float
    order: int
    call: Call | None = field(compare=False)

    def cancel(self) -> None:
        self.call = None


class QueueClock:
    """The clock of a program with no window. The thread that calls `run_next` is the Controller's."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._order = now, itertools.count()
        self._queue: list[_Scheduled] = []
        self._changed = threading.Condition()

    def call_soon(self, call: Call) -> None:
        self.call_later(0, call)

    def call_later(self, seconds: float, call: Call) -> Timer:
        with self._changed:
            scheduled = _Scheduled(self._now() + seconds, next(self._order), call)
            heapq.heappush(self._queue, scheduled)
            self._changed.notify()
        return scheduled

    def run_next(self, timeout: float = 0.0) -> bool:
        """Runs the next call that falls due within the timeout, and says whether there was one."""
        with self._changed:
            wait = min(timeout, self._queue[0].due - self._now()) if self._queue else timeout
            if wait > 0:
                self._changed.wait(wait)
            if not self._queue or self._queue[0].due > self._now():
                return False
            call = heapq.heappop(self._queue).call
        if call:
            call()
        return True
