"""Measures each player's mistakes in their latest games. Each game's review is stored for reuse."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.core.games import game_named
from companion.history.group import Who
from companion.history.played import Played
from companion.history.review import mistakes_by_name
from companion.storage.journal import Journal, JournalError
from companion.storage.renames import Renames
from companion.storage.table import Table, Unplayable

LATEST = 15  # games of each player
BRIEF, PATIENT = 1.0, 5.0  # seconds, after which no further game is reviewed


class Mistakes(NamedTuple):
    """The chance of winning lost per turn, by kind of game, player and game (the oldest first)."""

    series: dict[str, dict[Who, list[float]]]
    waiting: int  # games that are still to be reviewed


def over_time(
    journal: Journal, games: Sequence[Played], players: Sequence[Who], patient: bool
) -> Mistakes:
    """Returns these players' mistakes, reviewing the latest games first until time runs out.

    Unless `patient` is true, it skips games whose review may take seconds.
    """
    deadline, renames = time.monotonic() + (PATIENT if patient else BRIEF), Renames(journal)
    wanted = {who.key: who for who in players}
    found: dict[str, dict[Who, list[float | None]]] = {}
    waiting = 0
    for game in games:
        own = found.setdefault(game.listing.game, {})
        results = ((wanted.get(Who.of(result).key), result) for result in game.results)
        due = [(who, r) for who, r in results if who and len(own.get(who, ())) < LATEST]
        if not due:
            continue
        body = game.mistakes or (time.monotonic() < deadline and _review(journal, game, patient))
        waiting += not body
        costs = json.loads(body) if body else {}
        by_name = {
            renames.now(name, game.begun, game.listing.id).casefold(): cost
            for name, cost in costs.items()
        }
        for who, result in due:
            cost = costs.get(who.name) if who.computer else by_name.get(who.name.casefold())
            own.setdefault(who, []).append(cost and cost / max(1, result.turns))
    series = {
        kind: {
            who: known
            for who in players
            if (known := [cost for cost in own.get(who, [])[::-1] if cost is not None])
        }
        for kind, own in found.items()
    }
    return Mistakes({kind: own for kind, own in series.items() if own}, waiting)


def _review(journal: Journal, game: Played, patient: bool) -> str | None:
    adviser = game_named(game.listing.game).adviser()
    if adviser and adviser.refines and not patient:
        return None
    try:
        table = Table.resume(journal, game.listing.id)
    except Unplayable:
        return "{}"
    body = json.dumps(mistakes_by_name(adviser, table.steps) if adviser and table.steps else {})
    with suppress(JournalError):  # it is worked out again next time
        journal.store_mistakes(table.id, table.version, body)
    return body
