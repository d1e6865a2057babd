"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.metrics import dp

from companion.core.messages import msg
from companion.storage.table import Table
from ui.app import theme
from ui.app.learning import learning_painter
from ui.app.refusals import attempt
from ui.app.screens.base import Screen
from ui.app.screens.camera import CameraScreen
from ui.app.screens.history import HistoryScreen, open_record
from ui.app.screens.new_game import NewGameScreen
from ui.app.screens.phone import PhoneScreen
from ui.app.screens.runs import RunsScreen
from ui.app.screens.settings import SettingsScreen
from ui.app.screens.setup import SetupScreen
from ui.app.screens.systems import SystemsScreen
from ui.app.sheets import menu
from ui.app.shell import Shell
from ui.app.widgets import NeonButton, fill, load_layout
from ui.control.cameras.demo import games_with_demos
from ui.view.learning import learning_buttons
from ui.view.play.presenter import all_presenters, presenter_of

SCREENS: dict[str, Callable[[Shell], Screen]] = {
    "in-security": NewGameScreen,
    "intrusion": SystemsScreen,
    "runs": RunsScreen,
    "history": HistoryScreen,
    "camera": CameraScreen,
    "phone": PhoneScreen,
    "settings": SettingsScreen,
}
"""A game that is not here is set up by its form."""


class HomeScreen(Screen):
    gives_way = True

    def enter(self) -> None:
        buttons = (
            NeonButton(
                say=presenter.name,
                detail=presenter.blurb,
                tone=theme.TONES[presenter.tone],
                solid=True,
                least=dp(84),
                action=partial(self.go, id),
            )
            for id, presenter in all_presenters().items()
        )
        fill(self.ids.games, buttons)
        fill(self.ids.learning, learning_painter(self.shell).draw([learning_buttons()]))
        fill(self.ids.resume, [])
        attempt(self._offer_latest)

    def _offer_latest(self) -> None:
        controller = self.shell.controller
        if id := controller.latest_in_progress():
            position = Table.resume(controller.journal, id).position
            who, _ = presenter_of(position).headline(position)
            resume = partial(self._resume, id)
            button = NeonButton(
                say=msg("Continue"), detail=who, tone=theme.GREEN, solid=True, action=resume
            )
            fill(self.ids.resume, [button])

    def _resume(self, id: str) -> None:
        self.shell.play(self.shell.controller.open(id))

    def go(self, name: str) -> None:
        self.shell.push(SCREENS.get(name, partial(SetupScreen, game=name))(self.shell))

    def demo(self) -> None:
        def play(game: str) -> None:
            self.shell.play(self.shell.controller.demo(game))

        demos = [(all_presenters()[id].name, partial(play, id)) for id in games_with_demos()]
        menu(msg("Try a demo"), demos)

    def dropped(self, path: Path) -> None:
        open_record(self.shell, path)


load_layout(__file__)
