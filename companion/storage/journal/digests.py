"""The journal's table of digests, which spares lists and statistics from replaying every game."""

import sqlite3
import time
import zlib
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.storage.journal import database
from companion.storage.journal.database import Row

EDITION = 2  # raise it when what a digest holds changes, and each is made again
LONGEST_PAUSE = 600  # seconds; a longer wait between two entries is a break, and not play

Part = Literal["summary", "tally"]


class Digest(NamedTuple):
    """A summary of a game, stored so that lists and statistics need not replay its log."""

    length: int  # of the log
    summary: str  # the position, as `replay` gives it
    tally: str  # its dice, people and results


def sealed(text: str) -> str:
    """Returns the text with a checksum before it, so that `unsealed` can tell if it is damaged."""
    return f"{zlib.crc32(text.encode()):08x}{text}"


def unsealed(text: object) -> str | None:
    return text[8:] if isinstance(text, str) and text == sealed(text[8:]) else None


def times(db: sqlite3.Connection, id: str) -> list[float]:
    query = "SELECT time FROM entries WHERE game = ? ORDER BY number"
    return [moment for (moment,) in db.execute(query, (id,))]


def seconds_played(times: list[float]) -> float:
    return sum(b - a for a, b in pairwise(times) if 0 < b - a <= LONGEST_PAUSE)


def store(db: sqlite3.Connection, id: str, digest: Digest) -> None:
    """Stores a digest, unless the game has moved on since it was made."""
    if len(entered := times(db, id)) == digest.length:
        texts = sealed(digest.summary), sealed(digest.tally)
        db.execute(
            "INSERT OR REPLACE INTO digests "
            "SELECT id, game, start, updated, ?, ?, ?, ?, ?, NULL FROM games WHERE id = ?",
            (digest.length, seconds_played(entered), EDITION, *texts, id),
        )


def listed(db: sqlite3.Connection, part: Part, limit: int, id: str | None) -> list[Row]:
    """Returns id, game, updated, over, created, seconds, mistakes and the part, the latest first.

    The last three are None for a game whose digest is missing or out of date, and the last two
    also if they are garbled.
    """
    columns, join = "NULL, NULL, NULL", ""
    if database.has_table(db, "digests"):
        columns = f"seconds, mistakes, {part}"
        join = f"LEFT JOIN digests d ON (d.id, d.updated, edition) = (g.id, g.updated, {EDITION})"
    rows = db.execute(
        f"SELECT g.id, g.game, g.updated, over, created, {columns} FROM games g {join} "
        f"WHERE {'deleted = 0' if id is None else 'g.id = :id'} "
        f"{database.LATEST_FIRST} LIMIT :limit",
        {"id": id, "limit": limit, "now": time.time()},
    )
    return [(*row[:6], unsealed(row[6]), unsealed(row[7])) for row in rows]
