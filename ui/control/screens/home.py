"""The first screen. It lies behind all others, and keeps its device with the game on the table."""

from contextlib import suppress
from typing import Any

from companion.core.errors import GameError
from companion.core.messages import msg
from companion.storage.table import Table
from ui.commands import Command
from ui.commands.camera import ShowCameraSetup
from ui.commands.phones import ShowPhones, ShowRoles
from ui.commands.starting import OpenSavedGame, ShowTableGame
from ui.control.access.roles import HOST
from ui.control.devices.device import Device
from ui.control.devices.screen import Sheet
from ui.control.screens.base import Screen
from ui.control.screens.play.screen import PlayScreen
from ui.view.blocks import Blocks
from ui.view.history.storage import trouble_banner, trouble_dialog
from ui.view.home import GameToContinue, home
from ui.view.play.state import PlayState
from ui.view.screen import Notice, View
from ui.view.theme import Room


class HomeScreen(Screen):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        controller = self.controller
        self._on_table = controller.current
        self._told: Blocks = ()  # the trouble that this device has been told of
        self._warning: Notice | None = None  # that games are not being saved
        self.listen(controller.games_changed, self._follow_table)
        self.listen(controller.storage.changed, self._tell_trouble)
        for signal in (controller.storage.played, controller.storage.edited, device.camera.changed):
            self.listen(signal)
        if device.role == HOST and (controller.storage.trouble or controller.storage_notice):
            controller.clock.call_soon(self._tell_at_start)

    def view(self, room: Room) -> View:
        controller, trouble = self.controller, None
        if self.device.role == HOST:
            trouble = trouble_banner(controller.storage.trouble, controller.storage_notice)
        return home(room, self._offers, self._game_to_continue(), self._camera_ready(), trouble)

    def _offers(self, command: Command) -> bool:
        if isinstance(command, ShowPhones) and self.device.kind == "browser":
            return False
        if isinstance(command, ShowRoles) and self.device.kind != "phone":
            return False
        if isinstance(command, ShowCameraSetup):
            return self.device.role.runs_table
        return self.device.allows(command)

    def _camera_ready(self) -> bool:
        """Says whether the device's camera is on, or is the app's and has been set up."""
        own = self.controller.camera
        if self.device.kind != "app":
            return self.device.filming
        return own.live or own.source in own.cameras.file.value.trays

    def _game_to_continue(self) -> GameToContinue | None:
        """Returns the game on the table. If that is over, the table and the GM get an unfinished one."""
        current = self.controller.current
        if self.device.role.runs_table and not (current and current.table.position.awaiting):
            table = self._latest_in_progress()
            return GameToContinue(_state_of(table), OpenSavedGame(table.id)) if table else None
        return GameToContinue(_state_of(current.table), ShowTableGame()) if current else None

    def _latest_in_progress(self) -> Table | None:
        """Returns the unfinished game that was played last, other than a Hacker's or a damaged one."""
        controller, recent = self.controller, []
        with suppress(GameError):
            recent = controller.recent()
        for game in recent:
            seen = self.device.role == HOST or controller.is_public(game)
            if seen and not game.over:
                with suppress(GameError):
                    return Table.resume(controller.journal, game.id)
        return None

    def _tell_at_start(self) -> None:
        if self in self.device.screens and (notice := self.controller.storage_notice):
            self.device.notices.show(notice, lasting=True)
        self._tell_trouble()

    def _tell_trouble(self) -> None:
        """Tells the host of each new trouble once. Damage needs a decision, so it opens a sheet."""
        device, storage = self.device, self.controller.storage
        before, self._told = self._told, storage.trouble
        if self._told == before or device.role != HOST or self not in device.screens:
            return
        if not self._told:
            if device.notices.notice is self._warning:
                device.notices.dismiss()
        elif storage.not_saving:
            device.notices.show(storage.not_saving[0], "danger", lasting=True)
            self._warning = device.notices.notice
        elif not any(isinstance(one, _DamageSheet) for one in device.screens):
            device.open(_DamageSheet(lambda: trouble_dialog(storage.trouble), self, stays=False))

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


class _DamageSheet(Sheet):
    """The report of damage, for as long as there is one."""


def _state_of(table: Table) -> PlayState[Any]:
    return PlayState(table.position, table.steps)
