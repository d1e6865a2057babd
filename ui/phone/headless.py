"""A table with no window, for `serve`. Whoever calls `run_for` owns the game."""

import queue
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.errors import GameError
from companion.game import Position
from companion.intrusion.library import Library
from companion.journal import Journal
from companion.table import Table
from ui import language
from ui.phone.host import Host
from ui.settings import JOURNAL, Settings
from ui.view.desk import Desk


class Headless:
    """It reopens the game in progress, as the app does."""

    def __init__(self, folder: Path) -> None:
        self.journal = Journal(folder / JOURNAL)
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self.host, preferences = (
            Host(self._jobs.put, Library(self.journal), self.begin),
            Settings(folder).now,
        )
        self.host.configure(language.load(preferences.language), preferences)
        with suppress(GameError):
            for game in self.journal.games(limit=1):
                if not game.over:
                    self._seat(Table.resume(self.journal, game.id))

    def begin(self, start: Position) -> None:
        self._seat(Table.begin(self.journal, start))

    def _seat(self, table: Table) -> None:
        owned = self.host.desk.owned if self.host.desk else self.host.preferences.d10_owned
        self.host.attach(Desk(table, owned))

    def run_for(self, seconds: float) -> None:
        """Does the next thing that a phone asks, waiting at most this long for one."""
        with suppress(queue.Empty):
            self._jobs.get(timeout=seconds)()
