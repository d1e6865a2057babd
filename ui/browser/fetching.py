"""Does the jobs that make one request of the web, through the browser's `fetch`.

Python cannot wait for that. So a job is broken off at its call of `urlopen`, and is done again from
the start once the response is there.
"""

import io
import json
from collections import deque
from collections.abc import Callable
from urllib import response

from ui.control.scheduling.clock import Clock
from ui.control.scheduling.worker import WorkerJob

Fetch = Callable[[str, bytes], object]
"""Starts a request, given as JSON and its body."""


class _NotFetchedYet(BaseException):
    """Breaks a job off. Its arguments are the request and its timeout."""


class _Opener:
    def __init__(self, answer: response.addinfourl | OSError | None) -> None:
        self._answer = answer

    def open(self, asked: object, data: None, timeout: float) -> response.addinfourl:
        if self._answer is None:
            raise _NotFetchedYet(asked, timeout)
        if isinstance(self._answer, OSError):
            raise self._answer
        return self._answer


class Fetcher:
    """Runs jobs one at a time. `fetched` is told of each request's outcome."""

    def __init__(self, clock: Clock, fetch: Fetch) -> None:
        self._clock, self._fetch = clock, fetch
        self._jobs: deque[WorkerJob] = deque()  # the first is waiting for its response

    def add(self, job: WorkerJob) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._go_on(None)

    def close(self, wait: float) -> None:
        """Does nothing, since a request that is under way ends by itself."""

    def fetched(self, status: int, headers: str, body: bytes) -> None:
        """Takes a response, with its headers as JSON. A status of 0 means that none came."""
        from email.message import Message as Headers

        parsed = Headers()
        for name, value in json.loads(headers):
            parsed[name] = value
        answer = response.addinfourl(io.BytesIO(body), parsed, "", status)
        self._go_on(answer if status else OSError("no response"))

    def _go_on(self, answer: response.addinfourl | OSError | None) -> None:
        from urllib.request import install_opener  # would slow every start

        while self._jobs:
            install_opener(_Opener(answer))  # type: ignore[arg-type]
            try:
                if self._jobs[0].pending:
                    self._clock.call_soon(self._jobs[0].run())
            except _NotFetchedYet as broken_off:
                asked, seconds = broken_off.args
                about = {"url": asked.full_url, "headers": asked.headers, "seconds": seconds}
                self._fetch(json.dumps(about | {"method": asked.get_method()}), asked.data)
                return
            self._jobs.popleft()
            answer = None
