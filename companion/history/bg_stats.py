"""The link that logs a finished game in the BG Stats app. Building it sends nothing anywhere."""

import json
import time
from typing import Any
from urllib.parse import quote

from companion.core.games import game_named
from companion.history.played import Played, Standing

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
SUCCESS = "cracked"  # the outcome that is a win for players who have no share of one


def _player(result: Standing, game: Played, starter: str | None) -> dict[str, Any]:
    player: dict[str, Any] = {
        "name": f"{result.name} (computer)" if result.computer else result.name,
        "sourcePlayerId": f"{'cpu,' * result.computer}{result.name.casefold()}",
        "startPlayer": result.name == starter,
        "winner": bool(result.share) or result.outcome == SUCCESS,
    }
    if result.secrets is not None:
        standing = (result.share or 0, result.secrets)
        ahead = sum((r.share or 0, r.secrets or 0) > standing for r in game.results)
        player |= {"score": result.secrets, "rank": 1 if result.share else ahead + 1}
    return player


def link(game: Played, starter: str | None) -> str:
    """Returns the link. BG Stats on Android wants every true-or-false field, even if it is false."""
    play = {
        "sourceName": "Dice Companion",
        "sourcePlayId": game.listing.id,
        "playDate": time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(game.listing.updated)),
        **({"durationMin": max(1, round(game.seconds / 60))} if game.seconds else {}),
        **({"board": system} if (system := game.results[0].system) else {}),
        "game": {
            "name": game_named(game.listing.game).notation.TITLE,
            "sourceGameId": game.listing.game,
            "highestWins": True,
            "noPoints": game.results[0].secrets is None,
        },
        "players": [_player(result, game, starter) for result in game.results],
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=":,")
