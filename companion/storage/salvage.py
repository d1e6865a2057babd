"""Saves what can still be read of a damaged journal, and works out what could not."""

import json
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion import record
from companion.errors import GameError
from companion.games import game_of
from companion.messages import Message, msg, plural
from companion.storage import database, pages
from companion.text import quoted

SHELF = "damage"  # the kind under which a journal keeps each Damage until someone has seen to it
_LETTERS = {str: "t", int: "n", float: "n", type(None): "-", bytes: "b"}
_TABLES = {  # by whether a row lay in an index, and the types of its values
    (False, "tttnnnn"): "games",
    (True, "tnttn"): "entries",
    (True, "tnt-n"): "entries",
    (False, "ttt"): "shelf",
    (False, "tttnnnnttt"): "digests",
    (False, "tttnnnntt-"): "digests",
}


class Damage(NamedTuple):
    """What became of a damaged file. Games are named by id, and by players and date if known."""

    file: str = ""  # where it was set aside; empty if it was missing
    saved: int = 0  # games that are whole
    shortened: tuple[str, ...] = ()  # games that are kept up to their first lost entry
    lost: tuple[str, ...] = ()
    things: tuple[str, ...] = ()  # Systems, Hackers and the like that are lost
    altered: tuple[str, ...] = ()  # games whose text has changed; `file` is a backup that has them

    @property
    def has_gaps(self) -> bool:
        return bool(self.shortened or self.lost or self.things or self.altered or not self.saved)

    def lines(self, most: int | None = None) -> list[Message]:
        """Says what happened, naming at most `most` losses."""
        if self.altered:
            return self.losses(most)
        if not self.file:
            return [msg("The file of saved games was missing or empty, so a new one is begun.")]
        first = plural(
            "The saved games were damaged, and {n} game was saved whole. The damaged file is kept "
            "as {file}.",
            "The saved games were damaged, and {n} games were saved whole. The damaged file is kept "
            "as {file}.",
            self.saved,
            file=self.file,
        )
        return [first, *self.losses(most)]

    def losses(self, most: int | None = None) -> list[Message]:
        """Returns a line for each loss, or for the first `most` of them."""
        lines = [
            *(msg("Game {game} could not be read.", game=game) for game in self.lost),
            *(msg("Game {game} may have lost its later moves.", game=g) for g in self.shortened),
            *(msg("{name} could not be read.", name=quoted(name)) for name in self.things),
            *(
                msg("Game {game} is damaged. The backup {file} has it.", game=game, file=self.file)
                for game in self.altered
            ),
        ]
        left = len(lines) - len(lines[:most])
        return [*lines[:most], msg("And {n} more.", n=left)] if left else lines

    @classmethod
    def read(cls, body: str) -> "Damage":
        file, saved, *lists = json.loads(body)
        return cls(file, saved, *map(tuple, lists))


def identity(path: Path) -> int | None:
    """Returns what tells a file from one that has taken its name."""
    with suppress(OSError):
        return path.stat().st_ino
    return None


def replace_damaged(path: Path) -> None:
    """Sets a damaged journal aside, and puts what can be saved of it in its place.

    If it is interrupted, the damaged file is still in place. Raises OSError or sqlite3.Error.
    """
    aside, before = path.with_name(f"damaged-{time.time_ns()}-{path.name}"), identity(path)
    with suppress(InterruptedError), database.replacing(path) as new:
        with closing(database.connect(new)) as db:
            damage = salvage(path, db)._replace(file=str(aside))
            db.execute("INSERT INTO shelf VALUES (?,?,?)", (SHELF, aside.name, json.dumps(damage)))
        with database.replacing(aside) as copy:
            copy.write_bytes(path.read_bytes())
        if identity(path) != before:  # another copy of the app has done it meanwhile
            aside.unlink()
            raise InterruptedError


