"""What the saved games add up to: results, players, Systems, and whether the dice are fair."""

import csv
import io
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from companion.errors import GameError, unwritable
from companion.game import Roll
from companion.games import Result, game_of
from companion.headers import UNREAL
from companion.journal import Journal, Listing
from companion.table import Table

LEAST_PER_FACE = 10  # dice to expect of each face before the test is worth making
SUSPICIOUS = 0.01
COLUMNS = ("id", "played", "game", "name", "result", "secrets", "access", "system", "rolls")


class Played(NamedTuple):
    listing: Listing
    table: Table

    @property
    def results(self) -> list[Result]:
        """Returns each player's result, or none if the game is not over."""
        end = self.table.position
        return game_of(end).results(self.table.steps, end) if self.listing.over else []


def played(journal: Journal) -> Iterator[Played]:
    """Yields the saved games, the latest first. A damaged game is passed over."""
    for listing in journal.games():
        with suppress(GameError):
            yield Played(listing, Table.resume(journal, listing.id))


def write_new(path: Path, text: str) -> None:
    """Writes text to a new file. It never overwrites one."""
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise GameError(unwritable(path, error)) from None


def _inert(text: str) -> str:
    """Quotes a name that begins like a formula, which a spreadsheet would run."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def results_csv(games: Iterable[Played]) -> str:
    """Returns a row for each player of each finished game. The byte-order mark is for Excel."""
    out = io.StringIO("\ufeff")
    out.seek(1)
    rows = csv.writer(out)
    rows.writerow(COLUMNS)
    for game in games:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.listing.updated))
        for r in game.results:
            own = [_inert(r.name), r.outcome, r.secrets, r.access, _inert(r.system or ""), r.rolls]
            rows.writerow([game.listing.id, when, game.listing.game, *own])
    return out.getvalue()


@dataclass
class Career:
    name: str
    games: int = 0
    wins: float = 0
    actions: Counter[type] = field(default_factory=Counter)
    latest: list[int] = field(default_factory=list)  # Secrets through their latest game


@dataclass
class Fairness:
    counts: list[int]

    @property
    def needed(self) -> int:
        """Returns how many more dice must be rolled before anything can be said."""
        return max(0, LEAST_PER_FACE * len(self.counts) - sum(self.counts))

    @property
    def p_value(self) -> float | None:
        """Runs Pearson's chi-squared test. Both dice have an odd number of degrees of freedom."""
        if self.needed:
            return None
        expected = sum(self.counts) / len(self.counts)
        half = sum((count - expected) ** 2 for count in self.counts) / expected / 2
        terms = sum(
            half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(len(self.counts) // 2 - 1)
        )
        return float(math.erfc(half**0.5) + math.exp(-half) * terms)


class Statistics:
    def __init__(self, games: Iterable[Played]) -> None:
        self.players: dict[str, Career] = {}
        self.systems: dict[str, Counter[str]] = defaultdict(Counter)
        self.dice = {sides: Fairness([0] * sides) for sides in (6, 10)}
        for game in games:
            for step in game.table.steps:
                if isinstance(step.event, Roll) and step.event.source not in UNREAL:
                    for die in step.event.dice:
                        self.dice[step.before.sides].counts[die - 1] += 1
            results = game.results
            for system, outcome in {(r.system, r.outcome) for r in results}:
                if system is not None:
                    self.systems[system][outcome] += 1
            for result in results:
                if result.share is not None:
                    career = self.players.setdefault(result.name.casefold(), Career(result.name))
                    career.games += 1
                    career.wins += result.share
                    career.actions.update(result.actions)
                    career.latest = career.latest or list(result.scores)
