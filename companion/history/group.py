"""How the people at a table have done against each other, tonight and over time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median
from typing import NamedTuple

from companion.history.played import Played, Standing

EVENING = 6 * 3600  # seconds; a longer time without a game ends an evening


class Who(NamedTuple):
    """Identifies a player. A computer and a person of the same name are different players."""

    name: str
    computer: bool = False

    @property
    def key(self) -> tuple[str, bool]:
        return self.name.casefold(), self.computer

    @classmethod
    def of(cls, standing: Standing) -> "Who":
        return cls(standing.name, standing.computer)


def filtered(games: Iterable[Played], kind: str, who: Who | None) -> list[Played]:
    """Returns the games of this kind in which `who` played. An empty kind or None matches all."""

    def has(game: Played, key: tuple[str, bool]) -> bool:
        return key in {one.key for one in (*map(Who.of, game.results), *map(Who, game.people))}

    return [g for g in games if kind in ("", g.listing.game) and (not who or has(g, who.key))]


def regulars(games: Iterable[Played]) -> list[Who]:
    """Returns everyone who has finished a game: people before computers, then by games played."""
    counts, names = Counter[tuple[str, bool]](), dict[tuple[str, bool], Who]()
    for who in (Who.of(result) for game in games for result in game.results):
        counts[who.key] += 1
        names.setdefault(who.key, who)
    return sorted(names.values(), key=lambda who: (who.computer, -counts[who.key]))


def tonight(games: Iterable[Played], now: float) -> list[Played]:
    """Returns the games of the evening that is under way, even past midnight. The latest is first."""
    evening = []
    for game in games:
        if now - game.listing.updated > EVENING:
            break
        evening.append(game)
        now = game.listing.updated
    return evening


@dataclass
class Rivalry:
    """The games that two players both finished, and how many of them each won."""

    one: Who
    other: Who
    games: int = 0
    wins: float = 0
    losses: float = 0  # those that the other won


def head_to_head(games: Iterable[Played], who: Who | None = None) -> list[Rivalry]:
    """Returns the results between every two players, or only between `who` and each opponent.

    Human opponents come before computers, and then the pairs that have met most often.
    """
    pairs: dict[object, Rivalry] = {}
    first = who.key if who else None
    for game in games:
        rivals = [(Who.of(r), r.share) for r in game.results if r.share is not None]
        rivals.sort(key=lambda rival: (rival[0].key != first, rival[0].computer, rival[0].key))
        for (one, wins), (other, losses) in combinations(rivals, 2):
            if first in (None, one.key):
                pair = pairs.setdefault((one.key, other.key), Rivalry(one, other))
                pair.games += 1
                pair.wins += wins
                pair.losses += losses
    return sorted(pairs.values(), key=lambda pair: (pair.other.computer, -pair.games))


class Length(NamedTuple):
    """The length of finished games of one kind, in turns or, for a game without turns, in rolls."""

    in_rolls: bool
    usual: int
    shortest: int
    longest: int
    minutes: int | None  # usually, of those that were played here and not imported


def lengths(games: Iterable[Played]) -> dict[str, Length]:
    kinds = defaultdict(list)
    for game in games:
        if game.results:
            kinds[game.listing.game].append(game)
    return {kind: _length(found) for kind, found in kinds.items()}


def _length(games: Sequence[Played]) -> Length:
    steps = [
        game.results[0].rolls or sum(result.turns for result in game.results) for game in games
    ]
    seconds = [game.seconds for game in games if game.seconds]
    minutes = max(1, round(median(seconds) / 60)) if seconds else None
    in_rolls = games[0].results[0].rolls is not None
    return Length(in_rolls, round(median(steps)), min(steps), max(steps), minutes)
