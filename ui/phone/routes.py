"""The web application. Every route lies under the secret token."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.adviser import Adviser
from companion.errors import GameError, Outdated
from companion.game import Source
from companion.messages import msg
from ui.phone import guard, snapshot
from ui.phone.guard import Refusal
from ui.phone.host import Host
from ui.phone.lens import Lens
from ui.view import advice as advice_view
from ui.view.palette import PALETTE
from vision.images import jpeg

T = TypeVar("T")
HEARTBEAT = 10.0  # seconds
FILES = {
    "": ("phone/page/index.html", "text/html"),
    "style.css": ("phone/page/style.css", "text/css"),
    "font.ttf": ("app/fonts/Play-Regular.ttf", "font/ttf"),
    "bold.ttf": ("app/fonts/Play-Bold.ttf", "font/ttf"),
    **{
        f"{name}.js": (f"phone/page/{name}.js", "text/javascript")
        for name in ("main", "link", "parts", "entry", "games", "setup")
    },
}


class Site:
    """Lives on the server's thread, and reaches the game only through `Host.call`."""

    def __init__(self, host: Host, lens: Lens) -> None:
        self.token, self.state = secrets.token_urlsafe(16), "{}"
        self.followers: set[asyncio.Event] = set()
        self._host, self._lens, self._meter, self._adviser = host, lens, guard.Meter(), Adviser()
        self._eyes, self._mind = (
            ThreadPoolExecutor(1, "phone-reader"),
            ThreadPoolExecutor(1, "phone-adviser"),
        )
        self._eyes.submit(lens.reader)
        gets = {
            "events": self._events,
            "state": self._state,
            "choices": self._choices,
            "picture": self._picture,
        }
        posts = {"photo": self._photo, "frame": self._frame, "advice": self._advice}
        posts |= {
            step.__name__: partial(self._ask, step) for step in (host.act, host.start, host.arrange)
        }
        self.app = Starlette(
            routes=[
                *(Route(f"/{{token}}/{n}", self._guarded(partial(self._file, n))) for n in FILES),
                *(Route(f"/{{token}}/{n}", self._guarded(get)) for n, get in gets.items()),
                *(
                    Route(f"/{{token}}/{n}", self._guarded(post), methods=["POST"])
                    for n, post in posts.items()
                ),
            ]
        )

    def show(self, state: str) -> None:
        """A slow phone misses states in between. It never queues them."""
        self.state = state
        for follower in self.followers:
            follower.set()

    def replace_token(self, token: str) -> None:
        self.token = token
        self.show(self.state)

    def close(self) -> None:
        self.replace_token(secrets.token_urlsafe(16))
        for pool in (self._eyes, self._mind):
            pool.shutdown(wait=False, cancel_futures=True)

    def _admits(self, request: Request) -> bool:
        return secrets.compare_digest(request.path_params["token"].encode(), self.token.encode())

    def _guarded(
        self, handle: Callable[[Request], Awaitable[Any]]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            status, language = 200, self._host.language
            try:
                if not self._admits(request):
                    raise Refusal(403, snapshot.WORDS["refused"])
                answer = await handle(request)
            except GameError as error:
                status = (
                    error.status
                    if isinstance(error, Refusal)
                    else 409
                    if isinstance(error, Outdated)
                    else 400
                )
                answer = {"error": error.message}
            except ClientDisconnect:
                status, answer = 400, None
            if not isinstance(answer, Response):
                answer = JSONResponse(snapshot.plain(answer or {}, language), status)
            answer.headers.update(guard.HEADERS)
            assert isinstance(answer, Response)
            return answer

        return endpoint

    async def _on_table(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._host.call(work))

    async def _json(self, request: Request) -> snapshot.Json:
        try:
            return dict(json.loads(await self._meter.body(request, guard.ACTION)))
        except (ValueError, TypeError, RecursionError):
            raise Refusal(400, msg("The request has no usable {name}.", name="JSON")) from None

    async def _file(self, name: str, _: Request) -> Response:
        path, kind = FILES[name]
        body = resources.files("ui").joinpath(path).read_bytes()
        if name == "style.css":
            body += (
                f":root{{{''.join(f'--{key}:{code};' for key, code in PALETTE.items())}}}".encode()
            )
        return Response(body, media_type=kind)

    async def _state(self, _: Request) -> Response:
        return Response(self.state, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        if len(self.followers) >= guard.MOST_PHONES:
            raise Refusal(429, msg("At most {n} phones can follow a game.", n=guard.MOST_PHONES))

        async def states() -> AsyncIterator[str]:
            self.followers.add(news := asyncio.Event())
            try:
                while self._admits(request):
                    news.clear()
                    yield f"retry: 1000\ndata: {self.state}\n\n"
                    try:
                        await asyncio.wait_for(news.wait(), HEARTBEAT)
                    except TimeoutError:
                        continue
            finally:
                self.followers.discard(news)

        return StreamingResponse(states(), media_type="text/event-stream")

    async def _choices(self, _: Request) -> snapshot.Json:
        return await self._on_table(self._host.choices)

    async def _ask(self, step: Callable[[snapshot.Json], T], request: Request) -> T:
        return await self._on_table(partial(step, await self._json(request)))

    async def _picture(self, request: Request) -> Response:
        draft = await self._on_table(lambda: self._host.desk.pictured if self._host.desk else None)
        slot, pixels = request.query_params.get("slot"), None
        if draft and slot is None:
            pixels = draft.drawn(900)
        elif draft and slot in [str(at) for at in range(len(draft.slots))]:
            pixels = draft.close_up(int(slot or 0))
        if pixels is None:
            return Response(status_code=404)
        return Response(jpeg(pixels, 82), media_type="image/jpeg")

    async def _photo(self, request: Request) -> None:
        data, version = (
            await self._meter.body(request, guard.PHOTO),
            request.query_params.get("version"),
        )
        kind, wanted = await self._on_table(
            lambda: (self._host.current(version).kind, self._host.current(version).wanted)
        )
        if not wanted:
            raise Refusal(409, msg("No roll is wanted just now."))
        reading, pixels = await asyncio.wrap_future(self._eyes.submit(self._lens.photo, data, kind))
        await self._on_table(
            lambda: self._host.current(version).read(reading, pixels, Source.PHOTO)
        )

    async def _frame(self, request: Request) -> None:
        data, phone = (
            await self._meter.body(request, guard.FRAME),
            request.query_params.get("phone", ""),
        )
        desk, kind = await self._on_table(
            lambda: (self._host.desk, self._host.desk and self._host.desk.kind)
        )
        if (
            desk
            and kind
            and (
                rest := await asyncio.wrap_future(
                    self._eyes.submit(self._lens.frame, data, kind, phone)
                )
            )
        ):
            await self._on_table(lambda: desk.see(rest))

    async def _advice(self, request: Request) -> snapshot.Json:
        version = (await self._json(request)).get("version")
        position = await self._on_table(lambda: self._host.current(version).table.position)
        if self._host.preferences.advice == "off":
            raise Refusal(403, msg("Advice is switched off at this table."))
        advice = await asyncio.wrap_future(self._mind.submit(self._adviser.advise, position, True))
        moves = [
            {"move": str(m.move), "label": advice_view.rated_name(advice, m), "why": m.why}
            for m in advice.moves
        ]
        return {"outlook": advice_view.outlook(position, advice), "moves": moves}
