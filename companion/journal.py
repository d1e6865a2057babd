"""Every game as its start and a log that only grows, in SQLite. Also the GM's named things."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import GameError, Outdated, unwritable
from companion.messages import Message, msg

FORMAT = 2  # format 1 has the same tables, but no `retract` or `repair` among its entries
_APPLICATION = 0x44494345  # "DICE"
_TABLES = ("games", "entries", "shelf")
_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, start TEXT NOT NULL, created REAL NOT NULL,
        updated REAL NOT NULL, over INTEGER NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX recent_games ON games (deleted, updated)",
    """CREATE TABLE entries (
        game TEXT NOT NULL, number INTEGER NOT NULL, line TEXT NOT NULL, source TEXT,
        time REAL NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID""",
    """CREATE TABLE shelf (
        kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, name))""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)


class JournalError(GameError):
    """The journal cannot be read or written."""


class Entry(NamedTuple):
    line: str  # an event as a record spells it, `undo`, `redo` or `retract`
    source: str | None = None


class Listing(NamedTuple):
    id: str
    game: str
    updated: float
    over: bool


class _Damaged(Exception):
    pass


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, isolation_level=None)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise JournalError(
                msg("The saved games are from a newer version. Update the app to open them.")
            )
        connection.execute("PRAGMA synchronous = FULL")
        if version == 0:
            connection.execute("BEGIN IMMEDIATE")
            if connection.execute("PRAGMA user_version").fetchone()[0] == 0:
                for statement in _SCHEMA:
                    connection.execute(statement)
            connection.execute("COMMIT")
        for table in _TABLES:
            connection.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
    except BaseException as error:
        connection.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _Damaged from error
        raise
    return connection


def _raise_format(db: sqlite3.Connection) -> None:
    """Migrates an older journal. It is done on writing, so that a read-only one still opens."""
    if db.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _read_backup(path: Path) -> dict[str, list[Any]]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as backup:
            marks = [
                backup.execute(f"PRAGMA {n}").fetchone()[0]
                for n in ("application_id", "user_version")
            ]
            if marks[0] == _APPLICATION and 1 <= marks[1] <= FORMAT:
                return {
                    name: backup.execute(f"SELECT * FROM {name}").fetchall() for name in _TABLES
                }
    except sqlite3.Error:
        pass
    raise JournalError(msg("This is not a backup of saved games that this version can read."))


