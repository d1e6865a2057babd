"""Runs slow work off the Controller's thread.

In a browser there are no threads, and the work is copied to another Python and its result is copied
back. So work must be a function of plain data: it may not hold the Controller, a screen or an open
file, and it may change nothing but a cache of its own.
"""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar, runtime_checkable

from ui.control.scheduling.clock import Call, Clock

T = TypeVar("T")
Attempt = Callable[[Call], object]
"""Runs a call, and reports the error that it raises to whoever should hear of it."""


class WorkerJob:
    """One piece of work. Only whoever asked for it cancels it."""

    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], object], attempt: Attempt
    ) -> None:
        self.work, self._done, self._attempt, self.pending = work, done, attempt, True

    def cancel(self) -> None:
        """Skips the work, or drops its result if it has begun."""
        self.pending = False

    def run(self) -> Call:
        """Does the work. Returns the call that passes its outcome on, on the Controller's thread."""
        try:
            return partial(self.end, self.work())
        except Exception as error:
            return partial(self.end, None, error)

    def end(self, result: Any, error: Exception | None = None) -> None:
        self._attempt(partial(self._pass_on, result, error))

    def _pass_on(self, result: Any, error: Exception | None) -> None:
        if self.pending:
            self.pending = False
            if error:
                raise error
            self._done(result)


class Runner(Protocol):
    """The place where a worker's jobs are done."""

    def add(self, job: WorkerJob) -> None:
        """Has the job done after those before it, unless it is cancelled by then, and ends it."""

    def close(self, wait: float) -> None: ...


@runtime_checkable
class Threadless(Protocol):
    """The clock of a platform that has no threads, and so has runners of its own."""

    def runner(self, name: str) -> Runner: ...


class ThreadRunner:
    """Does jobs on a thread that starts with the first of them."""

    def __init__(self, name: str, clock: Clock) -> None:
        self._clock = clock
        self._queue: queue.SimpleQueue[WorkerJob | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def add(self, job: WorkerJob) -> None:
        self._queue.put(job)
        if self._thread.ident is None:
            self._thread.start()

    def close(self, wait: float) -> None:
        self._queue.put(None)
        if self._thread.is_alive():
            self._thread.join(wait)

    def _run(self) -> None:
        while job := self._queue.get():
            if job.pending:
                self._clock.call_soon(job.run())


class Worker:
    """Runs jobs one at a time, in order."""

    def __init__(self, name: str, clock: Clock, attempt: Attempt) -> None:
        self._attempt = attempt
        self._jobs: list[WorkerJob] = []
        self._runner = (
            clock.runner(name) if isinstance(clock, Threadless) else ThreadRunner(name, clock)
        )

    @property
    def busy(self) -> bool:
        return any(job.pending for job in self._jobs)

    def submit(
        self, work: Callable[[], T], done: Callable[[T], object], attempt: Attempt | None = None
    ) -> WorkerJob:
        """Queues the work. `done` gets its result on the Controller's thread, inside `attempt`."""
        job = WorkerJob(work, done, attempt or self._attempt)
        self._jobs = [*(other for other in self._jobs if other.pending), job]
        self._runner.add(job)
        return job

    def close(self, wait: float = 1.0) -> None:
        for job in self._jobs:
            job.cancel()
        self._runner.close(wait)
