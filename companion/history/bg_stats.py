"""The link that logs a finished game in the BG Stats app. Building it sends nothing anywhere."""

import json
import time
from typing import Any
from urllib.parse import quote

from companion.core.errors import Illegal
from companion.core.games import game_named, game_of
from companion.core.messages import msg
from companion.core.seating import people
from companion.history.played import Played, Standing, played
from companion.storage.renames import Renames
from companion.storage.table import Table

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


def link_for(table: Table) -> str:
    """Returns the link of a saved game, with its players as they are called now. Raises Illegal."""
    finished = [game for game in played(table.journal, id=table.id) if game.results]
    if not finished:
        raise Illegal(msg("Only a finished game can be logged."))
    game, first = finished[0], game_of(table.start).seat(table.start)
    starter = next(one.name for one in people(table.start, table.steps) if one.seats[0] == first)
    if not any(result.name == starter for result in game.results):
        starter = Renames(table.journal).now(starter, game.begun, table.id)
    return link(game, starter)
