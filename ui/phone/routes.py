"""The web application. Every route lies under a secret token."""

import asyncio
import html
import mimetypes
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from calibration.card.layout import Paper
from companion.core.errors import GameError, Outdated
from companion.core.messages import msg
from ui import language
from ui.control.cameras.reading import load_photo
from ui.control.controller import problem_of
from ui.phone import guard, wire
from ui.phone.guard import Refusal
from ui.phone.sessions import Sessions
from ui.phone.stream import Stream
from ui.phone.words import WORDS
from ui.view.camera.card import FONTS, card_bytes
from ui.view.palette import PALETTE
from vision.crops import Pixels
from vision.images import jpeg

T = TypeVar("T")
PAGE = Path(__file__).with_name("page")
REFUSAL_PAGE = """<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dice Companion</title><h1>Dice Companion</h1><p>{}</p>"""

# Windows' registry may call these plain text, which a browser then refuses.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _device(request: Request) -> str:
    return request.query_params.get("device", "")


def _chosen_language(request: Request) -> str:
    """Returns the language that the device has picked, or an empty string."""
    return request.query_params.get("language", "")


def _picture(pixels: Pixels | None) -> Response:
    if pixels is None:
        return Response(status_code=404)
    return Response(jpeg(pixels, 82), media_type="image/jpeg")


