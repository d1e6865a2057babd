"""The first screen."""

from companion.core.messages import msg
from companion.storage.table import Table
from ui.commands.gm import ShowRuns
from ui.commands.history import ShowSavedGames
from ui.commands.phones import ShowPhones
from ui.commands.settings import ShowSettings
from ui.commands.starting import OpenSavedGame, ShowLearning, ShowSetup, ShowTableGame
from ui.view.blocks import Button, Grid, blocks
from ui.view.play.presenter import all_presenters, presenter_of
from ui.view.screen import View, page
from ui.view.theme import Room


def home(room: Room, table: Table | None, on_table: bool) -> View:
    resume = table and Button(
        msg("Continue"),
        ShowTableGame() if on_table else OpenSavedGame(table.id),
        presenter_of(table.position).headline(table.position)[0],
        solid=True,
    )
    games = (Button(one.name, ShowSetup(id), one.blurb) for id, one in all_presenters().items())
    rest = (
        Button(msg("Learn"), ShowLearning()),
        Button(msg("GM"), ShowRuns()),
        Button(msg("History"), ShowSavedGames()),
        Button(msg("Phones"), ShowPhones()),
        Button(msg("Settings"), ShowSettings()),
    )
    return page(msg("Dice Companion"), blocks(resume, games, Grid(rest, 100)), room)
