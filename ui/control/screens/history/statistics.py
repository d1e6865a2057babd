"""The Statistics tab. Its figures are counted in the background, and again when a game ends."""

from dataclasses import replace

from companion.core.games import game_named
from companion.history.group import Who
from companion.history.overview import Overview, overview
from companion.storage.journal import Journal
from companion.storage.table import Table
from ui.commands.history import ShowStatistics
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.devices.screen import OpenScreen
from ui.control.scheduling.clock import Call
from ui.control.screens.history.tabs import HistoryTab, games_among, visible_ids
from ui.view.history.statistics_page import statistics
from ui.view.screen import View
from ui.view.theme import Room


class StatisticsTab(HistoryTab):
    commands = ShowStatistics

    def __init__(self, device: Device, asked: ShowStatistics) -> None:
        super().__init__(device)
        self._found: Overview | None = None
        self._counting = self._stale = False
        self.carry_out(asked)
        self.listen(self.controller.storage.played, self._played)
        self.listen(self.controller.storage.edited, self._count)

    def close(self) -> None:
        self._stale = False
        super().close()

    def view(self, room: Room) -> View:
        return statistics(room, self._asked, self._found, self._counting)

    def carry_out(self, command: ShowStatistics) -> None:
        if command.game:
            game_named(command.game)  # refuses one that it does not know
        self._asked, self.opened_by = command, None  # so that the first filters can be chosen again
        self._count()

    def _played(self, table: Table) -> None:
        if not table.position.awaiting:
            self._count()

    def _count(self) -> None:
        """Counts the figures again. If a count is under way, the new one follows it."""
        self._stale = self._counting
        if self._counting:
            return
        asked, ids = self._asked, visible_ids(self.device)
        who = Who(asked.player, asked.computer) if asked.player else None

        def work(journal: Journal) -> Overview:
            return overview(journal, games_among(journal, ids), asked.game, who, asked.patient)

        self._asked, self._counting = replace(asked, patient=False), True
        self.controller.storage.study(work, self._keep, self._ended)

    def _keep(self, found: Overview) -> None:
        self._found = found

    def _ended(self, ending: Call) -> None:
        self._counting = False
        self.device.attempt(ending)
        if self._stale:
            self._count()
        self.refresh()


@handles(ShowStatistics)
def show_statistics(device: Device, command: ShowStatistics) -> OpenScreen | None:
    return StatisticsTab(device, command).opened()
