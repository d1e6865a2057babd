"""Backups: a checked copy of the journal, with other files of the data folder inside it."""

import errno
import os
import re
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.core.errors import unwritable
from companion.core.messages import msg
from companion.storage.journal import database
from companion.storage.journal.damage import Damage
from companion.storage.journal.database import Damaged, JournalError
from companion.storage.journal.salvage import salvage

DAYS_KEPT = 5
NOT_A_BACKUP = msg("This is not a backup of saved games that this version can read.")


class Unreadable(JournalError):
    """The file is missing, or is no backup."""


def write(db: sqlite3.Connection, path: Path, files: Mapping[str, bytes]) -> None:
    """Writes a new file and reads it back. Raises JournalError, and then leaves no file."""
    try:
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        with database.replacing(path) as part, database.noticing_damage():
            with closing(sqlite3.connect(part)) as copy, db:
                db.execute("BEGIN")
                database.check_tables(db)  # takes the lock, for which `backup` would wait for ever
                db.backup(copy)
            with closing(sqlite3.connect(part)) as copy:
                with copy:
                    copy.execute("DROP TABLE IF EXISTS files")
                    copy.execute("CREATE TABLE files (name TEXT PRIMARY KEY, body BLOB NOT NULL)")
                    copy.executemany("INSERT INTO files VALUES (?,?)", files.items())
                database.check(copy)
    except (OSError, sqlite3.Error) as error:
        raise JournalError(unwritable(path, error)) from None


@contextmanager
def opened(path: Path) -> Iterator[tuple[sqlite3.Connection, Damage | None]]:
    """Yields a connection to a backup and None or, if it is damaged, a salvaged copy and its losses."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise Unreadable(msg("The file cannot be read: {why}.", why=error.strerror)) from None
    version, application = (int.from_bytes(header[at : at + 4]) for at in (60, 68))
    if application != database.APPLICATION or not 1 <= version <= database.FORMAT:
        raise Unreadable(NOT_A_BACKUP)
    with closing(database.read_only(path)) as backup, closing(database.connect("")) as saved:
        try:
            database.check(backup)
            damage = None
        except Damaged:
            damage = salvage(path, saved)
        except sqlite3.Error:
            raise Unreadable(NOT_A_BACKUP) from None
        yield saved if damage else backup, damage


def files_in(backup: sqlite3.Connection) -> dict[str, bytes]:
    """Returns the files in a backup. One of format 1 has none."""
    query = "SELECT name, body FROM files WHERE typeof(name) = 'text' AND typeof(body) = 'blob'"
    return dict(backup.execute(query)) if database.has_table(backup, "files") else {}


def _place_in_order(backup: Path) -> int:
    """Returns the serial number in a backup's name, which orders backups even if the clock is wrong."""
    found = re.search(r"-n(\d+)$", backup.stem)
    return int(found[1]) if found else 0


def automatic(journal: Path) -> list[Path]:
    """Returns a journal's automatic backups, the newest first."""
    found = journal.with_name("backups").glob("auto-*.sqlite3")
    return sorted(found, key=lambda backup: (_place_in_order(backup), backup), reverse=True)


def next_automatic(journal: Path) -> Path | None:
    """Returns the path for a new automatic backup, or None if the newest is recent enough."""
    stored, now, count = journal.stat(), time.time(), 1
    for newest in automatic(journal)[:1]:
        made, count = newest.stat().st_mtime, _place_in_order(newest) + 1
        recent = stored.st_size > database.SMALL and made > now - 3600
        if made <= now and (made > stored.st_mtime or recent):
            return None
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(now))
    return journal.with_name("backups") / f"auto-{stamp}-n{count}.sqlite3"


def prune(journal: Path, damaged_at: float | None) -> None:
    """Keeps the last automatic backup of each of the latest days, and all from before any damage."""
    days: set[str] = set()
    for backup in automatic(journal):
        day = backup.name.split("-")[1]
        with suppress(OSError):
            later = damaged_at is None or damaged_at <= backup.stat().st_mtime <= time.time()
            if later and (day in days or len(days) >= DAYS_KEPT):
                backup.unlink()
        days.add(day)
    for leftover in journal.with_name("backups").glob(".*.part*"):  # of a backup that was killed
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > 3600:
                leftover.unlink()