def salvage(path: Path, db: sqlite3.Connection) -> Damage:
    """Fills an empty journal from a damaged file."""
    with db, closing(database.read_only(path)) as damaged:
        db.execute("BEGIN")
        ids, things = _copy_rows(path.read_bytes(), db)
        db.execute(
            "INSERT OR IGNORE INTO games SELECT id, game, start, coalesce("
            "(SELECT min(time) FROM entries WHERE game = d.id), updated), updated, "
            "instr(summary, '\"awaiting\": null') > 0, 0 FROM digests d"
        )
        now = time.time()
        db.execute(
            f"UPDATE games SET created = ?, updated = ? WHERE {database.ODD_GAME}", (now, now)
        )
        db.execute("DELETE FROM digests WHERE (id, updated) NOT IN (SELECT id, updated FROM games)")
        games = db.execute("SELECT id, start, updated, over, deleted FROM games").fetchall()
        saved, shortened = 0, []
        for id, start, updated, over, deleted in games:
            if _is_whole(db, damaged, id, start, updated, over):
                saved += not deleted
            else:
                _shorten(db, id, start)
                shortened += [] if deleted else [_label(id, start, updated)]
        orphans = "FROM entries WHERE game NOT IN (SELECT id FROM games)"
        times = dict(db.execute(f"SELECT game, max(time) {orphans} GROUP BY game"))
        db.execute(f"DELETE {orphans}")
        lost = sorted((ids | times.keys()) - {game[0] for game in games})
        things -= set(db.execute("SELECT kind, name FROM shelf"))
    return Damage(
        str(path),
        saved,
        tuple(shortened),
        tuple(_label(id, "", times.get(id)) for id in lost),
        tuple(sorted(name for kind, name in things if kind != SHELF)),
    )


def _copy_rows(data: bytes, db: sqlite3.Connection) -> tuple[set[str], set[tuple[str, str]]]:
    """Copies every row that is whole. Returns the games and things that the indexes name."""
    ids, things = set(), set()
    for indexed, row in pages.rows(data):
        shape = indexed, "".join(_LETTERS[type(value)] for value in row)
        if shape in _TABLES:
            db.execute(
                f"INSERT OR IGNORE INTO {_TABLES[shape]} VALUES ({','.join('?' * len(row))})", row
            )
        elif shape == (True, "tn"):
            ids.add(row[0])
        elif shape == (True, "ttn"):
            things.add(row[:2])
    return ids, things


def _unbroken(db: sqlite3.Connection, id: str) -> list[pages.Row]:
    """Returns a game's entries up to the first that is missing."""
    query = "SELECT number, line, source, time FROM entries WHERE game = ? ORDER BY number"
    return [row[1:] for at, row in enumerate(db.execute(query, (id,))) if row[0] == at]


def _is_whole(
    db: sqlite3.Connection,
    damaged: sqlite3.Connection,
    id: str,
    start: str,
    updated: float,
    over: bool,
) -> bool:
    log = _unbroken(db, id)
    if digest := db.execute("SELECT length FROM digests WHERE id = ?", (id,)).fetchone():
        return bool(digest[0] == len(log))
    found = db.execute("SELECT count(*) FROM entries WHERE game = ?", (id,)).fetchone()[0]
    if found != len(log) or (log and log[-1][-1] != updated):
        return False
    # Entries that were written together have one time, so the last of them may still be missing.
    try:
        query = "SELECT count(line) FROM entries WHERE game = ?"
        return bool(damaged.execute(query, (id,)).fetchone()[0] == len(log))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if over:
            return _ends(start, log) is True
        return bool(log) and database.code_of(error) == sqlite3.SQLITE_NOTADB


def _ends(start: str, log: list[pages.Row]) -> bool | None:
    """Says whether a log plays to the end of its game. Returns None if it does not play."""
    from companion.journal import Entry, Journal
    from companion.table import CORRECT, CORRECTED, Table

    verbs = [row[0].partition(" ")[0] for row in log]
    if verbs.count(CORRECT) != verbs.count(CORRECTED.line):
        return None
    with suppress(GameError), closing(Journal(None)) as scratch:
        scratch.append("", "", start, 0, [Entry(*row[:2]) for row in log], over=False)
        return Table.resume(scratch, "").position.awaiting is None
    return None


def _shorten(db: sqlite3.Connection, id: str, start: str) -> None:
    log = _unbroken(db, id)
    while (over := _ends(start, log)) is None and log:
        log.pop()
    db.execute("DELETE FROM entries WHERE game = ? AND number >= ?", (id, len(log)))
    db.execute("DELETE FROM digests WHERE id = ?", (id,))
    db.execute("UPDATE games SET over = ? WHERE id = ?", (bool(over), id))


def _label(id: str, start: str, updated: float | None) -> str:
    known: list[str] = []
    with suppress(GameError):
        position = record.parse(start).start
        known += game_of(position).players(position)
    with suppress(OverflowError, OSError, ValueError):
        known += [time.strftime("%Y-%m-%d %H:%M", time.localtime(updated))] if updated else []
    return f"{id} ({', '.join(known)})" if known else id
