"""The saved games in SQLite: each as its starting position and an append-only log.

It also has the *shelf*, which stores other things, such as Systems, as text by kind and name.
"""

import gc
import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from companion.core.errors import Outdated
from companion.core.messages import Message, msg
from companion.storage.journal import backups, database, digests, salvage
from companion.storage.journal.damage import DAMAGE_SHELF, Damage
from companion.storage.journal.database import Damaged, Row
from companion.storage.journal.database import JournalError as JournalError
from companion.storage.journal.digests import Digest
from companion.storage.journal.merge import altered, mend, merge

CLOSED = -1  # stands for the identity of the file while no connection has it open
P = ParamSpec("P")
T = TypeVar("T")
Method = Callable[Concatenate["Journal", P], T]


class Entry(NamedTuple):
    line: str  # an event as a record spells it, or one of Table's own words, such as `undo`
    source: str | None = None  # how a roll came in, or the player who made a correction


class Listing(NamedTuple):
    id: str
    game: str
    updated: float
    over: bool


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise JournalError(msg("The journal cannot be used: {why}.", why=str(error))) from None


def _using(begin: str | None) -> Callable[[Method[P, T]], Method[P, T]]:
    """Makes a decorator that runs a method as one transaction, begun with the statement `begin`.

    If the file turns out to be damaged, it is salvaged and the method runs once more.
    """

    def decorate(method: Method[P, T]) -> Method[P, T]:
        @wraps(method)
        def run(self: "Journal", /, *args: P.args, **kwargs: P.kwargs) -> T:
            def attempt() -> T:
                if self.path and salvage.identity(self.path) != self._identity:
                    self._connect(self.path)  # another copy of the app has salvaged it
                    self._tell()
                with database.noticing_damage(), self._db:
                    if begin:
                        self._db.execute(begin)
                    return method(self, *args, **kwargs)

            with _reporting():
                try:
                    return attempt()
                except Damaged:
                    if self._background or not self.path:
                        raise
                self.salvage()
                return attempt()

        return run

    return decorate


_reading, _writing = _using("BEGIN"), _using("BEGIN IMMEDIATE")


