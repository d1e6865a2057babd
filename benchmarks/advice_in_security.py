"""The In Security adviser's strength, honesty and speed.

Games are played many at a time by `models.training.games`, whose choices a test holds to `advise`'s.
"""

import random
import time
from statistics import median

import numpy as np
import typer

from benchmarks.common import interval
from companion.core.dice import Array
from companion.core.game import Roll
from companion.in_security import duel, packed
from companion.in_security.advice import advise, computer_move
from companion.in_security.estimate import ALIKE, SLIPS, USUAL, estimate, network
from companion.in_security.rules import InSecurity, Strength
from models.training.games import Player, adviser, match, rated, slipping, steady

SEED = 1000  # nothing was tuned on it
BANDS = 5
ASSUMED = slipping(adviser, SLIPS[USUAL])


def strength(others: Player, players: int, games: int, watching: bool = True) -> str:
    wins = 0.0
    for _, states, seats, _ in match(adviser, others, players, games, SEED, watching):
        over = packed.is_over(states)
        wins += packed.shares(states[over])[np.arange(over.sum()), seats[over]].sum()
    return interval(wins, games)


def _bands(stated: Array, outcomes: Array) -> str:
    bands = np.minimum(BANDS - 1, stated * BANDS // 1)
    means = ((stated[bands == n].mean(), outcomes[bands == n].mean()) for n in np.unique(bands))
    return " ".join(f"{said:.1%}/{came:.1%}" for said, came in means)


def honesty(others: Player, players: int, games: int) -> str:
    """Returns the adviser's wins, and the chances that it stated beside how those games ended."""
    outcomes, asked, stated = np.zeros(games), [], []
    for ids, states, seats, told in match(adviser, others, players, games, SEED):
        over = packed.is_over(states)
        outcomes[ids[over]] = packed.shares(states[over])[np.arange(over.sum()), seats[over]]
        if (own := ~over & (seats == 0)).any():
            moves, chances = rated(states[own], told[own])
            asked.append(ids[own])
            stated.append(np.maximum.reduceat(chances, moves.starts))
    bands = _bands(np.concatenate(stated), outcomes[np.concatenate(asked)])
    return f"{interval(outcomes.sum(), games)}; stated/outcome {bands}"


def side_by_side(players: int, games: int) -> str:
    """Returns every seat's chance as a review states it beside the outcome, when all play as assumed."""
    outcomes, asked, stated = np.zeros((games, players)), [], []
    for ids, states, seats, _ in match(ASSUMED, ASSUMED, players, games, SEED, watching=False):
        over, order = packed.is_over(states), (seats[:, None] + np.arange(players)) % players
        chances = np.take_along_axis(estimate(network(players), states)[:, ALIKE], order, axis=1)
        outcomes[ids[over]] = chances[over]
        asked.append(ids[~over])
        stated.append(chances[~over])
    return _bands(np.concatenate(stated), outcomes[np.concatenate(asked)])


def speed(players: int) -> str:
    times, rng = [], random.Random(SEED)
    for _ in range(4):
        position, past = InSecurity.start("ABCDEF"[:players]), []
        while position.awaiting:
            event = Roll(tuple(rng.choices(range(1, 7), k=position.dice_wanted)))
            if position.awaiting == "move":
                duel.solved.cache_clear()  # nothing is remembered from the move before
                began = time.process_time()
                advise(position, past)
                times.append(1000 * (time.process_time() - began))
                event = computer_move(position, Strength.STEADY, rng)
            past.append((position, event, position := position.apply(event)))
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms"


def main(players: list[int], games: int = 3000) -> None:
    for count in players:
        print(f"{count} players: {speed(count)}", flush=True)
        if count == 2:
            continue
        print("  against steady:", honesty(steady, count, games), flush=True)
        print("  the same, not watching them:", strength(steady, count, games, False), flush=True)
        print("  against assumed:", honesty(ASSUMED, count, games), flush=True)
        print("  side by side, stated/outcome:", side_by_side(count, games), flush=True)


if __name__ == "__main__":
    typer.run(main)
