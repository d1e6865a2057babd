"""The In Security adviser's strength, honesty and speed."""

import random
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

from benchmarks.common import interval, seconds
from companion.game import Roll
from companion.in_security import duel, estimate
from companion.in_security.advice import advise, computer_move
from companion.in_security.rules import InSecurity, Strength

Opponent = Callable[[random.Random], Strength]
OPPONENTS: dict[str, Opponent] = {
    "greedy": lambda rng: Strength.EASY,
    "steady": lambda rng: Strength.STEADY,
    "advisers": lambda rng: Strength.HARD,
}


def game(players: int, seed: int, opponent: Opponent) -> Iterator[InSecurity]:
    """Plays a game and returns every position.

    The adviser has seat 0, and the first turn goes round the seats.
    """
    rng = random.Random(seed)
    position = InSecurity.start("ABCDEF"[:players], seed % players)
    while position.awaiting:
        if position.dice_wanted:
            position = position.apply(Roll(tuple(rng.choices(range(1, 7), k=position.dice_wanted))))
        else:
            strength = opponent(rng) if position.turn else Strength.HARD
            position = position.after(computer_move(position, strength, rng))
        yield position


def strength(games: int) -> None:
    matches = [(3, "greedy"), *((n, "steady") for n in range(3, 7)), (3, "advisers")]
    for players, name in matches:
        wins = sum([*game(players, seed, OPPONENTS[name])][-1].share(0) for seed in range(games))
        print(f"{players} players, against {name}: {interval(wins, games)}", flush=True)


def honesty(games: int = 5000) -> None:
    """Compares stated chances on the adviser's turns, against how those games ended.

    So many games need the compiled rules, and the `train` extra.
    """
    from models.training import packed_rules
    from models.training.self_play import openings, values

    rng, layers, bands = np.random.default_rng(1), estimate.layers(), []
    packed_rules.seed(1)
    for players in range(3, 7):
        states, ids = openings(rng, np.full(games, players)), np.arange(games)
        seats, outcomes, stated = ids % players, np.zeros(games), []
        while len(ids):
            results, starts, steady = packed_rules.expand(states)
            results, owners = (
                results[:, : estimate.WIDTH],
                np.repeat(np.arange(len(ids)), np.diff(starts)),
            )
            passed = results[:, estimate.HACKING] == 0
            worth = values(layers, results, passed * (players - 1))[0]
            best = np.lexsort((-worth, owners))[starts[:-1]]
            stated.append(np.c_[ids, worth[best]][seats == 0])
            taken = np.where((seats > 0) & (rng.random(len(ids)) < estimate.FALLIBLE), steady, best)
            states, seats = results[taken], (seats - passed[taken]) % players
            outcomes[ids], over = values(layers, states, seats)
            states, seats, ids = states[~over], seats[~over], ids[~over]
        asked, chance = np.concatenate(stated).T
        bands.append(np.c_[chance, outcomes[asked.astype(int)]])
        print(f"{players} players, against assumed: {interval(outcomes.sum(), games)}")
    for players, rows in enumerate(bands, 3):
        means = [rows[np.minimum(4, rows[:, 0] * 5 // 1) == band].mean(axis=0) for band in range(5)]
        print(f"{players} players, stated/outcome:", *(f"{a:.1%}/{b:.1%}" for a, b in means))


def speed() -> None:
    for players in (2, 6):
        times = []
        for position in [p for s in range(8) for p in game(players, s, OPPONENTS["steady"])]:
            if position.awaiting == "move":
                duel.solved.cache_clear()  # nothing is remembered from the move before
                times.append(1000 * seconds(lambda position=position: advise(position)))
        print(f"{players} players: median {median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    speed()
    strength(600)
    honesty()
