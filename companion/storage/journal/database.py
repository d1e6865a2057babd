"""The journal's SQLite file: its tables, and how it is opened, checked, migrated and replaced."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from companion.core.errors import GameError
from companion.core.messages import msg

# Format 1 has no digests, and its entries are only events of format 1, undo and redo. In format 2 no
# correction names its player, and no rename lists its games. Format 3 has no named rolls, and no
# game or event of record format 3.
FORMAT = 4
APPLICATION = 0x44494345  # "DICE"
SMALL = 4_000_000  # bytes; checking all of a larger file would delay every command
PATIENCE = 2.0  # seconds to wait for another program's lock

Row = tuple[Any, ...]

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
    f"PRAGMA application_id = {APPLICATION}",
)
# A digest holds while its `updated` is its game's. `game`, `start` and `length` repeat what the
# other tables say, so that salvage can replace a lost game's row and notice a shortened log.
DIGESTS = """CREATE TABLE IF NOT EXISTS digests (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, start TEXT NOT NULL, updated REAL NOT NULL,
    length INTEGER NOT NULL, seconds REAL NOT NULL, edition INTEGER NOT NULL,
    summary TEXT NOT NULL, tally TEXT NOT NULL, mistakes TEXT)"""
COLUMNS = {
    "games": "id, game, start, created, updated, over, deleted",
    "entries": "game, number, line, source, time",
    "shelf": "kind, name, body",
    "digests": "id, game, start, updated, length, seconds, edition, summary, tally, mistakes",
}
_TEXTS = {
    "games": "id || game || start",
    "entries": "game || line || coalesce(source, '')",
    "shelf": "kind || name || body",
    "digests": "id || game || start || summary || tally || coalesce(mistakes, '')",
}
ODD_GAME = "created NOT BETWEEN 0 AND 3e10 OR updated NOT BETWEEN 0 AND 3e10"

LATEST_FIRST = """ORDER BY CASE WHEN g.updated <= :now THEN g.updated ELSE coalesce((
    SELECT created FROM games WHERE deleted = 0 AND updated <= :now AND rowid < g.rowid
    ORDER BY updated DESC LIMIT 1), 0) END DESC, g.rowid DESC"""
"""Sorts `games g`. One that a wrong clock has dated in the future comes where it was begun."""


class JournalError(GameError):
    """The journal cannot be read or written."""


class Damaged(JournalError):
    """The journal's file is corrupt."""

    def __init__(self) -> None:
        super().__init__(msg("The saved games are damaged."))


def code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def noticing_damage(*also: int) -> Iterator[None]:
    """Raises Damaged in place of SQLite's errors for a corrupt file, and those with the codes `also`."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the garbled schema
        raise Damaged from error
    except sqlite3.Error as error:
        garbled = "Could not decode" in str(error)  # Python's own error, which has no code
        if garbled or code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, *also):
            raise Damaged from error
        raise


def connect(path: Path | str, patience: float = PATIENCE) -> sqlite3.Connection:
    """Opens a journal, or makes an empty one. Raises JournalError or sqlite3.Error."""
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        with noticing_damage(sqlite3.SQLITE_ERROR):
            if version(db) > FORMAT:
                raise JournalError(
                    msg("The saved games are from a newer version. Update the app to open them.")
                )
            # A commit is the unlinking of the rollback journal, which only EXTRA syncs.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")  # macOS's fsync leaves data in the drive's cache
            db.execute("PRAGMA secure_delete = ON")  # or salvage would find what was deleted
            if version(db) == 0:
                _create(db)
            check_tables(db)
    except BaseException:
        db.close()
        raise
    return db


def keep_private(path: Path) -> None:
    """Takes away the rights of the computer's other users, where the file system has any."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _create(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if version(db) == 0:
            for statement in _SCHEMA:
                db.execute(statement)
            migrate(db)


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Upgrades a journal to the present format. Only writers call it, so a read-only journal opens."""
    db.execute(DIGESTS)
    if version(db) < FORMAT:
        db.execute(f"PRAGMA user_version = {FORMAT}")


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def check_tables(db: sqlite3.Connection) -> None:
    for table, columns in COLUMNS.items():
        if table != "digests" or has_table(db, table):
            db.execute(f"SELECT {columns} FROM {table} LIMIT 1").fetchall()


def check(db: sqlite3.Connection) -> None:
    """Reads every page, and raises Damaged unless all are sound."""
    with noticing_damage(sqlite3.SQLITE_ERROR):
        check_tables(db)
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged
        # SQLite accepts any bytes as text, such as zeros in place of a long text's last page.
        for table in filter(partial(has_table, db), _TEXTS):
            texts = db.execute(f"SELECT {_TEXTS[table]} FROM {table}")
            if any(text is None or "\0" in text for (text,) in texts):
                raise Damaged
        if db.execute(f"SELECT 1 FROM games WHERE {ODD_GAME}").fetchone():
            raise Damaged


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path to write. Afterwards that file is synced, and renamed to `path`."""
    part = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        part.touch(0o600)
        yield part
        _sync(part, os.O_RDWR)
        part.replace(path)
        with suppress(OSError):  # Windows cannot open a folder, and some drives cannot sync one
            _sync(path.parent, os.O_RDONLY)
    finally:
        for leftover in (part, part.with_name(f"{part.name}-journal")):
            with suppress(OSError):
                leftover.unlink()
