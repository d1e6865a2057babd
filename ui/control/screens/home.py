"""The first screen. It lies behind all others, and keeps its device with the game on the table."""

from companion.core.messages import msg
from companion.storage.table import Table
from ui.control.devices.device import Device
from ui.control.screens.base import Screen
from ui.control.screens.play.screen import PlayScreen
from ui.view import home
from ui.view.screen import View
from ui.view.theme import Room


class HomeScreen(Screen):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._on_table = self.controller.current
        self.listen(self.controller.games_changed, self._follow_table)
        self.listen(self.controller.storage.changed)

    def view(self, room: Room) -> View:
        game = self.controller.current
        return home.home(room, game.table if game else self._latest(), game is not None)

    def _latest(self) -> Table | None:
        id = self.controller.latest_in_progress() if self.device.role.runs_table else None
        return Table.resume(self.controller.journal, id) if id else None

    def _follow_table(self) -> None:
        """Turns to a new game on the table, without disturbing whatever else the device is doing."""
        device, before, now = self.device, self._on_table, self.controller.current
        self._on_table = now
        shown = {one.game: one for one in device.screens if isinstance(one, PlayScreen)}
        if now and now is not before and now not in shown:
            if before in shown:
                device.swap(shown[before], PlayScreen(device, now))
            elif device.screens == [self]:
                device.open(PlayScreen(device, now))
            else:
                device.notices.show(msg("Another game is now on the table."), "action")
        self.refresh()
