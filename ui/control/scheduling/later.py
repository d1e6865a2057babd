"""Slow results that a screen shows once they are ready."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from ui.control.scheduling.clock import Call
from ui.control.scheduling.worker import Attempt, Worker, WorkerJob

T = TypeVar("T")
Work = tuple[Callable[..., Any], tuple[Hashable, ...]]


class Later:
    """Works results out on a worker, one at a time so that others get their turn, and keeps them.

    `ready` is called after each, and `attempt` reports one that fails.
    """

    def __init__(self, worker: Worker, attempt: Attempt, ready: Call) -> None:
        self._worker, self._attempt, self._ready = worker, attempt, ready
        self._results: dict[Work, Any] = {}
        self._wanted: dict[Work, None] = {}
        self._job: WorkerJob | None = None

    def __call__(self, work: Callable[..., T], *given: Hashable) -> T | None:
        """Returns `work(*given)`, or None while that is being worked out."""
        if (work, given) not in self._results:
            self._wanted[work, given] = None
            self._work_on()
        return self._results.get((work, given))

    def forget_wanted(self) -> None:
        """Drops the work that has not begun. A view that still wants it asks again."""
        self._wanted = {}

    def close(self) -> None:
        self._wanted = {}
        if self._job:
            self._job.cancel()
            self._job = None

    def _work_on(self) -> None:
        if self._job is None and self._wanted:
            work, given = key = next(iter(self._wanted))
            del self._wanted[key]
            self._results[key] = None  # so that work that fails is not tried again
            keep = partial(self._results.__setitem__, key)
            self._job = self._worker.submit(partial(work, *given), keep, self._finished)

    def _finished(self, ending: Call) -> None:
        if self._job:
            self._job = None
            self._attempt(ending)
            self._work_on()
            self._ready()
