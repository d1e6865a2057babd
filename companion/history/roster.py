"""The people who play at this table: everyone in the saved games, and those added by hand."""

import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from companion.core.errors import Illegal
from companion.core.game import Position, check_names
from companion.core.games import game_of
from companion.core.messages import msg
from companion.core.text import quoted, tidy
from companion.history.played import Played, played
from companion.storage.journal import Journal, JournalError
from companion.storage.renames import Renames, RosterChange
from companion.storage.table import Table

RECENT = 200  # games, whose players a set-up form offers


@dataclass
class Member:
    name: str
    last: float  # when they last played, or were added
    games: set[str] = field(default_factory=set)  # by id
    kinds: set[str] = field(default_factory=set)  # of game


class Roster:
    """The known players, with names matched in any case. A refused change raises GameError."""

    def __init__(self, journal: Journal, games: Iterable[Played]) -> None:
        self.renames, self._everyone = Renames(journal), dict[str, Member]()
        for game in games:
            for name in game.people:
                member = self._member(name, game.listing.updated)
                member.games.add(game.listing.id)
                member.kinds.add(game.listing.game)
        removed: dict[str, RosterChange] = {}
        for change in self.renames.all:
            if not change.old:
                name = self.renames.now(change.new, change.time, change.key)
                removed.pop(self._member(name, change.time).name.casefold(), None)
            elif not change.new:
                removed[self.renames.now(change.old, change.time, change.key).casefold()] = change

        def is_back(member: Member, removal: RosterChange) -> bool:
            others = removal.scope is not None and not member.games <= removal.scope
            return others or member.last > removal.time

        everyone = self._everyone.items()
        present = (m for key, m in everyone if key not in removed or is_back(m, removed[key]))
        self.members = sorted(present, key=lambda member: -member.last)

    def _member(self, name: str, seen: float) -> Member:
        if (member := self._everyone.get(name.casefold())) is None:
            member = self._everyone[name.casefold()] = Member(name, seen)
        member.last = max(member.last, seen)
        return member

    def __getitem__(self, name: str) -> Member:
        if name.casefold() not in self._everyone:
            raise Illegal(msg("{name} is not on the roster.", name=quoted(name)))
        return self._everyone[name.casefold()]

    def other_called(self, name: str, than: str) -> Member | None:
        """Returns the member called `name`, unless that is the member called `than`."""
        key = tidy(name).casefold()
        return None if key == than.casefold() else self._everyone.get(key)

    def add(self, name: str) -> None:
        check_names([tidy(name)])
        self.renames.add("", tidy(name))

    def remove(self, name: str) -> None:
        """Takes someone off the roster until they play again. Their games stay."""
        self.renames.add(self[name].name, "", self[name].games)

    def check_rename(self, old: str, new: str) -> None:
        check_names([tidy(new)])
        member, other = self[old], self.other_called(new, old)
        if other and member.games & other.games:
            raise Illegal(
                msg(
                    "{one} and {other} played in the same game, so they are two people.",
                    one=member.name,
                    other=other.name,
                )
            )

    def rename(self, old: str, new: str) -> None:
        """Renames someone in every game so far. If the name is another's, the two are merged."""
        self.check_rename(old, new)
        other = self.other_called(new, old)
        self.renames.add(self[old].name, other.name if other else tidy(new), self[old].games)


def rematch(table: Table, rng: random.Random) -> Position:
    """Returns the start of a new game for the people who ended this one, as they are called now."""
    game = game_of(table.start)
    start = game.rematch(table.position, rng)
    with suppress(JournalError):
        renames, begun = Renames(table.journal), table.journal.begun(table.id)
        return game.renamed(start, lambda name: renames.now(name, begun, table.id))
    return start


def recent_players(journal: Journal, kind: str) -> list[str]:
    """Returns the names to offer for a new game of a kind, the latest to play first."""
    with suppress(JournalError):
        members = Roster(journal, played(journal, RECENT)).members
        return [member.name for member in members if kind in member.kinds or not member.kinds]
    return []
