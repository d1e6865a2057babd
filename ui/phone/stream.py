"""One device's server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

HEARTBEAT = 4.0  # seconds; the page takes three missed ones to mean that the table has gone


class Stream:
    """Holds only the newest message, so a slow phone misses those in between and never queues them.

    Make it on the server's thread. Any thread may end it, call it with a message, or call it with None
    to say that another of the device's tabs has taken over.
    """

    def __init__(self) -> None:
        self._loop, self._news = asyncio.get_running_loop(), asyncio.Event()
        self._message: str | None = None
        self._ended = False

    def __call__(self, message: str | None) -> None:
        self._message = message
        self._wake()

    def end(self) -> None:
        self._ended = True
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._news.set)

    async def events(self) -> AsyncIterator[str]:
        while not self._ended:
            try:
                await asyncio.wait_for(self._news.wait(), HEARTBEAT)
            except TimeoutError:
                yield "event: beat\ndata:\n\n"
                continue
            self._news.clear()
            if (message := self._message) is None:
                yield "event: replaced\ndata:\n\n"
                return
            yield f"data: {message}\n\n"
