"""Reads the saved games for lists and statistics: results, players, Systems and the dice's fairness."""

import csv
import io
import json
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from companion.core.errors import GameError
from companion.core.faces import values_on
from companion.following.follower import common
from companion.storage.digest import digest, real_dice
from companion.storage.journal import Journal, JournalError, Listing
from companion.storage.journal.database import Damaged, Row
from companion.storage.journal.digests import Digest, Part, seconds_played
from companion.storage.journal.merge import FORK
from companion.storage.renames import Renames
from companion.storage.table import Table

LEAST_PER_FACE = 10  # dice to expect of each face before the test is worth making
SUSPICIOUS = 0.01
COLUMNS = ("id", "played", "game", "name", "result", "secrets", "access", "system", "rolls")
BATCH = 200  # digests in one commit


class Standing(NamedTuple):
    """How a finished game went for one player. A field that the game does not have is None."""

    name: str  # as they are called now
    outcome: str
    share: float | None  # of the win
    secrets: int | None
    access: int | None
    system: str | None
    rolls: int | None
    actions: str  # the class of each that they chose, with spaces between; quick to load
    computer: bool

    @property
    def turns(self) -> int:
        """Returns the number of turns that the player took or, in a game without turns, of rolls."""
        return self.rolls or len(self.actions.split())


class Played(NamedTuple):
    """The summary of one saved game. If it is damaged, `dice`, `people` and `results` are empty."""

    listing: Listing
    begun: float
    seconds: float  # of play, without breaks; 0 if it was imported
    dice: dict[int, list[int]]  # how often each face came up on real dice, by their sides
    people: list[str]
    results: list[Standing]  # none until it is over
    mistakes: str | None  # as JSON, once they have been worked out


def _digests(
    journal: Journal, part: Part, limit: int, id: str | None
) -> Iterator[tuple[Row, str | None]]:
    """Yields each game's row and a part of its digest as JSON, or None if the game cannot be replayed.

    A digest that is missing, as all are in a journal of format 1, is made and stored.
    """
    made: dict[str, Digest] = {}
    storing = True
    rows = journal.digests(part, limit, id)
    for at, row in enumerate(rows, 1):
        body = row[-1]
        if body is None and (table := _replayed(journal, row[0])):
            made[table.id] = digest(table.steps, table.position, table.version)
            body = getattr(made[table.id], part)
            row = (*row[:5], seconds_played(journal.times(table.id)), *row[6:])
        if made and (len(made) == BATCH or at == len(rows)):
            try:
                if storing:
                    journal.store_digests(made)
            except JournalError:  # it is read-only or locked, so they are made again next time
                storing = False
            made = {}
        yield row, body


def _replayed(journal: Journal, id: str) -> Table | None:
    try:
        return Table.resume(journal, id)
    except Damaged:
        raise
    except GameError:
        return None


def summaries(journal: Journal, id: str | None = None) -> Iterator[tuple[Listing, str | None]]:
    """Yields each saved game's position as JSON, the latest first, or None if it cannot be replayed."""
    return ((Listing(*row[:4]), body) for row, body in _digests(journal, "summary", -1, id))


def played(journal: Journal, limit: int = -1, id: str | None = None) -> list[Played]:
    """Returns the saved games, the latest first, or the one with this id."""
    games, renames = {}, Renames(journal)
    for row, body in _digests(journal, "tally", limit, id):
        dice, people, results = json.loads(body) if body else ([], [], [])
        begun, seconds, mistakes = row[4:7]
        standings = list(map(Standing._make, results))
        if renames.all:
            now = partial(renames.now, begun=begun, id=row[0])
            people = list(map(now, people))
            standings = [s if s.computer else s._replace(name=now(s.name)) for s in standings]
        listing = Listing(*row[:4])
        games[listing.id] = Played(
            listing, begun, seconds or 0, dict(dice), people, standings, mistakes
        )
    for fork in [id for id in games if id.endswith(FORK)]:
        with suppress(GameError):
            games[fork] = games[fork]._replace(dice=_own_dice(journal, fork, games))
    return list(games.values())


