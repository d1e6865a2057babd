"""The screen from which a game is learnt."""

from ui.commands.starting import ShowLearning
from ui.control.cameras import demo
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.view.learning import learning_view
from ui.view.screen import View
from ui.view.theme import Room


@handles(ShowLearning)
class LearningScreen(Screen):
    def __init__(self, device: Device, _: ShowLearning) -> None:
        super().__init__(device)
        games = [] if device.kind == "browser" else demo.games_with_demos()  # it plays no video
        self._demos = {id: not demo.film_of(id).exists() for id in games}

    def view(self, room: Room) -> View:
        return learning_view(room, self._demos)