class Site:
    """Lives on the server's thread, and reaches the games only through `Sessions.call`."""

    def __init__(self, sessions: Sessions) -> None:
        self.streams: set[Stream] = set()
        self._sessions, self._rates, self._stopping = sessions, guard.RateLimiter(), False
        routes = [
            Route("/events", self._events),
            Route("/join", self._join, methods=["POST"], max_body_size=guard.JOIN.size),
            Route("/review", self._review),
            Route("/state", self._state),
            Route("/record", self._record),
            Route(
                "/form/{game}", self._form, methods=["GET", "POST"], max_body_size=guard.ACTION.size
            ),
            Route("/form/{game}/page.pdf", self._printed),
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
        token = Middleware(guard.RequireToken, tokens=sessions.tokens)
        self.app = Starlette(
            routes=[Mount("/{token}", routes=routes, middleware=[token])],
            middleware=[Middleware(guard.SecurityHeaders)],
            exception_handlers={
                GameError: self._refused,
                OSError: self._refused,
                ClientDisconnect: lambda *_: Response(),
            },
        )

    def stop(self) -> None:
        self._stopping = True
        for stream in self.streams:
            stream.end()

    def _language(self, request: Request) -> str:
        return language.code(
            _chosen_language(request) or self._sessions.controller.settings.now.language
        )

    def _json(self, request: Request, value: Any, status: int = 200) -> Response:
        return JSONResponse(wire.plain(value, language.load(self._language(request))), status)

    async def _refused(self, request: Request, error: Exception) -> Response:
        """Answers with the reason: as a page if a browser has come to look, and else as JSON."""
        assert isinstance(error, GameError | OSError)
        status = getattr(error, "status", 409 if isinstance(error, Outdated) else 400)
        if "text/html" in request.headers.get("accept", ""):
            reason = problem_of(error).render(language.load(self._language(request)))
            return HTMLResponse(REFUSAL_PAGE.format(html.escape(reason)), status)
        return self._json(request, {"error": problem_of(error)}, status)

    async def _call(self, work: Callable[[], T]) -> T:
        if self._stopping:
            raise Refusal(503, WORDS["offline"])
        return await asyncio.wrap_future(self._sessions.call(work))

    async def _ask(self, work: Callable[..., T], request: Request, *args: Any) -> T:
        """Calls one of the Sessions' methods for the device that has sent the request."""

        def admitted() -> T:
            self._sessions.admit(_device(request), request.scope["entrance"])
            return work(_device(request), *args)

        return await self._call(admitted)

    async def _join(self, request: Request) -> Response:
        self._rates.count(request, guard.JOIN)
        device = await self._call(partial(self._sessions.register, request.scope["entrance"]))
        return JSONResponse({"device": device})

    async def _record(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        text = await self._ask(lambda code: self._sessions.viewer(code).record(), request)
        return JSONResponse({"record": text})

    async def _state(self, request: Request) -> Response:
        state = await self._ask(lambda code: self._sessions[code].state(), request)
        return Response(state, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        if len(self.streams) >= guard.MOST_PHONES and not request.scope["entrance"].host:
            raise Refusal(429, msg("At most {n} phones can follow a game.", n=guard.MOST_PHONES))
        stream = Stream()
        await self._ask(self._sessions.listen, request, _chosen_language(request), stream)

        async def events() -> AsyncIterator[str]:
            self.streams.add(stream)
            try:
                async for event in stream.events():
                    yield event
            finally:
                self.streams.discard(stream)
                self._sessions.call(partial(self._sessions.unlisten, _device(request), stream))

        return StreamingResponse(events(), media_type="text/event-stream")

    async def _form(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        game, answers = request.path_params["game"], wire.read_answers(await request.body())
        return self._json(request, await self._ask(self._sessions.form, request, game, answers))

    async def _printed(self, request: Request) -> Response:
        self._rates.count(request, guard.PHOTO)
        setup = await self._ask(self._sessions.setup, request, request.path_params["game"])
        answers, language = dict(setup.answers), self._language(request)
        pdf = await run_in_threadpool(setup.presenter.printed, answers, language)
        return Response(pdf, media_type="application/pdf")

    async def _review(self, request: Request) -> Response:
        self._rates.count(request, guard.PHOTO)
        review = await asyncio.wrap_future(await self._ask(self._sessions.review, request))
        return self._json(request, {"review": review})

    async def _table_picture(self, request: Request) -> Response:
        view = await self._ask(lambda code: self._sessions.viewer(code).view, request)
        return _picture(view.picture.cropped(900) if view and view.picture else None)

    async def _close_up(self, request: Request) -> Response:
        slot = request.path_params["slot"]
        return _picture(
            await self._ask(lambda code: self._sessions.viewer(code).close_up(slot), request)
        )

    async def _card(self, request: Request) -> Response:
        await self._ask(self._sessions.viewer, request)
        self._rates.count(request, guard.PHOTO)
        pdf = await run_in_threadpool(card_bytes, ".pdf", Paper.A4, self._language(request))
        return Response(pdf, media_type="application/pdf")

    async def _palette(self, _: Request) -> Response:
        colours = "".join(f"--{name}:{code};" for name, code in PALETTE.items())
        return Response(f":root{{{colours}}}", media_type="text/css")

    async def _command(self, request: Request) -> Response:
        self._rates.count(request, guard.ACTION)
        sent = wire.read_request(await request.body())
        answer = await self._ask(self._sessions.send, request, sent)
        dialog = await asyncio.wrap_future(answer) if isinstance(answer, Future) else answer
        return self._json(request, {"dialog": dialog})

    async def _photo(self, request: Request) -> Response:
        self._rates.count(request, guard.PHOTO)
        data, stamp = await request.body(), wire.read_stamp(request.query_params.get("stamp", ""))
        await asyncio.wrap_future(await self._ask(self._sessions.read_photo, request, data, stamp))
        return JSONResponse({})

    async def _frame(self, request: Request) -> Response:
        self._rates.count(request, guard.FRAME)
        data, query = await request.body(), request.query_params
        await self._ask(self._sessions.camera_viewer, request)
        setup = wire.read_area(query.get("area", "0,0,1,1"))
        photo = await run_in_threadpool(load_photo, data, guard.FRAME.pixels)
        await self._ask(
            self._sessions.add_frame, request, query.get("stream", ""), setup, photo.pixels
        )
        return JSONResponse({})
