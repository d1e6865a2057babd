"""What the players of earlier games are called now. The games themselves are never rewritten."""

import json
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from companion.storage.journal import Journal
from companion.storage.journal.merge import FORK

SHELF = "rename"


class RosterChange(NamedTuple):
    key: str  # its name on the shelf
    time: float
    old: str  # empty if the player was only added to the roster
    new: str  # empty if the player was only taken off it
    scope: frozenset[str] | None = None  # the games and roster entries that it was made for

    def covers(self, id: str, begun: float) -> bool:
        """Says whether this rename applies to the game or roster entry `id`, begun at that time.

        A rename stored in format 2 has no scope, and applies to all that was begun before it.
        """
        return begun <= self.time if self.scope is None else id.rstrip(FORK) in self.scope


def _read(shelf: Mapping[str, str]) -> list[RosterChange]:
    stored = []
    for key, body in shelf.items():
        with suppress(ValueError, TypeError):  # a garbled one must not stop every list
            moment, old, new, *listed = json.loads(body)
            scope = frozenset(listed[0]) if listed else None
            stored.append(RosterChange(key, float(moment), str(old), str(new), scope))
    return sorted(stored, key=lambda rename: (rename.time, rename.key))


class Renames:
    """The stored renames. Each applies only to games played before it, so the old name can be reused."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.all = _read(journal.shelf(SHELF))

    def now(self, name: str, begun: float, id: str) -> str:
        """Returns the present name of someone in a game, or in the roster entry with that key."""
        for rename in self.all:
            if rename.new and name.casefold() == rename.old.casefold() and rename.covers(id, begun):
                name = rename.new
        return name

    def add(self, old: str, new: str, games: Collection[str] = ()) -> None:
        """Stores a rename that applies to these games, all deleted games and the present roster.

        An empty `old` adds a player to the roster, and an empty `new` removes one.
        """
        entries = (change.key for change in self.all if not (change.old and change.new))
        ids = (*games, *self._journal.all_begun(deleted_only=True), *entries) if old else ()
        moment = max(time.time(), *(change.time + 1e-3 for change in self.all), 0)
        key = f"{len(self.all):06} {old} > {new}"
        self._store(RosterChange(key, moment, old, new, frozenset(id.rstrip(FORK) for id in ids)))

    def adopt(self, shelf: Mapping[str, str], arrived: Mapping[str, float]) -> list[RosterChange]:
        """Takes a backup's changes for the games that came with it, and returns the renames among them.

        `arrived` says when each of those games was begun. No game that was here is touched, so a
        merge that was undone stays undone.
        """
        ours, came, taken = {change.key: change for change in self.all}, dict(arrived), []
        for change in _read(shelf):
            covered = frozenset(id for id, begun in came.items() if change.covers(id, begun))
            if not (own := ours.get(change.key)):
                if covered or not change.old:
                    self._store(change._replace(scope=covered))
                    taken.append(change)
                if not (change.old and change.new):
                    came[change.key] = change.time
            elif own.scope is not None and not covered <= own.scope:
                self._store(own._replace(scope=own.scope | covered))
        return [change for change in taken if change.old and change.new]

    def take_back(self, key: str) -> None:
        self._journal.shelve(SHELF, key, None)
        self.all = [rename for rename in self.all if rename.key != key]

    def _store(self, rename: RosterChange) -> None:
        body = json.dumps([rename.time, rename.old, rename.new, sorted(rename.scope or ())])
        self._journal.shelve(SHELF, rename.key, body)
        self.all = [*(other for other in self.all if other.key != rename.key), rename]
