"""Finds saved things, such as Systems, whose text cannot be read, and mends them from backups.

Unlike a game's log they are edited, so a difference from a backup does not show that they are damaged.
"""

import json
import sqlite3
import time
from contextlib import closing, suppress

from companion.core.games import all_games
from companion.storage.journal import Journal, backups, database
from companion.storage.journal.damage import DAMAGE_SHELF, Damage

NAMED_KINDS = ("system", "hacker", "roll")  # the things on the shelf that people save by name


def _is_readable(kind: str, body: str) -> bool:
    return all(game.can_read_saved(kind, body) for game in all_games().values())


def _find(journal: Journal) -> list[tuple[str, str]]:
    """Returns the kind and name of each saved thing that cannot be read."""
    return [
        (kind, name)
        for kind in NAMED_KINDS
        for name, body in journal.shelf(kind).items()
        if not _is_readable(kind, body)
    ]


def _readable_text(backup: sqlite3.Connection, kind: str, name: str) -> str | None:
    query = "SELECT body FROM shelf WHERE kind = ? AND name = ? AND typeof(body) = 'text'"
    bodies = (body for (body,) in backup.execute(query, (kind, name)))
    return next((body for body in bodies if _is_readable(kind, body)), None)


def _backup_with(journal: Journal, kind: str, name: str) -> str:
    """Returns the newest automatic backup in which a thing can be read, or "" if there is none."""
    for path in backups.automatic(journal.path) if journal.path else ():
        with suppress(sqlite3.Error), closing(database.read_only(path)) as backup:
            if _readable_text(backup, kind, name):
                return str(path)
    return ""


def report(journal: Journal) -> None:
    """Stores a damage report for each unreadable thing, and ends those that no longer apply."""
    found, reported = _find(journal), set[str]()
    for key, damage in journal.damage().items():
        if damage.garbled and not any(name in damage.garbled for _, name in found):
            journal.shelve(DAMAGE_SHELF, key, None)
        reported.update(damage.garbled)
    for kind, name in found:
        if name not in reported:
            body = json.dumps(Damage(_backup_with(journal, kind, name), garbled=(name,)))
            journal.shelve(DAMAGE_SHELF, f"garbled-{time.time_ns()}-{kind}-{name}", body)


def mend(journal: Journal, backup: sqlite3.Connection) -> set[tuple[str, str]]:
    """Gives each unreadable thing the text that a backup has. Returns their kinds and names."""
    mended = set()
    for kind, name in _find(journal):
        if body := _readable_text(backup, kind, name):
            journal.shelve(kind, name, body)
            mended.add((kind, name))
    report(journal)
    return mended


def set_aside(journal: Journal) -> None:
    """Moves the reported things to a kind that nothing lists, so that they are not reported again."""
    reported = {name for damage in journal.damage().values() for name in damage.garbled}
    for kind, name in _find(journal) if reported else ():
        if name in reported:
            journal.shelve(f"garbled {kind}", name, journal.shelf(kind)[name])
            journal.shelve(kind, name, None)
