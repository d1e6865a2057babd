"""Who gets in, and how much they may send."""

import time
from collections import defaultdict, deque
from typing import NamedTuple

from starlette.requests import Request

from companion.errors import GameError
from companion.messages import Message, msg


class Limit(NamedTuple):
    size: int  # bytes in one request
    per_minute: int  # requests from one address
    pixels: int = 0


ACTION = Limit(64_000, 1200)
PHOTO = Limit(25_000_000, 60, 50_000_000)
FRAME = Limit(1_000_000, 900, 2_100_000)
MOST_PHONES = 32

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Refusal(GameError):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


class Meter:
    def __init__(self) -> None:
        self._times: dict[tuple[str, Limit], deque[float]] = defaultdict(deque)

    async def body(self, request: Request, limit: Limit) -> bytes:
        """Stops reading as soon as a limit is passed."""
        times, now = (
            self._times[request.client.host if request.client else "", limit],
            time.monotonic(),
        )
        while times and times[0] < now - 60:
            times.popleft()
        if len(times) >= limit.per_minute:
            raise Refusal(
                429, msg("Too many requests. The limit is {n} a minute.", n=limit.per_minute)
            )
        times.append(now)
        too_large = Refusal(
            413, msg("That is too large. The limit is {size} MB.", size=f"{limit.size / 1e6:g}")
        )
        if int(request.headers.get("content-length", 0)) > limit.size:
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit.size:
                raise too_large
        return bytes(body)
