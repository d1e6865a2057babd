"""Who gets in, and how much they may send."""

import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from companion.core.errors import GameError
from companion.core.messages import Message, msg
from ui.phone import network


class Limit(NamedTuple):
    size: int  # bytes in one request
    per_minute: int  # requests from one address
    pixels: int = 0


ACTION = Limit(256_000, 1200)
JOIN = Limit(100, 30)
UPLOAD = Limit(0, 60)  # each command has its own limit on the size of its file
DOWNLOAD = Limit(0, 1200)
FRAME = Limit(1_000_000, 1200, 2_100_000)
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


WRONG_CODE = msg("This code no longer works. Scan the new one.")


class Entrance(NamedTuple):
    """What a code opens: the GM's rights, one Hacker's run, or with neither the players' table."""

    host: bool = False
    run: str = ""
    retired: bool = False  # whether it lets in only the devices that have come by it before


class RequireToken:
    """Middleware that refuses every request whose path lacks one of the present tokens.

    `tokens` returns what each opens, which is put into the request's scope as `entrance`. The host's
    counts only where nobody else on the network can read it.
    """

    def __init__(self, app: ASGIApp, tokens: Callable[[], dict[str, Entrance]]) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = scope["path_params"]["token"].encode()
        private = scope["scheme"] == "https" or network.is_loopback(scope["server"][0])
        for token, entrance in self._tokens().items():
            if secrets.compare_digest(given, token.encode()) and (private or not entrance.host):
                return await self._app({**scope, "entrance": entrance}, receive, send)
        raise Refusal(403, WRONG_CODE)


class SecurityHeaders:
    """Middleware that adds HEADERS to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if "etag" in headers:  # the page's own files, which need only be checked
                    headers["Cache-Control"] = "no-cache"
            await send(message)

        await self._app(scope, receive, with_headers)


class RateLimiter:
    def __init__(self) -> None:
        self._times: dict[tuple[str, Limit], deque[float]] = defaultdict(deque)

    def count(self, request: Request, limit: Limit) -> None:
        """Counts a request, and raises Refusal if its address has sent too many."""
        times = self._times[request.client.host if request.client else "", limit]
        now = time.monotonic()
        while times and times[0] < now - 60:
            times.popleft()
        if len(times) >= limit.per_minute:
            too_many = msg("Too many requests. The limit is {n} a minute.", n=limit.per_minute)
            raise Refusal(429, too_many)
        times.append(now)
