"""Adds to one journal what another has, without overwriting anything."""

import sqlite3
from collections.abc import Callable

from companion.storage.journal import database
from companion.storage.journal.damage import DAMAGE_SHELF
from companion.storage.journal.database import Row

FORK = "+"  # ends the id of a game's second copy, which went differently from some point on
_LOG = "SELECT number, line, source, time FROM entries WHERE game = ? ORDER BY number"
_STARTS = "SELECT id, created, start FROM games"
_WHOLE_LOGS = "SELECT game, group_concat(line) FROM entries GROUP BY game"


def merge(
    db: sqlite3.Connection,
    source: sqlite3.Connection,
    undelete: bool,
    wanted: Callable[[str, str], bool] = lambda kind, name: True,
) -> set[str]:
    """Returns the ids of the games that were added, carried further or brought back.

    A game that has gone differently in the two is kept twice. `wanted` says by its kind and name
    whether to take a thing from the shelf.
    """
    changed, digested = set(), database.has_table(source, "digests")
    for id, *fields in source.execute("SELECT * FROM games ORDER BY rowid").fetchall():
        *_, updated, over, deleted = fields
        log = source.execute(_LOG, (id,)).fetchall()
        here, held = _place_for(db, id, fields[1], log)
        if held is None or held < len(log):
            db.execute(
                "INSERT INTO games VALUES (?,?,?,?,?,?,?) ON CONFLICT (id) "
                "DO UPDATE SET updated = ?, over = ?",
                (here, *fields, updated, over),
            )
            rows = [(here, *row) for row in log[held:]]
            db.executemany("INSERT INTO entries VALUES (?,?,?,?,?)", rows)
            db.execute("DELETE FROM digests WHERE id = ?", (here,))
            query = "SELECT * FROM digests WHERE id = ?"
            for _, *digest in source.execute(query, (id,)) if digested else ():
                db.execute("INSERT INTO digests VALUES (?,?,?,?,?,?,?,?,?,?)", (here, *digest))
            changed |= set() if deleted else {here}
        revive = "UPDATE games SET deleted = 0 WHERE id = ? AND deleted"
        if undelete and not deleted and db.execute(revive, (here,)).rowcount:
            changed.add(here)
    shelf = source.execute("SELECT * FROM shelf WHERE kind != ?", (DAMAGE_SHELF,))
    taken = (row for row in shelf if wanted(*row[:2]))
    db.executemany("INSERT OR IGNORE INTO shelf VALUES (?,?,?)", taken)
    return changed


def altered(db: sqlite3.Connection, backup: sqlite3.Connection) -> set[str]:
    """Returns the ids of games whose start, or an entry written at the same time, differs in the two.

    Those texts are never edited, so a difference means that one of the two files is damaged.
    """
    starts = {row[:2]: row[2] for row in backup.execute(_STARTS)}
    found = {row[0] for row in db.execute(_STARTS) if starts.get(row[:2], row[2]) != row[2]}
    logs = dict(backup.execute(_WHOLE_LOGS))
    for id, log in db.execute(_WHOLE_LOGS).fetchall():
        if logs.get(id, log) != log:  # most often it has only been played on
            pairs = zip(db.execute(_LOG, (id,)), backup.execute(_LOG, (id,)), strict=False)
            if any(ours[3] == theirs[3] and ours[1] != theirs[1] for ours, theirs in pairs):
                found.add(id)
    return found


def mend(db: sqlite3.Connection, backup: sqlite3.Connection, id: str) -> None:
    """Overwrites a game's start and entries with the backup's. Entries made since then stay."""
    starts = backup.execute("SELECT start, id FROM games WHERE id = ?", (id,))
    db.executemany("UPDATE games SET start = ? WHERE id = ?", starts)
    lines = backup.execute("SELECT line, game, number, time FROM entries WHERE game = ?", (id,))
    db.executemany("UPDATE entries SET line = ? WHERE (game, number, time) = (?,?,?)", lines)


def _place_for(
    db: sqlite3.Connection, id: str, start: str, log: list[Row]
) -> tuple[str, int | None]:
    """Returns the id under which to store a backup's game, and how many entries are there already.

    That is the stored copy whose start and log agree with these, or else a new id and None.
    """
    while found := db.execute("SELECT start FROM games WHERE id = ?", (id,)).fetchone():
        held = db.execute(_LOG, (id,)).fetchall()
        pairs = zip(held, log, strict=False)
        if found[0] == start and all(ours[:2] == theirs[:2] for ours, theirs in pairs):
            return id, len(held)
        id += FORK
    return id, None
