"""Copies what SQLite can still read of a damaged journal, and names what it cannot."""

import json
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.storage.journal import database, digests
from companion.storage.journal.damage import DAMAGE_SHELF, Damage
from companion.storage.journal.database import Row

_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)  # the last, from a garbled length
_PAGE_COUNT = slice(28, 32)  # in SQLite's header; if it is zero, the file's size is used instead
_KEYS = {"games": "id", "digests": "id", "shelf": "kind, name"}


def identity(path: Path) -> int | None:
    """Returns the file's inode, which changes when another file replaces it. None if it is missing."""
    with suppress(OSError):
        return path.stat().st_ino
    return None


def replace_damaged(path: Path, backups: Sequence[Path]) -> None:
    """Keeps a damaged journal under another name, and puts what can be read of it in its place.

    `backups` are its automatic backups, the newest first. If this is interrupted, the damaged file
    is still in place. Raises OSError or sqlite3.Error.
    """
    aside, before = path.with_name(f"damaged-{time.time_ns()}-{path.name}"), identity(path)
    with suppress(InterruptedError), database.replacing(path) as new:
        with closing(database.connect(new)) as db:
            damage = salvage(path, db, backups[0] if backups else None)._replace(file=str(aside))
            db.execute(
                "INSERT INTO shelf VALUES (?,?,?)", (DAMAGE_SHELF, aside.name, json.dumps(damage))
            )
        with database.replacing(aside) as copy:
            copy.write_bytes(path.read_bytes())
        if identity(path) != before:  # another copy of the app has done it meanwhile
            aside.unlink()
            raise InterruptedError


def salvage(path: Path, db: sqlite3.Connection, backup: Path | None = None) -> Damage:
    """Fills the empty journal `db` from a damaged file. `backup` is only read to name the losses."""
    with db, _readable_copy(path) as damaged, closing(_open_or_empty(backup)) as earlier:
        db.execute("BEGIN")
        keys = {table: _copy_table(damaged, db, table) for table in _KEYS}
        _repair_games(damaged, db)
        saved, shortened = 0, []
        for id, deleted in db.execute("SELECT id, deleted FROM games").fetchall():
            if _copy_log(damaged, db, id):
                saved += not deleted
            else:
                shortened += [] if deleted else [_label(id, db, earlier)]
                _mark_shortened(db, id)

        # The indexes, the logs and the backup each know of games whose own rows may be gone.
        games = keys["games"] | keys["digests"]
        games.update(_rows(damaged, "SELECT DISTINCT game FROM entries"))
        games.update(_rows(earlier, "SELECT id FROM games WHERE NOT deleted"))
        games.difference_update(db.execute("SELECT id FROM games"))
        lost = tuple(sorted(_label(str(id), earlier) for (id,) in games))

        # The backup may also have things that were deleted on purpose, so it is the last resort.
        things = keys["shelf"]
        if not any(_runs(damaged, query) for query in _key_queries("shelf")):
            things.update(_rows(earlier, "SELECT kind, name FROM shelf"))
        things.difference_update(db.execute("SELECT kind, name FROM shelf"))
    names = sorted(str(name) for kind, name in things if kind != DAMAGE_SHELF)
    return Damage(str(path), saved, tuple(shortened), lost, tuple(names))


@contextmanager
def _readable_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a temporary copy of a damaged file, even if it is cut short or its first page is lost.

    The first page only says where each table begins, so that of an empty journal can replace it.
    """
    with tempfile.TemporaryDirectory() as folder:
        copy, data = Path(folder, "journal"), bytearray(path.read_bytes())
        with closing(database.connect(copy)) as empty:
            (page_size,) = empty.execute("PRAGMA page_size").fetchone()
        for first_page in (data[:page_size], copy.read_bytes()[:page_size]):
            data[:page_size] = first_page
            data[_PAGE_COUNT] = bytes(4)
            copy.write_bytes(data)
            if _has_schema(copy):
                break
        with closing(database.read_only(copy)) as db:
            db.execute("BEGIN")  # so that the file is not locked anew for each row
            yield db


def _has_schema(path: Path) -> bool:
    """Says whether SQLite can find the tables that every format has, and their columns."""
    with closing(database.read_only(path)) as db:
        tables = ("games", "entries", "shelf")
        return all(_runs(db, f"SELECT {database.COLUMNS[t]} FROM {t} LIMIT 0") for t in tables)


def _open_or_empty(path: Path | None) -> sqlite3.Connection:
    with suppress(sqlite3.Error):
        if path:
            return database.read_only(path)
    return database.connect(":memory:")


def _runs(db: sqlite3.Connection, query: str) -> bool:
    with suppress(*_UNREADABLE):
        db.execute(query).fetchall()
        return True
    return False


def _is_sound(row: Row) -> bool:
    """Returns false for a row with binary data or NULs, which the journal never stores."""
    return not any(isinstance(v, bytes) or (isinstance(v, str) and "\0" in v) for v in row)


def _rows(db: sqlite3.Connection, query: str, *parameters: object) -> Iterator[Row]:
    """Yields the sound rows of a query, up to the first that SQLite cannot read."""
    with suppress(*_UNREADABLE):
        yield from filter(_is_sound, db.execute(query, parameters))


def _key_queries(table: str) -> list[str]:
    """Returns two queries for a table's row numbers and keys: one reads the table, one its index."""
    ways = ("NOT INDEXED", f"INDEXED BY sqlite_autoindex_{table}_1")
    return [f"SELECT rowid, {_KEYS[table]} FROM {table} {way}" for way in ways]


