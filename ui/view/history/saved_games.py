"""The list of saved games."""

import time
from collections.abc import Callable
from itertools import islice

from companion.core.errors import GameError
from companion.core.messages import msg, verbatim
from companion.storage import automatic
from companion.storage.journal import Journal, Listing
from ui.commands.history import ShowPlayers, ShowSavedGames, ShowStatistics
from ui.commands.starting import OpenSavedGame
from ui.view.blocks import Button, Dialog, Grid, aside, blocks
from ui.view.play.presenter import presenter_of

PAGE = 10
CHANGED_REMATCH = msg("Rematch with changes")

Seen = Callable[[Listing], bool] | None
"""Says which saved games a screen may see. The GM's has None, and sees them all."""


def saved_game(journal: Journal, game: Listing) -> Button:
    """Returns a button that says who played and how it stands, and opens the game."""
    try:
        position = automatic.resume(journal, game.id).position
        who, state = presenter_of(position).headline(position)
    except GameError as error:
        who, state = error.message, verbatim(game.id)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    detail = msg("{state}, {when}", state=state, when=when)
    return Button(
        who, OpenSavedGame(game.id), detail, "action" if game.over else "gain", align="left"
    )


def saved_games(journal: Journal, page: int, seen: Seen = None) -> Dialog:
    if seen is None:
        found = journal.games(PAGE + 1, page * PAGE)
    else:
        found = list(islice(filter(seen, journal.games()), page * PAGE, (page + 1) * PAGE + 1))
    turns = blocks(
        Button(msg("Newer"), ShowSavedGames(page - 1)) if page else None,
        Button(msg("Older"), ShowSavedGames(page + 1)) if len(found) > PAGE else None,
    )
    rows = blocks(saved_game(journal, game) for game in found[:PAGE])
    pages = Grid(
        blocks(
            Button(msg("Statistics"), ShowStatistics(), tone="pink"),
            None if seen else Button(msg("Players"), ShowPlayers(), tone="pink"),
        ),
        105,
    )
    empty = aside(msg("No games yet."))
    return Dialog(msg("Saved games"), blocks(pages, rows or empty, Grid(turns)))
