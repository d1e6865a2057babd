"""Adds to one journal what another has, without overwriting anything."""

import sqlite3
from collections.abc import Collection

from companion.storage import database
from companion.storage.pages import Row
from companion.storage.salvage import SHELF

FORK = "+"  # ends the id of a game's second copy, which went differently from some point on
_LOG = "SELECT number, line, source, time FROM entries WHERE game = ? ORDER BY number"


def merge(
    db: sqlite3.Connection,
    source: sqlite3.Connection,
    undelete: bool,
    things: Collection[str] | None = None,
) -> set[str]:
    """Returns the ids of the games that were added, carried further or brought back.

    A game that has gone differently in the two is kept twice. `things` names the only ones to take
    from the shelf.
    """
    changed, digested = set(), database.has_table(source, "digests")
    for id, *fields in source.execute("SELECT * FROM games ORDER BY rowid").fetchall():
        *_, updated, over, deleted = fields
        log = source.execute(_LOG, (id,)).fetchall()
        here, held = _place_for(db, id, log)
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
    shelf = source.execute("SELECT * FROM shelf WHERE kind != ?", (SHELF,))
    wanted = (row for row in shelf if things is None or row[1] in things)
    db.executemany("INSERT OR IGNORE INTO shelf VALUES (?,?,?)", wanted)
    return changed


def _place_for(db: sqlite3.Connection, id: str, log: list[Row]) -> tuple[str, int | None]:
    """Returns the id of the copy whose log agrees with this one, and its length if it exists."""
    while db.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone():
        held = db.execute(_LOG, (id,)).fetchall()
        if all(ours[:2] == theirs[:2] for ours, theirs in zip(held, log, strict=False)):
            return id, len(held)
        id += FORK
    return id, None
