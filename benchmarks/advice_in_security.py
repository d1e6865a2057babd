"""The In Security adviser's strength, honesty and speed, on the real rules."""

import random
import sys
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

from benchmarks.common import interval, seconds
from companion.game import Roll
from companion.in_security import duel
from companion.in_security.advice import advise, chances, computer_move
from companion.in_security.estimate import FALLIBLE
from companion.in_security.rules import InSecurity, Strength

Opponent = Callable[[random.Random], Strength]
OPPONENTS: dict[str, Opponent] = {
    "greedy": lambda rng: Strength.EASY,
    "steady": lambda rng: Strength.STEADY,
    "assumed": lambda rng: Strength.STEADY if rng.random() < FALLIBLE else Strength.HARD,
    "advisers": lambda rng: Strength.HARD,
}


def game(players: int, seed: int, opponent: Opponent) -> Iterator[InSecurity]:
    """Every position. The adviser has seat 0, and the first turn goes round the seats."""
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


def honesty(games: int) -> None:
    """Stated chances on the adviser's turns, against how those games ended."""
    rows = []
    for players in range(3, 7):
        wins = 0.0
        for seed in range(games):
            positions = [*game(players, seed + players * games, OPPONENTS["assumed"])]
            asked = [p for p in positions if p.turn == 0 and p.awaiting == "move"]
            wins += (outcome := positions[-1].share(0))
            rows += [(players, chances([p], 0)[0], outcome) for p in asked[seed % 3 :: 3]]
        _, stated, outcome = np.mean([row for row in rows if row[0] == players], axis=0)
        print(f"{players} players, against assumed: {interval(wins, games)}; ", end="")
        print(f"stated {stated:.1%}, outcome {outcome:.1%}", flush=True)
    for low in range(5):
        band = [row[1:] for row in rows if min(4, int(row[1] * 5)) == low]
        stated, outcome = np.mean(band, axis=0)
        print(f"  band {low * 20}%+: stated {stated:.1%}, outcome {outcome:.1%} of {len(band)}")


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
    strength(int(sys.argv[1]) if sys.argv[1:] else 600)
    honesty(int(sys.argv[1]) if sys.argv[1:] else 600)
