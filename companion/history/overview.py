"""Gathers all the figures of the Statistics screen from the saved games."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.games import game_of
from companion.history import group, mistakes
from companion.history.group import Length, Rivalry, Who
from companion.history.mistakes import Mistakes
from companion.history.played import Career, Played, Statistics
from companion.storage.journal import Journal
from companion.storage.table import Table, Unplayable

CHARTED = 6  # players, at most


class Overview(NamedTuple):
    everyone: list[Who]  # these three are of all games, and the rest of those that were asked for
    kinds: set[str]
    damaged: int
    player: Who | None
    totals: Statistics
    tonight: Statistics
    games_tonight: int
    rivalries: list[Rivalry]  # in which one of the two has won a game
    lengths: dict[str, Length]
    mistakes: Mistakes
    latest_scores: dict[Who, tuple[int, ...]]  # through each player's latest game


def overview(
    journal: Journal, every: Sequence[Played], kind: str, who: Who | None, patient: bool
) -> Overview:
    """Returns the figures of those games that are of this kind, and that `who` played.

    An empty kind or None matches all. With `patient` it takes some seconds to look for mistakes.
    """
    games = group.filtered(every, kind, who)
    evening = {game.listing.id for game in group.tonight(every, time.time())}
    tonight = [game for game in games if game.results and game.listing.id in evening]
    totals, regulars = Statistics(games), group.regulars(games)
    charted = [one for one in regulars if (one.key == who.key if who else not one.computer)]
    charted = charted[:CHARTED]
    careers = (totals.players[one.key] for one in charted if one.key in totals.players)
    return Overview(
        group.regulars(every),
        {game.listing.game for game in every},
        sum(not game.dice for game in every),
        who,
        totals,
        Statistics(tonight),
        len(tonight),
        [pair for pair in group.head_to_head(games, who) if pair.wins or pair.losses],
        group.lengths(games),
        mistakes.over_time(journal, games, charted, patient),
        _latest_scores(journal, careers),
    )


def _latest_scores(journal: Journal, careers: Iterable[Career]) -> dict[Who, tuple[int, ...]]:
    scores = {}
    for career in careers:
        who = Who(career.name, career.computer)
        try:
            table = Table.resume(journal, career.latest.listing.id)
        except Unplayable:
            continue
        results = game_of(table.start).results(table.steps, table.position)
        for standing, result in zip(career.latest.results, results, strict=True):
            if Who.of(standing).key == who.key and result.scores:
                scores[who] = result.scores
    return scores
