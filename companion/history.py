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
from companion.game import Roll, Source
from companion.in_security.moves import Action
from companion.in_security.rules import InSecurity
from companion.intrusion.rules import Intrusion
from companion.journal import Journal, Listing
from companion.table import Table

UNREAL = (Source.VIRTUAL, Source.DEMO)
LEAST_PER_FACE = 10  # dice to expect of each face before the test is worth making
SUSPICIOUS = 0.01
COLUMNS = ("id", "played", "game", "name", "result", "secrets", "access", "system", "rolls")


class Played(NamedTuple):
    listing: Listing
    table: Table


def played(journal: Journal) -> Iterator[Played]:
    """The latest first. A damaged game is passed over."""
    for listing in journal.games():
        with suppress(GameError):
            yield Played(listing, Table.resume(journal, listing.id))


def write_new(path: Path, text: str) -> None:
    """Never overwrites a file."""
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise GameError(unwritable(path, error)) from None


def _inert(text: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def results_csv(games: Iterable[Played]) -> str:
    """A row for each player or Hacker of each finished game. The byte-order mark is for Excel."""
    out = io.StringIO("\ufeff")
    out.seek(1)
    rows = csv.writer(out)
    rows.writerow(COLUMNS)
    for listing, table in games:
        end, when = table.position, time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.updated))
        head = [listing.id, when, end.GAME]
        if isinstance(end, InSecurity) and listing.over:
            for seat, (name, secrets, access) in enumerate(end.players):
                result = (
                    "lost" if not end.share(seat) else "won" if end.share(seat) == 1 else "shared"
                )
                rows.writerow([*head, _inert(name), result, secrets, access, "", ""])
        elif isinstance(end, Intrusion) and listing.over:
            for name, _ in end.hackers:
                rows.writerow(
                    [*head, _inert(name), end.status, "", "", _inert(end.system.name), end.rolls]
                )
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
        """How many more dice must be rolled before anything can be said."""
        return max(0, LEAST_PER_FACE * len(self.counts) - sum(self.counts))

    @property
    def p_value(self) -> float | None:
        """Pearson's chi-squared test. Both dice have an odd number of degrees of freedom."""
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
        for listing, table in games:
            end = table.position
            for step in table.steps:
                if isinstance(step.event, Roll) and step.event.source not in UNREAL:
                    for die in step.event.dice:
                        self.dice[end.sides].counts[die - 1] += 1
            if listing.over and isinstance(end, Intrusion):
                self.systems[end.system.name][end.status] += 1
            elif listing.over and isinstance(end, InSecurity):
                self._add_players(table, end)

    def _add_players(self, table: Table, end: InSecurity) -> None:
        turns = [
            (step.before, step.event) for step in table.steps if isinstance(step.before, InSecurity)
        ]
        for seat, player in enumerate(end.players):
            career = self.players.setdefault(player.name.casefold(), Career(player.name))
            career.games += 1
            career.wins += end.share(seat)
            career.actions.update(
                type(e) for p, e in turns if p.turn == seat and isinstance(e, Action)
            )
            if not career.latest:
                career.latest = [*(p.players[seat].secrets for p, _ in turns), player.secrets]
