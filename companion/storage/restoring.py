"""Adds a backup's games, Systems, Hackers and players to the journal, and says what that did."""

import sqlite3
from typing import NamedTuple

from companion.storage import automatic, garbled, renames
from companion.storage.journal import Journal
from companion.storage.journal.merge import FORK


class Things(NamedTuple):
    """The names of a backup's Systems, or of its Hackers, sorted by what the restore did with them."""

    added: list[str]
    skipped: list[str]  # another that differs has the name here
    same: list[str]  # they were here already


class Added(NamedTuple):
    games: set[str]
    things: dict[str, Things]  # by their kind
    renames: list[renames.RosterChange]  # those that hold for the added games


def add_backup(journal: Journal, backup: sqlite3.Connection) -> Added:
    """Adds what a backup has and the journal lacks. It overwrites nothing but damaged text."""

    def shelf(kind: str) -> dict[str, str]:
        return dict(backup.execute("SELECT name, body FROM shelf WHERE kind = ?", (kind,)))

    def wanted(kind: str, name: str) -> bool:
        return name in things[kind].added if kind in things else kind != renames.SHELF

    ours = {kind: journal.shelf(kind) for kind in garbled.NAMED_KINDS}
    for kind, name in garbled.mend(journal, backup):
        del ours[kind][name]  # so that it is reported as added
    things = {kind: _compared(ours[kind], shelf(kind)) for kind in ours}
    before = journal.all_begun()
    games = automatic.mend(journal, backup) | journal.add(backup, wanted=wanted)
    arrived = {id: at for id, at in journal.all_begun().items() if id.rstrip(FORK) not in before}
    return Added(games, things, renames.Renames(journal).adopt(shelf(renames.SHELF), arrived))


def _compared(ours: dict[str, str], theirs: dict[str, str]) -> Things:
    here, found = {name.casefold(): body for name, body in ours.items()}, Things([], [], [])
    for name, body in sorted(theirs.items()):
        own = here.get(name.casefold())
        (found.added if own is None else found.same if own == body else found.skipped).append(name)
    return found