def _copy_table(damaged: sqlite3.Connection, db: sqlite3.Connection, table: str) -> set[Row]:
    """Copies the rows one by one, so that a bad page costs only its own. Returns all keys seen."""
    listed = [row for query in _key_queries(table) for row in _rows(damaged, query)]
    select = f"SELECT {database.COLUMNS[table]} FROM {table} WHERE rowid = ?"
    for rowid in sorted({row[0] for row in listed if isinstance(row[0], int)}):
        for row in _rows(damaged, select, rowid):
            db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row)
    return {row[1:] for row in listed}


def _repair_games(damaged: sqlite3.Connection, db: sqlite3.Connection) -> None:
    """Rebuilds lost rows of `games` from their digests, and drops dates and digests that are wrong."""
    query = "SELECT id, game, start, updated, summary FROM digests WHERE id NOT IN (SELECT id FROM games)"
    for id, game, start, updated, summary in db.execute(query).fetchall():
        first = _rows(damaged, "SELECT time FROM entries WHERE game = ? AND number = 0", id)
        (created,), over = next(first, (updated,)), '"awaiting": null' in summary
        row = (id, game, start, created, updated, over)
        db.execute("INSERT OR IGNORE INTO games VALUES (?,?,?,?,?,?,0)", row)
    now = time.time()
    db.execute(f"UPDATE games SET created = ?, updated = ? WHERE {database.ODD_GAME}", (now, now))
    db.execute("DELETE FROM digests WHERE (id, updated) NOT IN (SELECT id, updated FROM games)")


def _copy_log(damaged: sqlite3.Connection, db: sqlite3.Connection, id: str) -> bool:
    """Copies a game's entries up to the first that is unreadable. Returns whether none is missing."""
    select = "SELECT game, number, line, source, time FROM entries WHERE game = ? AND number = ?"
    (updated,) = db.execute("SELECT updated FROM games WHERE id = ?", (id,)).fetchone()
    log: list[Row] = []
    reached_end = False
    with suppress(*_UNREADABLE):
        while (row := damaged.execute(select, (id, len(log))).fetchone()) and _is_entry(row):
            log.append(row)
        reached_end = row is None and (not log or log[-1][-1] == updated)
    db.executemany("INSERT OR IGNORE INTO entries VALUES (?,?,?,?,?)", log)
    digest = db.execute("SELECT length FROM digests WHERE id = ?", (id,)).fetchone()
    return bool(digest[0] == len(log) if digest else reached_end)


def _is_entry(row: Row) -> bool:
    _game, _number, line, _source, moment = row
    return _is_sound(row) and isinstance(line, str) and isinstance(moment, float)


def _mark_shortened(db: sqlite3.Connection, id: str) -> None:
    """Marks a game as unfinished, and removes a correction of which only the beginning is left."""
    db.execute(
        "DELETE FROM entries WHERE game = :id AND number >= ("
        "SELECT number FROM entries WHERE game = :id AND line GLOB 'correct [0-9]*' AND number > ("
        "SELECT coalesce(max(number), -1) FROM entries WHERE game = :id AND line = 'corrected'))",
        {"id": id},
    )
    db.execute("DELETE FROM digests WHERE id = ?", (id,))
    db.execute("UPDATE games SET over = 0 WHERE id = ?", (id,))


def _label(id: str, *journals: sqlite3.Connection) -> str:
    """Returns a game's id, with its players and date if one of the journals knows them."""

    def first(column: str, table: str) -> object:
        query = f"SELECT {column} FROM {table} WHERE id = ?"
        return next((value for db in journals for (value,) in _rows(db, query, id)), None)

    known: list[str] = []
    if tally := digests.unsealed(first("tally", "digests")):
        _dice, known, _results = json.loads(tally)
    if isinstance(updated := first("updated", "games"), float):
        with suppress(OverflowError, OSError, ValueError):
            known.append(time.strftime("%Y-%m-%d %H:%M", time.localtime(updated)))
    return f"{id} ({', '.join(known)})" if known else id
