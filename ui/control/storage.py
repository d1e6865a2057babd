"""Keeps the games safe while the app runs: retries, automatic backups, and damage."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar

from companion.errors import GameError, Outdated
from companion.journal import Journal
from companion.messages import Message, msg
from companion.storage import automatic
from companion.storage.database import Damaged
from companion.table import Table
from ui.commands import FillGaps, StorageCommand
from ui.control.clock import Clock, Timer
from ui.control.signal import Signal
from ui.control.worker import Attempt, Job, Worker
from ui.view import storage as view
from ui.view.blocks import Blocks, Dialog, Text

T = TypeVar("T")
RETRY = 3.0  # seconds between tries to save what could not be


class Storage:
    """Watches the journal and the tables that write to it. `trouble` is what screens show of that."""

    def __init__(
        self,
        journal: Journal,
        clock: Clock,
        worker: Worker,
        attempt: Attempt,
        open_tables: Callable[[], list[Table]],
    ) -> None:
        self.journal, self._clock, self._worker, self._attempt = journal, clock, worker, attempt
        self._open_tables = open_tables
        self.changed: Signal[[]] = Signal()
        self.notices: Signal[[Message]] = Signal()
        self.trouble: Blocks = ()
        self.problems: list[Message | None] = []  # the same in words alone, for a terminal
        self.unsaved: dict[str, Table] = {}  # kept, open or not, until they are saved
        self._retry: Timer | None = None
        self._backup: Job | None = None
        self._stopped = False
        journal.listeners.append(lambda: clock.call_soon(self._salvaged))
        self._look()

    def start(self) -> None:
        self._retry_later()
        self._back_up()

    def stop(self) -> None:
        self._stopped = True
        if self._retry:
            self._retry.cancel()
        self._save_all()

    def watch(self, table: Table, new: bool = False) -> Table:
        """Sees to it that a game is saved in the end, and backed up when it is over."""

        def changed() -> None:
            if table.unsaved:
                self.unsaved[table.id] = table
                self._retry_later()
            elif table.position.awaiting is None:
                self._back_up()

        if table.id not in self.unsaved:  # or it is being watched already
            table.listeners.append(changed)
        if table.unsaved or new:
            changed()
        return table

    def study(
        self,
        work: Callable[[Journal], T],
        done: Callable[[T], object],
        attempt: Attempt | None = None,
    ) -> Job:
        """Does work on the saved games in the background, on a connection of its own."""
        if (path := self.journal.path) is None:
            found = work(self.journal)
            return self._worker.submit(lambda: found, done, attempt)

        def run() -> T:
            with closing(Journal(path, background=True)) as journal:
                return work(journal)

        def salvage(ended: threading.Event) -> None:
            try:
                self._attempt(self.journal.salvage)
            finally:
                ended.set()

        def job() -> T:
            with suppress(Damaged):
                return run()
            self._clock.call_soon(partial(salvage, ended := threading.Event()))
            ended.wait()
            return run()

        return self._worker.submit(job, done, attempt)

    def catch_up(self) -> None:
        """Makes the open games and the journal agree, whichever of the two is ahead."""
        for table in self._open_tables():
            with suppress(Outdated):
                table.save()
        self._look()

    def send(self, command: StorageCommand) -> Dialog | None:
        """Ends the report of damage, after filling the gaps if that is asked for."""
        damage = self.journal.damage().values()
        games = automatic.fill_gaps(self.journal) if isinstance(command, FillGaps) else None
        automatic.dismiss(self.journal)
        self.catch_up()
        if games is None:
            return None
        lines = view.filled(games, damage, view.MOST_NAMED)
        return Dialog(msg("Fill the gaps"), tuple(map(Text, lines)))

    def _salvaged(self) -> None:
        if not self._stopped:
            self.catch_up()

    def _look(self) -> None:
        with suppress(GameError):
            damage = self.journal.damage().values()
            self.problems = [self.journal.notice, *(line for one in damage for line in one.lines())]
            self.trouble = view.trouble(self.journal.notice, damage, automatic.exist(self.journal))
        self.changed.emit()

    def _back_up(self) -> None:
        if self.journal.path and not self._stopped:
            if self._backup:
                self._backup.cancel()
            self._backup = self.study(automatic.back_up, self._backed_up)

    def _backed_up(self, problem: Message | None) -> None:
        if problem:
            self.notices.emit(problem)

    def _retry_later(self) -> None:
        if (self.unsaved or self.journal.notice) and not self._retry and not self._stopped:
            self._retry = self._clock.call_later(RETRY, self._try_again)

    def _try_again(self) -> None:
        self._retry, failing = None, bool(self.journal.notice)
        self._save_all()
        self._retry_later()
        if failing and not self.journal.notice:
            self._look()
            self.notices.emit(msg("Games are being saved again."))

    def _save_all(self) -> None:
        self.journal.reopen()
        if self.unsaved and self.journal.writable():
            for table in list(self.unsaved.values()):
                with suppress(Outdated):
                    table.save()
                if not table.unsaved:
                    del self.unsaved[table.id]
                    self.changed.emit()
