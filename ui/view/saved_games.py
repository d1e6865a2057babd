"""The list of saved games."""

import time

from companion.errors import GameError
from companion.journal import Journal, Listing
from companion.messages import msg
from companion.table import Table
from ui.commands import OpenSavedGame, ShowPlayers, ShowSavedGames, ShowStatistics
from ui.view.blocks import Button, Dialog, Grid, aside, blocks
from ui.view.presenter import presenter_of

PAGE = 10
CHANGED_REMATCH = msg("Rematch with changes")


def saved_game(journal: Journal, game: Listing) -> Button:
    """Returns a button that says who played and how it stands, and opens the game."""
    try:
        position = Table.resume(journal, game.id).position
        who, state = presenter_of(position).headline(position)
    except GameError as error:
        who, state = msg("This saved game is damaged."), error.message
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    detail = msg("{state}, {when}", state=state, when=when)
    return Button(
        who, OpenSavedGame(game.id), detail, "cyan" if game.over else "green", align="left"
    )


def saved_games(journal: Journal, page: int) -> Dialog:
    found = journal.games(PAGE + 1, page * PAGE)
    turns = blocks(
        Button(msg("Newer"), ShowSavedGames(page - 1)) if page else None,
        Button(msg("Older"), ShowSavedGames(page + 1)) if len(found) > PAGE else None,
    )
    rows = blocks(saved_game(journal, game) for game in found[:PAGE])
    pages = Grid(
        (
            Button(msg("Statistics"), ShowStatistics(), tone="pink"),
            Button(msg("Players"), ShowPlayers(), tone="pink"),
        ),
        105,
    )
    empty = aside(msg("No games yet."))
    return Dialog(msg("Saved games"), blocks(pages, rows or empty, Grid(turns)))
