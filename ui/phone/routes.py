"""The web application. Every route lies under the secret token."""

import asyncio
import mimetypes
import secrets
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from calibration.card.layout import Paper
from companion.errors import GameError, Outdated
from companion.messages import msg
from ui.control.reading import load_photo
from ui.phone import guard, wire
from ui.phone.guard import Refusal
from ui.phone.sessions import Sessions
from ui.view.card import FONTS, card_bytes
from ui.view.palette import PALETTE
from vision.crops import Pixels
from vision.images import jpeg

T = TypeVar("T")
HEARTBEAT = 10.0  # seconds
PAGE = Path(__file__).with_name("page")

# Windows' registry may call these plain text, which a browser then refuses.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _phone(request: Request) -> str:
    return request.query_params.get("phone", "")[:40]


def _picture(pixels: Pixels | None) -> Response:
    if pixels is None:
        return Response(status_code=404)
    return Response(jpeg(pixels, 82), media_type="image/jpeg")


class Site:
    """Lives on the server's thread, and reaches the games only through `Sessions.call`."""

    def __init__(self, sessions: Sessions) -> None:
        self.token = secrets.token_urlsafe(16)
        self.streams: set[asyncio.Event] = set()
        self._sessions, self._rates = sessions, guard.RateLimiter()
        routes = [
            Route("/events", self._events),
            Route("/state", self._state),
            Route("/form/{game}", self._form),
            Route("/picture", self._table_picture),
            Route("/picture/{slot:int}", self._close_up),
            Route("/action-card.pdf", self._card),
            Route("/palette.css", self._palette),
            Route("/command", self._command, methods=["POST"], max_body_size=guard.ACTION.size),
            Route("/photo", self._photo, methods=["POST"], max_body_size=guard.PHOTO.size),
            Route("/frame", self._frame, methods=["POST"], max_body_size=guard.FRAME.size),
            Mount("/fonts", StaticFiles(directory=FONTS)),
            Mount("/", StaticFiles(directory=PAGE, html=True)),
        ]
        token = Middleware(guard.RequireToken, token=lambda: self.token)
        self.app = Starlette(
            routes=[Mount("/{token}", routes=routes, middleware=[token])],
            middleware=[Middleware(guard.SecurityHeaders)],
            exception_handlers={GameError: self._refused, ClientDisconnect: lambda *_: Response()},
        )

    def replace_token(self, token: str) -> None:
        """Changes the token, which ends every stream that has the old one."""
        self.token = token
        for stream in self.streams:
            stream.set()

    def _json(self, value: Any, status: int = 200) -> Response:
        return JSONResponse(wire.plain(value, self._sessions.controller.language), status)

    async def _refused(self, _: Request, error: Exception) -> Response:
        assert isinstance(error, GameError)
        status = 409 if isinstance(error, Outdated) else 400
        return self._json({"error": error.message}, getattr(error, "status", status))

    async def _ask(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.wrap_future(self._sessions.call(partial(work, *args)))

    async def _state(self, request: Request) -> Response:
        state = await self._ask(lambda: self._sessions[_phone(request)].state())
        return Response(state, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        """Streams a phone's states. A slow phone misses those in between, and never queues them."""
        if len(self.streams) >= guard.MOST_PHONES:
            raise Refusal(429, msg("At most {n} phones can follow a game.", n=guard.MOST_PHONES))
        loop, news, latest = asyncio.get_running_loop(), asyncio.Event(), ["{}"]

        def listener(state: str) -> None:
            latest[0] = state
            loop.call_soon_threadsafe(news.set)

        async def states() -> AsyncIterator[str]:
            self.streams.add(news)
            try:
                await self._ask(self._sessions.listen, _phone(request), listener)
                while guard.has_token(request.scope, self.token):
                    news.clear()
                    yield f"retry: 1000\ndata: {latest[0]}\n\n"
                    try:
                        await asyncio.wait_for(news.wait(), HEARTBEAT)
                    except TimeoutError:
                        continue
            finally:
                self.streams.discard(news)
                self._sessions.call(partial(self._sessions.unlisten, _phone(request), listener))

        return StreamingResponse(states(), media_type="text/event-stream")

    async def _form(self, request: Request) -> Response:
        return self._json(await self._ask(self._sessions.form, request.path_params["game"]))

    async def _table_picture(self, request: Request) -> Response:
        view = await self._ask(lambda: self._sessions[_phone(request)].viewer.view)
        return _picture(view.picture.cropped(900) if view and view.picture else None)

    async def _close_up(self, request: Request) -> Response:
        slot = request.path_params["slot"]
        return _picture(
            await self._ask(lambda: self._sessions[_phone(request)].viewer.close_up(slot))
        )

    def _card(self, _: Request) -> Response:
        language = self._sessions.controller.settings.now.language
        return Response(card_bytes(".pdf", Paper.A4, language), media_type="application/pdf")

    async def _palette(self, _: Request) -> Response:
        colours = "".join(f"--{name}:{code};" for name, code in PALETTE.items())
        return Response(f":root{{{colours}}}", media_type="text/css")

    async def _command(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        command, stamp = wire.read_command(await request.body())
        dialog = await self._ask(self._sessions.send, _phone(request), command, stamp)
        return self._json({"dialog": dialog})

    async def _photo(self, request: Request) -> Response:
        self._rates.count(request, guard.PHOTO)
        data, stamp = await request.body(), wire.read_stamp(request.query_params.get("stamp", ""))
        reading = await self._ask(self._sessions.read_photo, _phone(request), data, stamp)
        await asyncio.wrap_future(reading)
        return self._json({})

    async def _frame(self, request: Request) -> Response:
        self._rates.count(request, guard.FRAME)
        photo = await run_in_threadpool(load_photo, await request.body(), guard.FRAME.pixels)
        stream = request.query_params.get("stream", "")
        await self._ask(self._sessions.add_frame, _phone(request), stream, photo.pixels)
        return self._json({})
