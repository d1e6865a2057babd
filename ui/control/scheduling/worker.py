"""Runs slow work off the Controller's thread."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ui.control.scheduling.clock import Call, Clock

T = TypeVar("T")
Attempt = Callable[[Call], object]
"""Runs a call, and reports the error that it raises to whoever should hear of it."""


class Job:
    """One piece of work. Only whoever asked for it cancels it."""

    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], object], attempt: Attempt
    ) -> None:
        self.work, self.done, self.attempt, self.pending = work, done, attempt, True

    def cancel(self) -> None:
        """Skips the work, or drops its result if it has begun."""
        self.pending = False


class Worker:
    """Runs jobs one at a time, in order, on a thread that starts with the first of them."""

    def __init__(self, name: str, clock: Clock, attempt: Attempt) -> None:
        self._clock, self._attempt = clock, attempt
        self._queue: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._jobs: list[Job] = []
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    @property
    def busy(self) -> bool:
        return any(job.pending for job in self._jobs)

    def submit(
        self, work: Callable[[], T], done: Callable[[T], object], attempt: Attempt | None = None
    ) -> Job:
        """Queues the work. `done` gets its result on the Controller's thread, inside `attempt`."""
        job = Job(work, done, attempt or self._attempt)
        self._jobs = [*(other for other in self._jobs if other.pending), job]
        self._queue.put(job)
        if self._thread.ident is None:
            self._thread.start()
        return job

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._queue.put(None)
        if self._thread.is_alive():
            self._thread.join(1.0)

    def _run(self) -> None:
        while job := self._queue.get():
            if job.pending:
                try:
                    ending = partial(_finish, job, job.work(), None)
                except Exception as error:
                    ending = partial(_finish, job, None, error)
                self._clock.call_soon(partial(job.attempt, ending))


def _finish(job: Job, result: Any, error: Exception | None) -> None:
    if job.pending:
        job.pending = False
        if error:
            raise error
        job.done(result)
