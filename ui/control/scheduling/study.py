"""Background work that reads the saved games."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from companion.storage.journal import Journal
from companion.storage.journal.database import Damaged
from ui.control.scheduling.clock import Call, Clock

T = TypeVar("T")


@dataclass(frozen=True)
class Study(Generic[T]):
    """Work on the journal at `path`, on a connection of its own. It may store nothing but digests.

    If the journal turns out to be damaged, `salvage` is called on the clock's thread, and the work is
    done again. A browser does the work on a copy of the journal, and keeps the digests that it stores.
    """

    path: Path
    work: Callable[[Journal], T]
    clock: Clock
    salvage: Call

    def __call__(self) -> T:
        with suppress(Damaged):
            return on_own_connection(self.path, self.work)
        self.clock.call_soon(partial(self._salvage, ended := threading.Event()))
        ended.wait()
        return on_own_connection(self.path, self.work)

    def _salvage(self, ended: threading.Event) -> None:
        try:
            self.salvage()
        finally:
            ended.set()


def on_own_connection(path: Path, work: Callable[[Journal], T]) -> T:
    with closing(Journal(path, background=True)) as journal:
        return work(journal)
