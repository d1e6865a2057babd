"""The web application. Every route lies under a secret token."""

import asyncio
import html
import mimetypes
import re
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from companion.core.errors import GameError, Malformed
from companion.core.messages import msg
from ui import fonts, language
from ui.commands import WithFile
from ui.control.cameras.reading import load_photo
from ui.control.controller import problem_of
from ui.phone import guard, overlay, wire
from ui.phone.guard import Refusal
from ui.phone.session import OFFLINE, PageSession, language_among, too_large
from ui.phone.sessions import Sessions
from ui.phone.stream import Stream
from vision.crops import Pixels, shrink
from vision.images import jpeg

T = TypeVar("T")
PAGE = Path(__file__).with_name("page")
PHOTO_SIDE = 1000  # pixels
REFUSAL_PAGE = """<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dice Companion</title><h1>Dice Companion</h1><p>{}</p>"""

# Windows' registry may call these plain text, which a browser then refuses.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _small_jpeg(pixels: Pixels) -> bytes:
    tall, wide = pixels.shape[:2]
    scale = min(1, PHOTO_SIDE / max(wide, tall))
    return jpeg(shrink(pixels, max(1, round(wide * scale)), max(1, round(tall * scale))), 82)


async def _body(request: Request, largest: int) -> bytes:
    """Returns a request's body, and refuses it as soon as it is known to be too large."""
    body, refusal = bytearray(), Refusal(413, too_large(largest).message)
    if int(request.headers.get("content-length", 0)) > largest:
        raise refusal
    async for part in request.stream():
        body += part
        if len(body) > largest:
            raise refusal
    return bytes(body)


class Site:
    """Lives on the server's thread, and reaches the games only through `Sessions.call`."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions, self._rates, self._stopping = sessions, guard.RateLimiter(), False
        routes = [
            Route("/join", self._join, methods=["POST"], max_body_size=guard.JOIN.size),
            Route("/events", self._events),
            Route("/report", self._report, methods=["POST"]),
            Route("/command", self._command, methods=["POST"]),
            Route("/upload", self._upload, methods=["POST"]),
            Route("/frame", self._frame, methods=["POST"]),
            Route("/photo/{id}", self._photo),
            Route("/file/{id:int}", self._file),
            Mount("/fonts", StaticFiles(directory=fonts.FOLDER)),
            Mount("/", StaticFiles(directory=PAGE, html=True)),
        ]
        token = Middleware(guard.RequireToken, tokens=sessions.tokens)
        self.app = Starlette(
            routes=[
                *overlay.routes(sessions.controller.online),
                Mount("/{token}", routes=routes, middleware=[token]),
            ],
            middleware=[Middleware(guard.SecurityHeaders)],
            exception_handlers={
                GameError: self._refused,
                OSError: self._refused,
                ClientDisconnect: lambda *_: Response(),
            },
        )

    def stop(self) -> None:
        self._stopping = True

    async def _refused(self, request: Request, error: Exception) -> Response:
        """Answers with the reason: as a page if a browser has come to look, and else as JSON."""
        assert isinstance(error, GameError | OSError)
        spoken = request.headers.get("accept-language", "").split(",")
        code = language_among([request.query_params.get("language", ""), *spoken])
        words = language.load(code or self._sessions.controller.settings.now.language)
        reason, status = problem_of(error).render(words), getattr(error, "status", 400)
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(REFUSAL_PAGE.format(html.escape(reason)), status)
        return JSONResponse({"error": reason}, status)

    async def _call(self, work: Callable[[], T]) -> T:
        if self._stopping:
            raise Refusal(503, OFFLINE)
        return await asyncio.wrap_future(self._sessions.call(work))

    async def _ask(self, request: Request, work: Callable[[PageSession], T]) -> T:
        """Does some work with the session of the device that has sent the request."""
        code, entrance = request.query_params.get("device", ""), request.scope["entrance"]
        return await self._call(lambda: work(self._sessions.admit(code, entrance)))

    async def _join(self, request: Request) -> Response:
        self._rates.count(request, guard.JOIN)
        device = await self._call(partial(self._sessions.register, request.scope["entrance"]))
        return JSONResponse({"device": device})

    async def _events(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        sessions, stream, code = self._sessions, Stream(), request.query_params.get("device", "")
        report = wire.read_report(request.query_params.get("report", "{}"))

        def listen(session: PageSession) -> None:
            others = len(sessions.streams.keys() - {code})
            if others >= guard.MOST_PHONES and not request.scope["entrance"].host:
                full = msg("At most {n} phones can follow a game.", n=guard.MOST_PHONES)
                raise Refusal(429, full)
            sessions.listen(session, report, stream)

        await self._ask(request, listen)

        async def events() -> AsyncIterator[str]:
            try:
                async for event in stream.events():
                    yield event
            finally:
                sessions.call(partial(sessions.unlisten, code, stream))

        return StreamingResponse(events(), media_type="text/event-stream")

    async def _report(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        report = wire.read_report(await _body(request, guard.ACTION.size))
        await self._ask(request, lambda session: session.report(report))
        return JSONResponse({})

    async def _command(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        sent = wire.read_request(await _body(request, guard.ACTION.size))

        def send(session: PageSession) -> bool:
            done = session.send(sent)
            session.publish()  # before the other phones' scenes are laid out
            return done

        return JSONResponse({"done": await self._ask(request, send)})

    async def _upload(self, request: Request) -> Response:
        """Takes a command with its file. A device that may not send it is not listened to."""
        self._rates.count(request, guard.UPLOAD)
        sent = wire.read_request(request.query_params.get("request", ""))
        if not isinstance(sent.command, WithFile):
            raise Malformed(wire.NOT_UNDERSTOOD)
        await self._ask(request, lambda session: session.device.role.require_rank(sent.command))
        data = await _body(request, sent.command.largest)
        done = await self._ask(request, lambda session: session.send(sent, data))
        return JSONResponse({"done": done})

    async def _frame(self, request: Request) -> Response:
        self._rates.count(request, guard.FRAME)
        data, stream = (
            await _body(request, guard.FRAME.size),
            request.query_params.get("stream", ""),
        )
        if await self._ask(request, lambda session: session.device.camera_user):
            photo = await run_in_threadpool(load_photo, data, guard.FRAME.pixels)
            seconds = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", request.query_params.get("taken", ""))
            taken = float(seconds[0]) if seconds else None
            await self._ask(request, lambda session: session.add_frame(stream, photo.pixels, taken))
        return JSONResponse({})

    async def _photo(self, request: Request) -> Response:
        self._rates.count(request, guard.DOWNLOAD)
        pixels = await self._ask(request, lambda session: session.photo(request.path_params["id"]))
        if pixels is None:
            return Response(status_code=404)
        return Response(await run_in_threadpool(_small_jpeg, pixels), media_type="image/jpeg")

    async def _file(self, request: Request) -> Response:
        self._rates.count(request, guard.DOWNLOAD)
        id = request.path_params["id"]
        if file := await self._ask(request, lambda session: session.take_file(id)):
            return Response(file.data, media_type="application/octet-stream")
        return Response(status_code=404)
