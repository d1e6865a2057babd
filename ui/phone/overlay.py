"""Serves the overlay for OBS. Its code opens this one page, which can only be read."""

import secrets
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from companion.core.messages import Message
from ui import fonts
from ui.control.online.table import OnlineTable
from ui.view.blocks import DrawnDie
from ui.view.drawing import dice
from ui.view.online.overlay import RollCard, card_of

PAGE = Path(__file__).with_name("overlay_page")
FILES = {
    "": (PAGE / "index.html", "text/html"),
    "overlay.js": (PAGE / "overlay.js", "text/javascript"),
    "overlay.css": (PAGE / "overlay.css", "text/css"),
    "Play-Bold.ttf": (Path(fonts.__file__).with_name("Play-Bold.ttf"), "font/ttf"),
}


def _drawn(die: DrawnDie) -> dict[str, Any]:
    """Returns a die as shapes on a square of 100, with its numeral's text, size and height."""
    figure = dice.die_figure(die.sides, die.value, die.tone, die.dimmed)
    size, middle = dice.NUMERALS.get(die.sides, dice.USUAL_NUMERAL)
    numbered = die.value is not None and die.sides != 6
    text = f"{die.value:0{1 + (die.sides == 100)}}" if numbered else ""
    return {"shapes": list(map(vars, figure.shapes)), "numeral": [text, size * 100, middle * 100]}


def _now(online: OnlineTable) -> dict[str, Any]:
    on_air, language = online.on_air, online.language()
    card = card_of(on_air) if on_air else RollCard()

    def words(say: Message | None) -> str:
        return say.render(language) if say else ""

    return {
        "number": on_air.rolls if on_air else 0,
        "caption": words(card.caption),
        "dice": list(map(_drawn, card.dice)),
        "result": words(card.result),
        "score": list(map(words, card.score)),
    }


def routes(online: OnlineTable) -> list[BaseRoute]:
    async def serve(request: Request) -> Response:
        code, name = online.overlay_code, request.path_params.get("name", "")
        if not code or not secrets.compare_digest(
            request.path_params["code"].encode(), code.encode()
        ):
            return Response(status_code=403)
        if name == "now":
            return JSONResponse(_now(online))
        if name not in FILES:
            return Response(status_code=404)
        return FileResponse(FILES[name][0], media_type=FILES[name][1])

    return [Route("/overlay/{code}/", serve), Route("/overlay/{code}/{name}", serve)]