def _own_dice(journal: Journal, fork: str, counted: Iterable[str]) -> dict[int, list[int]]:
    """Returns the face counts of a game's second copy, without the rolls that it shares with the first.

    A restore keeps a game twice if it went differently in the backup.
    """
    table = Table.resume(journal, fork)
    earlier = (id for id in counted if id != fork and fork.startswith(id))
    copies = (Table.resume(journal, id) for id in earlier if not fork[len(id) :].strip(FORK))
    events = [step.event for step in table.steps]
    shared = max((common(events, [s.event for s in copy.steps]) for copy in copies), default=0)
    return real_dice(table.steps[shared:], table.start.sides)


def _inert(text: str) -> str:
    """Quotes a name that begins like a formula, which a spreadsheet would run."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def results_csv(games: Iterable[Played]) -> str:
    """Returns a row for each player of each finished game. The byte-order mark is for Excel."""
    out = io.StringIO("\ufeff")
    out.seek(1)
    rows = csv.writer(out)
    rows.writerow(COLUMNS)
    inert = cache(_inert)
    for game in games:
        id, kind, updated, _ = game.listing
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(updated))
        rows.writerows(
            (id, when, kind, inert(name), outcome, secrets, access, inert(system or ""), rolls)
            for name, outcome, _, secrets, access, system, rolls, _, _ in game.results
        )
    return out.getvalue()


@dataclass
class Career:
    name: str
    computer: bool
    latest: Played
    games: int = 0
    wins: float = 0
    chosen: list[str] = field(default_factory=list)  # their `Standing.actions` in each game

    @property
    def actions(self) -> Counter[str]:
        return Counter(" ".join(self.chosen).split())


@dataclass
class Fairness:
    """How often each face of one kind of die has come up, and whether that looks like chance."""

    counts: list[int]
    sides: int

    @property
    def faces(self) -> range:
        return values_on(self.sides)

    @property
    def needed(self) -> int:
        """Returns how many more dice must be rolled before anything can be said."""
        return max(0, LEAST_PER_FACE * len(self.counts) - sum(self.counts))

    @property
    def p_value(self) -> float | None:
        """Returns the p-value of Pearson's chi-squared test, or None while there are too few dice.

        The formula holds for odd degrees of freedom, which every kind of die has.
        """
        if self.needed:
            return None
        expected = sum(self.counts) / len(self.counts)
        half = sum((count - expected) ** 2 for count in self.counts) / expected / 2
        terms = sum(
            half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(len(self.counts) // 2 - 1)
        )
        return float(math.erfc(half**0.5) + math.exp(-half) * terms)


class Statistics:
    """Totals by player, System and kind of die. Computers are counted apart from people."""

    def __init__(self, games: Iterable[Played]) -> None:
        self.players: dict[tuple[str, bool], Career] = {}
        self.systems: dict[str, Counter[str]] = defaultdict(Counter)
        thrown = {sides: [[0] * sides] for sides in (6, 10)}
        for game in games:
            for sides, counts in game.dice.items():
                thrown.setdefault(sides, []).append(counts)
            for system, outcome in {(r.system, r.outcome) for r in game.results}:
                if system is not None:
                    self.systems[system][outcome] += 1
            for result in game.results:
                if result.share is not None:
                    self._count(game, result)
        self.dice = {
            sides: Fairness([sum(face) for face in zip(*rows, strict=True)], sides)
            for sides, rows in sorted(thrown.items())
        }

    def _count(self, game: Played, result: Standing) -> None:
        key = result.name.casefold(), result.computer
        if (career := self.players.get(key)) is None:
            career = self.players[key] = Career(result.name, result.computer, game)
        career.games += 1
        career.wins += result.share or 0
        career.chosen.append(result.actions)