class Journal:
    """The saved games.

    Opening never fails: what went wrong is in `notice`, and play goes on in memory.
    """

    def __init__(self, path: Path | None) -> None:
        self.notice: Message | None = None
        self.path: Path | None = None  # unless it is only in memory
        try:
            self._db = self._open(path) if path else _connect(":memory:")
            self.path = path
        except (JournalError, OSError, sqlite3.Error) as error:
            why = error.message if isinstance(error, JournalError) else f"{error}."
            self.notice = msg(
                "Games are not being saved, so export any that you want to keep. {why}", why=why
            )
            self._db = _connect(":memory:")

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _connect(path)
        except _Damaged:
            aside = path.rename(path.with_name(f"damaged-{time.time_ns()}-{path.name}"))
            self.notice = msg(
                "The saved games were damaged. They are kept as {file}, and a new journal is begun.",
                file=str(aside),
            )
            return _connect(path)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _using(self, begin: str = "BEGIN IMMEDIATE") -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                self._db.execute(begin)
                yield self._db
        except sqlite3.IntegrityError:
            raise Outdated(msg("Another copy of the app has moved this game on.")) from None
        except sqlite3.Error as error:
            raise JournalError(msg("The journal cannot be used: {why}.", why=str(error))) from None

    def append(
        self, id: str, game: str, start: str, first: int, entries: Sequence[Entry], over: bool
    ) -> None:
        """Commits entries numbered from `first`, and the game itself if it is new."""
        now = time.time()
        with self._using() as db:
            _raise_format(db)
            db.execute(
                "INSERT INTO games (id, game, start, created, updated, over) VALUES (?,?,?,?,?,?) "
                "ON CONFLICT (id) DO UPDATE SET updated = excluded.updated, over = excluded.over",
                (id, game, start, now, now, over),
            )
            rows = [(id, first + at, *entry, now) for at, entry in enumerate(entries)]
            db.executemany("INSERT INTO entries VALUES (?,?,?,?,?)", rows)

    def load(self, id: str) -> tuple[str, list[Entry]]:
        with self._using("BEGIN") as db:
            game = db.execute("SELECT start FROM games WHERE id = ?", (id,)).fetchone()
            if game is None:
                raise JournalError(msg("There is no saved game {id}.", id=id))
            query = "SELECT line, source FROM entries WHERE game = ? ORDER BY number"
            return game[0], [Entry(*row) for row in db.execute(query, (id,))]

    def games(self, limit: int = -1, offset: int = 0) -> list[Listing]:
        """Returns the games, the most recently played first."""
        query = (
            "SELECT id, game, updated, over FROM games WHERE deleted = 0 "
            "ORDER BY updated DESC, rowid DESC LIMIT ? OFFSET ?"
        )
        with self._using("BEGIN") as db:
            return [Listing(*row) for row in db.execute(query, (limit, offset))]

    def is_deleted(self, id: str) -> bool:
        with self._using("BEGIN") as db:
            return bool(
                db.execute("SELECT 1 FROM games WHERE id = ? AND deleted", (id,)).fetchone()
            )

    def set_deleted(self, id: str, deleted: bool) -> None:
        with self._using() as db:
            db.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, id))

    def back_up(self, path: Path) -> None:
        """Writes a whole copy to a new file."""
        try:
            path.touch(exist_ok=False)
            with closing(sqlite3.connect(path)) as copy:
                self._db.backup(copy)
        except (OSError, sqlite3.Error) as error:
            raise JournalError(unwritable(path, error)) from None

    def restore(self, path: Path) -> int:
        """Adds what a backup has and this journal lacks, and returns how many games that is.

        Nothing here is overwritten: a game that has gone differently in the two is kept twice.
        """
        tables = _read_backup(path)
        logs, added = defaultdict(list), 0
        for game, *row in tables["entries"]:
            logs[game].append(row)
        with self._using() as db:
            _raise_format(db)

            def holds(id: str, lines: list[str]) -> bool | None:
                if not db.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone():
                    return None
                query = "SELECT line FROM entries WHERE game = ? ORDER BY number LIMIT ?"
                return [line for (line,) in db.execute(query, (id, len(lines)))] == lines

            for id, *fields in tables["games"]:
                log = sorted(logs[id])
                while (held := holds(id, [row[1] for row in log])) is False:
                    id += "+"
                if held is None:
                    db.execute("INSERT INTO games VALUES (?,?,?,?,?,?,?)", (id, *fields))
                    db.executemany(
                        "INSERT INTO entries VALUES (?,?,?,?,?)", [(id, *r) for r in log]
                    )
                    added += 1
                elif not fields[-1]:
                    added += db.execute(
                        "UPDATE games SET deleted = 0 WHERE id = ? AND deleted", (id,)
                    ).rowcount
            db.executemany("INSERT OR IGNORE INTO shelf VALUES (?,?,?)", tables["shelf"])
        return added

    def shelf(self, kind: str) -> dict[str, str]:
        with self._using("BEGIN") as db:
            return dict(db.execute("SELECT name, body FROM shelf WHERE kind = ?", (kind,)))

    def shelve(self, kind: str, name: str, body: str | None, replacing: str | None = None) -> None:
        """Stores a named thing, or with no body removes it."""
        with self._using() as db:
            db.execute(
                "DELETE FROM shelf WHERE kind = ? AND name IN (?, ?)", (kind, name, replacing)
            )
            if body is not None:
                db.execute("INSERT INTO shelf VALUES (?,?,?)", (kind, name, body))
