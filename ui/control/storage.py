"""Keeps the games safe while the app runs: retries, automatic backups, and damage."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from calibration.store import Stored
from companion.core.errors import GameError, Outdated, unwritable
from companion.core.messages import Message, msg
from companion.core.text import quoted
from companion.storage import automatic
from companion.storage.garbled import NAMED_KINDS
from companion.storage.journal import Journal
from companion.storage.journal.damage import Damage
from companion.storage.table import Table
from ui.control.scheduling.clock import Call, Clock, Timer
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.study import Study
from ui.control.scheduling.worker import Attempt, Worker, WorkerJob
from ui.view.blocks import Blocks
from ui.view.history import storage as view

T = TypeVar("T")
RETRY = 3.0  # seconds between tries to save what could not be


class Loss(NamedTuple):
    """Something that is only in memory, and would end with the program."""

    what: Message
    text: str = ""  # a record or a stat block, from which it can be had again


def report_of(losses: list[Loss]) -> str:
    """Returns each loss with its text, as the last copy that there will be."""
    advice = msg("To keep a game, save its lines as a text file, and import that.")
    return "\n".join([*(f"# {what}\n{text}" for what, text in losses), f"# {advice}"])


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
        self.played: Signal[[Table]] = Signal()  # a game has begun or moved on
        self.edited: Signal[[]] = Signal()  # by a deletion, a restore, a rename or in the library
        self.trouble: Blocks = ()
        self.problems: list[Message] = []  # the same in words alone, for a terminal
        self.not_saving: list[Message] = []  # why the journal or a small file cannot be written
        self.cautions: list[Message] = []  # about where the games are kept, such as a browser
        self.unsaved: dict[str, Table] = {}  # kept, open or not, until they are saved
        self._owed: dict[str, tuple[Call, Loss]] = {}  # other writes that failed, by their key
        self._retry: Timer | None = None
        self._backup: WorkerJob | None = None
        self._stopped = False
        self._damage: dict[str, Damage] = {}  # the reports that `trouble` shows
        self._files: list[Stored[Any]] = []
        journal.listeners.append(lambda: clock.call_soon(self._salvaged))
        journal.on_shelving = self._shelved
        self._look()

    def start(self) -> None:
        self._retry_later()
        self._back_up()

    def stop(self) -> list[Loss]:
        """Tries once more to save and to back up. Returns what is still not saved."""
        if self._stopped:
            return []
        self._stopped = True
        if self._retry:
            self._retry.cancel()
        self._save_all()
        with suppress(GameError):
            automatic.back_up(self.journal)
        return self.losses()

    def losses(self) -> list[Loss]:
        """Returns what would be lost if the program ended now."""
        tables, systems = [table for table in self.unsaved.values() if table.unsaved], []
        if self.journal.notice:  # it is in memory
            tables += [Table.resume(self.journal, game.id) for game in self.journal.games()]
            systems = [item for kind in NAMED_KINDS for item in self.journal.shelf(kind).items()]
        return [
            *(Loss(view.lost_game(table), table.record()) for table in tables),
            *(Loss(msg("{name} is not saved.", name=quoted(name)), body) for name, body in systems),
            *(loss for _, loss in self._owed.values()),
            *map(Loss, self._file_problems()),
        ]

    def save_in_the_end(self, key: str, save: Call, loss: Loss) -> None:
        """Calls `save`. If that raises, it is retried until it works or another has its key."""
        self._owed[key] = save, loss
        try:
            save()
            del self._owed[key]
        finally:
            self._retry_later()

    def watch_file(self, file: Stored[Any]) -> None:
        """Sees to it that a small file is saved in the end, and that the GM is told until then."""
        self._files.append(file)
        file.on_failure = partial(self._clock.call_soon, self._file_failed)

    def watch(self, table: Table, new: bool = False) -> Table:
        """Sees to it that a game is saved in the end, and backed up when it is over."""

        def changed() -> None:
            if table.unsaved:
                if self.unsaved.get(table.id) is not table:
                    self.unsaved[table.id] = table
                    self._clock.call_soon(self._look)
                self._retry_later()
            elif table.position.awaiting is None:
                self._back_up()
            self.played.emit(table)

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
    ) -> WorkerJob:
        """Does work on the saved games in the background, on a connection of its own."""
        if (path := self.journal.path) is None:
            found = work(self.journal)
            return self._worker.submit(lambda: found, done, attempt)

        salvage = partial(self._attempt, self.journal.salvage)
        return self._worker.submit(Study(path, work, self._clock, salvage), done, attempt)

    def catch_up(self) -> None:
        """Makes the open games and the journal agree, whichever of the two is ahead."""
        for table in self._open_tables():
            with suppress(Outdated):
                table.save()
        self._look()
        self.edited.emit()

    def fill_gaps(self) -> list[Message]:
        """Brings back what damage has taken, and ends its report. Says what could be done."""
        before = self.journal.damage().values()
        games = automatic.fill_gaps(self.journal)
        lines = view.filled(games, before, self.journal.damage().values(), view.MOST_NAMED)
        self.dismiss_damage()
        return lines

    def dismiss_damage(self) -> None:
        automatic.dismiss(self.journal)
        self.catch_up()

    def _salvaged(self) -> None:
        if not self._stopped:
            self.catch_up()

    def _shelved(self, kind: str) -> None:
        """Backs up after a change to the library. A draft changes too often, and waits for the end."""
        if kind in NAMED_KINDS:
            self._clock.call_soon(self._back_up)
            self._clock.call_soon(self.edited.emit)

    def _file_failed(self) -> None:
        self._retry_later()
        if not set(self._file_problems()) <= set(self.problems):
            self._look()

    def _file_problems(self) -> list[Message]:
        return [unwritable(file.path, file.failure) for file in self._files if file.failure]

    def _look(self) -> None:
        if self._stopped:
            return
        with suppress(GameError):
            self._damage = self.journal.damage()
            damage, notice = self._damage.values(), self.journal.notice
            self.not_saving = failing = [notice] if notice else self._file_problems()
            unsaved = {table.unsaved for table in self.unsaved.values() if table.unsaved}
            self.problems = [*failing, *unsaved, *(line for one in damage for line in one.lines())]
            self.trouble = view.trouble(failing, damage, automatic.exist(self.journal))
        self.changed.emit()

    def _back_up(self) -> None:
        if self.journal.path and not self._stopped:
            if self._backup:
                self._backup.cancel()
            self._backup = self.study(automatic.back_up, self._backed_up)

    def _backed_up(self, problem: Message | None) -> None:
        if problem:
            self.notices.emit(problem)
        with suppress(GameError):
            if self.journal.damage() != self._damage:
                self._look()

    def _retry_later(self) -> None:
        owed = self.unsaved or self._owed or self.journal.notice or self._file_problems()
        if owed and not self._retry and not self._stopped:
            self._retry = self._clock.call_later(RETRY, self._try_again)

    def _try_again(self) -> None:
        self._retry, failing = None, bool(self.journal.notice)
        owed = len(self.unsaved), len(self._file_problems()), failing
        self._save_all()
        self._retry_later()
        if owed != (len(self.unsaved), len(self._file_problems()), bool(self.journal.notice)):
            self._look()
        if failing and not self.journal.notice:
            self.notices.emit(msg("Games are being saved again."))

    def _save_all(self) -> None:
        self.journal.reopen()
        for file in self._files:
            file.retry()
        if (self.unsaved or self._owed) and self.journal.writable():
            for key, (save, _) in list(self._owed.items()):
                with suppress(GameError):
                    save()
                    del self._owed[key]
                    self.edited.emit()
            for table in list(self.unsaved.values()):
                with suppress(Outdated):
                    table.save()
                if not table.unsaved:
                    del self.unsaved[table.id]
