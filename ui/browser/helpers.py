"""Stands in for threads: the clock of a browser's Controller, and the helpers that do its slow work."""

import pickle
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from companion.core.errors import GameError
from companion.core.messages import msg
from companion.storage import automatic
from companion.storage.journal.database import Damaged
from ui.browser.fetching import Fetch, Fetcher
from ui.browser.jobs import copied, study_copy
from ui.control.scheduling.clock import QueueClock
from ui.control.scheduling.study import Study, on_own_connection
from ui.control.scheduling.worker import Runner, WorkerJob

READING = ("camera", "photos", "teaching")  # the workers whose jobs need OpenCV and the networks
FETCHING = "online"  # the worker whose jobs make requests of the web
AFTER_SHOWING = 1.0  # seconds for which a job waits that the Controller must do itself

Send = Callable[[bool, bytes], object]
"""Sends a copied job to the helper that reads pictures or, given False, to the other one."""


class Helper:
    """Has one of the other Pythons do jobs, one at a time. `ended` or `failed` is told of each."""

    def __init__(self, clock: QueueClock, send: Callable[[bytes], object]) -> None:
        self._clock, self._send = clock, send
        self._waiting: deque[WorkerJob] = deque()
        self._running: WorkerJob | None = None

    def add(self, job: WorkerJob) -> None:
        self._waiting.append(job)
        self._go_on()

    def close(self, wait: float) -> None:
        """Does nothing, since other workers share the helper."""

    def ended(self, outcome: bytes) -> None:
        self._end(*pickle.loads(outcome))

    def failed(self, why: str) -> None:
        """Ends the job of a helper that could not start, or has crashed. The next job gets a new one."""
        self._end(None, GameError(msg("A part of the app could not be run: {why}", why=why)))

    def _end(self, result: Any, error: Exception | None) -> None:
        job, self._running = self._running, None
        assert job
        self._clock.call_soon(partial(_end, job, result, error))
        self._go_on()

    def _go_on(self) -> None:
        while self._running is None and self._waiting:
            if (job := self._waiting.popleft()).pending:
                if copy := _copy_of(job.work):
                    self._running = job
                    self._send(copy)
                else:
                    self._clock.call_later(AFTER_SHOWING, partial(_do_here, job))


def _copy_of(work: Callable[[], Any]) -> bytes | None:
    """Returns the work as a helper takes it, or None if it can only be done beside the Controller."""
    if isinstance(work, Study):
        if work.work is automatic.back_up:  # it writes into the data folder
            return None
        work = partial(study_copy, work.path.read_bytes(), work.work)
    try:
        return copied(work)
    except (TypeError, pickle.PicklingError) as error:
        warnings.warn(f"Taps wait for {work}, which cannot be copied: {error}", stacklevel=1)
        return None


def _do_here(job: WorkerJob) -> None:
    if isinstance(study := job.work, Study):
        job.work = partial(_study_here, study)
    if job.pending:
        job.run()()


def _study_here(study: Study[Any]) -> Any:
    with suppress(Damaged):
        return on_own_connection(study.path, study.work)
    study.salvage()
    return on_own_connection(study.path, study.work)


def _end(job: WorkerJob, result: Any, error: Exception | None) -> None:
    if isinstance(job.work, Study) and isinstance(error, Damaged):
        return _do_here(job)
    if isinstance(job.work, Study) and not error:
        result, writes = result
        for write in writes:
            with suppress(GameError):  # a digest that is not stored is made again
                on_own_connection(job.work.path, write)
    return job.end(result, error)


class BrowserClock(QueueClock):
    """Has two helpers, so that a long review never holds up the camera."""

    def __init__(self, send: Send, fetch: Fetch) -> None:
        super().__init__()
        self.helpers = {reads: Helper(self, partial(send, reads)) for reads in (False, True)}
        self.fetcher = Fetcher(self, fetch)

    def runner(self, name: str) -> Runner:
        return self.fetcher if name == FETCHING else self.helpers[name in READING]

    def seconds_to_next(self) -> float | None:
        """Returns how long it is until the next call is due, or None if there is none."""
        return max(0.0, self._queue[0].due - self._now()) if self._queue else None
