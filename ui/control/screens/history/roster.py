"""The Players tab, and the changes to the roster."""

from companion.history.played import Played, played
from companion.history.roster import Roster
from ui.commands.history import (
    AddPlayer,
    RemovePlayer,
    RenamePlayer,
    RosterCommand,
    ShowPlayers,
    UndoRename,
)
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.devices.screen import OpenScreen
from ui.control.screens.history.tabs import HistoryTab
from ui.view.blocks import Dialog
from ui.view.history.roster import confirm_merge, players
from ui.view.screen import View
from ui.view.theme import Room


class PlayersTab(HistoryTab):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._roster: Roster | None = None
        self.listen(self.controller.storage.edited, self._read)
        self.listen(self.controller.games_changed, self._read)
        self._read()

    def view(self, room: Room) -> View:
        return players(room, self._roster)

    def _read(self) -> None:
        self.controller.storage.study(played, self._show, self.device.attempt)

    def _show(self, games: list[Played]) -> None:
        self._roster = Roster(self.controller.journal, games)
        self.refresh()


@handles(ShowPlayers)
def show_players(device: Device, _: ShowPlayers) -> OpenScreen | None:
    return PlayersTab(device).opened()


@handles(RosterCommand)
def change_roster(device: Device, command: RosterCommand) -> Dialog | None:
    """Changes the roster. Before it merges two players, it returns the question whether to."""
    journal = device.controller.journal
    roster = Roster(journal, played(journal))
    match command:
        case AddPlayer(name):
            roster.add(name)
        case RemovePlayer(name):
            roster.remove(name)
        case UndoRename(key):
            roster.renames.take_back(key)
        case RenamePlayer(old, name, merge):
            roster.check_rename(old, name)
            if (other := roster.other_called(name, old)) and not merge:
                return confirm_merge(roster[old], other)
            if name != old:
                roster.rename(old, name)
    device.controller.storage.edited.emit()
    return None
