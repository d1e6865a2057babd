"""What the players of earlier games are called now. The games themselves are never rewritten."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from companion.journal import Journal

SHELF = "rename"


class Rename(NamedTuple):
    key: str  # its name on the shelf
    time: float
    old: str
    new: str  # empty if the player was only taken off the roster


class Renames:
    """A rename holds for the games that were begun before it, so the old name is free again."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        stored = []
        for key, body in journal.shelf(SHELF).items():
            with suppress(ValueError, TypeError):  # a garbled one must not stop every list
                moment, old, new = json.loads(body)
                stored.append(Rename(key, float(moment), str(old), str(new)))
        self.all = sorted(stored, key=lambda rename: (rename.time, rename.key))

    def now(self, name: str, begun: float) -> str:
        """Returns the present name of someone who played a game that was begun at this time."""
        for rename in self.all:
            if rename.new and begun <= rename.time and name.casefold() == rename.old.casefold():
                name = rename.new
        return name

    def add(self, old: str, new: str) -> Rename:
        rename = Rename(f"{len(self.all):06} {old} > {new}", time.time(), old, new)
        self._journal.shelve(SHELF, rename.key, json.dumps(rename[1:]))
        self.all.append(rename)
        return rename

    def take_back(self, key: str) -> None:
        self._journal.shelve(SHELF, key, None)
        self.all = [rename for rename in self.all if rename.key != key]
