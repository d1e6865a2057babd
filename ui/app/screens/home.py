"""The first screen."""

from functools import partial
from pathlib import Path

from companion.in_security.rules import InSecurity
from companion.intrusion.rules import Intrusion
from companion.messages import msg
from companion.table import Table
from ui.app import theme
from ui.app.screens.base import Screen
from ui.app.screens.camera import CameraScreen
from ui.app.screens.history import HistoryScreen, open_record
from ui.app.screens.new_game import NewGameScreen
from ui.app.screens.phone import PhoneScreen
from ui.app.screens.settings import SettingsScreen
from ui.app.screens.systems import SystemsScreen
from ui.app.sheets import menu
from ui.app.widgets import NeonButton, fill, load_layout, the_app
from ui.view import games

SCREENS = {
    "in-security": NewGameScreen,
    "intrusion": SystemsScreen,
    "history": HistoryScreen,
    "camera": CameraScreen,
    "phone": PhoneScreen,
    "settings": SettingsScreen,
}


class HomeScreen(Screen):
    def enter(self) -> None:
        fill(self.ids.resume, [])
        the_app().attempt(self._offer_latest)

    def _offer_latest(self) -> None:
        app = the_app()
        for game in app.journal.games(limit=1):
            if not game.over:
                who, _ = games.headline(Table.resume(app.journal, game.id).position)
                resume = partial(app.resume, game.id)
                button = NeonButton(
                    say=msg("Continue"), detail=who, tone=theme.GREEN, solid=True, action=resume
                )
                fill(self.ids.resume, [button])

    def go(self, name: str) -> None:
        the_app().push(SCREENS[name]())

    def demo(self) -> None:
        titles = {InSecurity.GAME: msg("In Security"), Intrusion.GAME: msg("Intrusion")}
        menu(
            msg("Try a demo"),
            [(say, partial(the_app().demo, game)) for game, say in titles.items()],
        )

    def dropped(self, path: Path) -> None:
        open_record(path)


load_layout(__file__)
