"""The messages that wait to go to Discord. They go in order, and play never waits for them."""

from collections import deque
from collections.abc import Callable
from functools import partial

from companion.core.messages import Message, msg, plural
from ui.control.online import discord
from ui.control.online.discord import Post, Reply
from ui.control.scheduling.clock import Call, Clock, Timer
from ui.control.scheduling.worker import Worker, WorkerJob

MOST_WAITING = 50
LONGEST_PAUSE = 60  # seconds between tries, while Discord cannot be reached
GONE = (401, 403, 404)  # after these, Discord asks that the address is not used again


class Outbox:
    """Sends posts to one address. `changed` is told when `trouble` or `delivered` changes.

    `gone` is called if Discord no longer knows the address.
    """

    def __init__(
        self, address: str, clock: Clock, worker: Worker, changed: Call, gone: Callable[[], object]
    ) -> None:
        self._address, self._clock, self._worker = address, clock, worker
        self._changed, self._gone = changed, gone
        self._waiting = deque[Post]()
        self._next: WorkerJob | Timer | None = None  # the request under way, or the pause after one
        self._failures = self._lost = 0
        self._why = ""  # the reason that Discord gave for the last message that it refused
        self.delivered = False  # whether any post has arrived

    @property
    def trouble(self) -> Message | None:
        if self._failures:
            return msg("Discord cannot be reached. The rolls wait, and are sent when it can be.")
        lost = plural(
            "{n} message did not reach Discord.", "{n} messages did not reach Discord.", self._lost
        )
        said = msg("{lost} Discord says: {why}", lost=lost, why=self._why) if self._why else lost
        return said if self._lost else None

    def add(self, post: Post) -> None:
        if len(self._waiting) >= MOST_WAITING:
            del self._waiting[1]  # the first may be under way
            self._lost += 1
        self._waiting.append(post)
        if self._next is None:
            self._send()

    def forget_losses(self) -> None:
        self._lost, self._why = 0, ""

    def close(self) -> None:
        self._waiting.clear()
        if self._next:
            self._next.cancel()

    def _send(self) -> None:
        self._next = None
        if self._waiting:
            work = partial(discord.send, self._address, self._waiting[0])
            self._next = self._worker.submit(work, self._answered)

    def _answered(self, reply: Reply) -> None:
        before, pause = (self.trouble, self.delivered), reply.wait
        if reply.status in GONE:
            self._gone()
            return
        if reply.status == 429:
            pause = pause or 5
            self._failures = int(pause > LONGEST_PAUSE)
        elif reply.status == 0 or reply.status >= 500:
            self._failures += 1
            pause = min(LONGEST_PAUSE, 2 ** min(self._failures, 6))
        else:
            self._waiting.popleft()
            arrived = 200 <= reply.status < 300
            self._failures, self._lost = 0, self._lost + (not arrived)
            self._why = self._why if arrived else reply.why
            self.delivered |= arrived
        self._next = self._clock.call_later(pause, self._send)
        if (self.trouble, self.delivered) != before:
            self._changed()
