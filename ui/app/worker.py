"""Slow work, off the UI thread."""

import queue
import threading
from collections.abc import Callable
from typing import Any

from kivy.clock import Clock

from ui.app.widgets import the_app


class Worker:
    """Runs one job at a time. A job that a newer one has replaced is skipped, or its result dropped."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._latest: Any = None
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def submit(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        """`done` gets the result on the UI thread, where an error in `work` is raised too."""
        self._latest = job = (work, done)
        self._jobs.put(job)

    def cancel(self) -> None:
        self._latest = None

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)
        self._thread.join(1.0)

    def _run(self) -> None:
        while job := self._jobs.get():
            if job is self._latest:
                try:
                    result, error = job[0](), None
                except Exception as raised:
                    result, error = None, raised
                self._deliver(job, result, error)

    def _deliver(self, job: Any, result: Any, error: Exception | None) -> None:
        def finish() -> None:
            self._latest = None
            if error:
                raise error
            job[1](result)

        Clock.schedule_once(lambda _: the_app().attempt(finish) if job is self._latest else None)