class Journal:
    """The saved games.

    Opening never fails. If the file cannot be used, `notice` says why and games are kept in memory.
    A damaged file is salvaged, and `damage` reports the losses. A Journal opened with `background`,
    for use on another thread, does neither, and raises JournalError or Damaged instead.
    """

    def __init__(self, path: Path | None, background: bool = False) -> None:
        self.notice: Message | None = None
        self.path: Path | None = None  # unless it is only in memory
        self.listeners: list[Callable[[], object]] = []  # told when the file has been replaced
        self.on_shelving: Callable[[str], object] = lambda kind: None  # told as a thing is stored
        self._wanted, self._background = path, background
        self._db = database.connect(":memory:")
        self._identity: int | None = CLOSED
        if path and background:
            with _reporting():
                self._connect(path)
            self.path = path
        self.reopen(database.PATIENCE)

    def reopen(self, patience: float = 0) -> None:
        """Tries the file again, if it could not be opened, and moves into it what is in memory."""
        if self.path or not (path := self._wanted):
            return
        memory, self._db = self._db, database.connect(":memory:")
        try:
            self._open(path, patience)
            if memory.execute("SELECT 1 FROM games UNION SELECT 1 FROM shelf").fetchone():
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    database.migrate(self._db)
                    merge(self._db, memory, undelete=False)
            self._db.execute(f"PRAGMA busy_timeout = {database.PATIENCE * 1000:.0f}")
            self.path, self.notice = path, None
        except (JournalError, OSError, sqlite3.Error) as error:
            why = error.message if isinstance(error, JournalError) else f"{error}."
            self.notice = msg(
                "Games are not being saved, so export any that you want to keep. {why}", why=why
            )
            memory, self._db = self._db, memory
        memory.close()

    def _open(self, path: Path, patience: float) -> None:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        for own in (path, *backups.automatic(path), *path.parent.glob(f"damaged-*-{path.name}")):
            database.keep_private(own)
        size = path.stat().st_size
        self._connect_or_salvage(path, size <= database.SMALL, patience)
        if not size and backups.automatic(path):
            row = (DAMAGE_SHELF, f"missing-{time.time_ns()}", json.dumps(Damage()))
            self._db.execute("INSERT INTO shelf VALUES (?,?,?)", row)

    def _connect(self, path: Path, patience: float = database.PATIENCE) -> None:
        self._db.close()
        self._identity = CLOSED
        before, self._db = salvage.identity(path), database.connect(path, patience)
        self._identity = before or salvage.identity(path)

    def _connect_or_salvage(self, path: Path, check: bool, patience: float) -> None:
        with suppress(Damaged):
            self._connect(path, patience)
            if check:
                database.check(self._db)
            return
        self._db.close()
        self._identity = CLOSED
        gc.collect()  # a failed query's cursor holds the file open, which Windows cannot replace
        salvage.replace_damaged(path, backups.automatic(path))
        self._connect(path)

    def salvage(self) -> None:
        """Salvages the file if a full check finds it damaged."""
        if self.path:
            with _reporting():
                self._connect_or_salvage(self.path, True, database.PATIENCE)
            self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    @property
    def lasting(self) -> bool:
        """Returns false for a throwaway journal, such as a demo's, and true for the saved games."""
        return self._wanted is not None

    def damage(self) -> dict[str, Damage]:
        """Returns the damage reports that have not been dismissed, by their names on the shelf."""
        return {name: Damage.read(body) for name, body in self.shelf(DAMAGE_SHELF).items()}

    def writable(self) -> bool:
        """Returns false, without waiting, if another program has the file locked."""
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA busy_timeout = 0")
            try:
                self._db.executescript("BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.Error as error:
                return database.code_of(error) != sqlite3.SQLITE_BUSY
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {database.PATIENCE * 1000:.0f}")
        return True

    def close(self) -> None:
        self._db.close()

    @_writing
    def append(
        self,
        id: str,
        game: str,
        start: str,
        saved: int,
        log: Sequence[Entry],
        over: bool,
        digest: Digest | None = None,
    ) -> None:
        """Commits the entries of `log` that are not stored yet.

        `saved` is how many the caller knows to be stored. Raises Outdated if the journal has more.
        """
        db, now = self._db, time.time()
        query = "SELECT max(number) + 1 FROM entries WHERE game = ?"
        held = db.execute(query, (id,)).fetchone()[0] or 0  # fewer than `saved` after a salvage
        if held > saved:
            raise Outdated(msg("Another copy of the app has moved this game on."))
        if held == len(log) and db.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone():
            return
        database.migrate(db)
        db.execute(
            "INSERT INTO games (id, game, start, created, updated, over) VALUES (?,?,?,?,?,?) "
            "ON CONFLICT (id) DO UPDATE SET updated = excluded.updated, over = excluded.over",
            (id, game, start, now, now, over),
        )
        rows = [(id, at, *log[at], now) for at in range(held, len(log))]
        db.executemany("INSERT INTO entries VALUES (?,?,?,?,?)", rows)
        if digest:
            digests.store(db, id, digest)

    @_reading
    def load(self, id: str) -> tuple[str, list[Entry]]:
        game = self._db.execute("SELECT start FROM games WHERE id = ?", (id,)).fetchone()
        if game is None:
            raise JournalError(msg("There is no saved game {id}.", id=id))
        query = "SELECT line, source FROM entries WHERE game = ? ORDER BY number"
        return game[0], [Entry(*row) for row in self._db.execute(query, (id,))]

    @_reading
    def games(self, limit: int = -1, offset: int = 0) -> list[Listing]:
        """Returns the games, the most recently played first."""
        query = (
            "SELECT id, game, updated, over FROM games g WHERE deleted = 0 "
            f"{database.LATEST_FIRST} LIMIT :limit OFFSET :offset"
        )
        given = {"limit": limit, "offset": offset, "now": time.time()}
        return [Listing(*row) for row in self._db.execute(query, given)]

    @_reading
    def kind_of(self, id: str) -> str:
        """Returns which game a saved one is, or "" if there is none with this id."""
        found = self._db.execute("SELECT game FROM games WHERE id = ?", (id,)).fetchone()
        return str(found[0]) if found else ""

    @_reading
    def all_begun(self, deleted_only: bool = False) -> dict[str, float]:
        """Returns when each game was begun, by its id. Deleted games are among them."""
        query = "SELECT id, created FROM games WHERE deleted >= ?"
        return dict(self._db.execute(query, (deleted_only,)))

    @_reading
    def is_empty(self) -> bool:
        """Says whether it has nothing that a person made: no game, System, Hacker or player."""
        query = "SELECT 1 FROM games UNION ALL SELECT 1 FROM shelf WHERE kind != ?"
        return not self._db.execute(query, (DAMAGE_SHELF,)).fetchone()

    @_reading
    def altered(self, backup: sqlite3.Connection) -> set[str]:
        """Returns the ids of games whose start or entries read differently in the backup."""
        return altered(self._db, backup)

    @_writing
    def mend(self, backup: sqlite3.Connection, id: str) -> None:
        """Gives a game's start and entries the text that a backup has for them."""
        mend(self._db, backup, id)

    @_reading
    def digests(self, part: digests.Part, limit: int = -1, id: str | None = None) -> list[Row]:
        return digests.listed(self._db, part, limit, id)

    @_reading
    def times(self, id: str) -> list[float]:
        return digests.times(self._db, id)

    @_writing
    def store_digests(self, made: Mapping[str, Digest]) -> None:
        """Stores these digests, by game id. The journal's format stays as it is."""
        self._db.execute(database.DIGESTS)
        for id, digest in made.items():
            digests.store(self._db, id, digest)

    @_writing
    def store_mistakes(self, id: str, length: int, body: str) -> None:
        query = "UPDATE digests SET mistakes = ? WHERE id = ? AND length = ?"
        self._db.execute(query, (digests.sealed(body), id, length))

    @_reading
    def begun(self, id: str) -> float:
        """Returns when a game was begun, or now if it is not saved yet."""
        found = self._db.execute("SELECT created FROM games WHERE id = ?", (id,)).fetchone()
        return float(found[0]) if found else time.time()

    @_reading
    def is_deleted(self, id: str) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND deleted"
        return bool(self._db.execute(query, (id,)).fetchone())

    @_writing
    def set_deleted(self, id: str, deleted: bool) -> None:
        self._db.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, id))

    @_using(None)
    def back_up(self, path: Path, files: Mapping[str, bytes] | None = None) -> None:
        """Writes a checked copy to a new file, with these other files inside."""
        backups.write(self._db, path, files or {})

    @_writing
    def add(
        self,
        backup: sqlite3.Connection,
        undelete: bool = True,
        wanted: Callable[[str, str], bool] = lambda kind, name: True,
    ) -> set[str]:
        """Adds what a backup has and this journal lacks. Returns the ids of the games that changed."""
        database.migrate(self._db)
        return merge(self._db, backup, undelete, wanted)

    @_reading
    def shelf(self, kind: str) -> dict[str, str]:
        return dict(self._db.execute("SELECT name, body FROM shelf WHERE kind = ?", (kind,)))

    @_writing
    def shelve(self, kind: str, name: str, body: str | None, replacing: str | None = None) -> None:
        """Stores text under a kind and name, or removes it if `body` is None.

        The thing of that kind named `replacing` is removed in the same commit.
        """
        database.migrate(self._db)
        query = "DELETE FROM shelf WHERE kind = ? AND name IN (?, ?)"
        self._db.execute(query, (kind, name, replacing))
        if body is not None:
            self._db.execute("INSERT INTO shelf VALUES (?,?,?)", (kind, name, body))
        self.on_shelving(kind)
