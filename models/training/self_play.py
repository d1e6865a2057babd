"""Learns the chances for three to six players: `python -m models.training.self_play OUT ROUNDS`.

Many games advance together. In each, one seat plays the network's best and the others are fallible.
The network is fitted to that seat's TD(lambda) returns.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn

from companion.dice import Array
from companion.in_security import estimate
from companion.in_security.estimate import ACCESS, HACKING, PLAYERS, POOL, SECRETS, WIDTH
from companion.in_security.rules import GOAL
from models.training import packed_rules

GAMES, PLIES, BATCH = 1024, 16, 512
TRACE = 0.7
EXPLORE = 0.04


def openings(rng: np.random.Generator, players: Array) -> Array:
    states = np.zeros((len(players), WIDTH), np.int64)
    states[:, PLAYERS], states[:, ACCESS:] = players, np.arange(6) < players[:, None]
    states[:, SECRETS:ACCESS] = states[:, ACCESS:] * (players[:, None] - 2)
    states[np.arange(len(players)), POOL + rng.integers(6, size=len(players))] = 1
    return states


def _fresh(rng: np.random.Generator, count: int) -> tuple[Array, Array]:
    """Openings and, for a fifth, any scores at all. Also the seat to be learned."""
    players = rng.choice([3, 4, 5, 6], count, p=[0.4, 0.24, 0.18, 0.18])
    states, odd = openings(rng, players), rng.random(count) < 0.2
    seated = states[odd, ACCESS:]
    states[odd, SECRETS:ACCESS] = seated * rng.integers(0, GOAL, seated.shape)
    states[odd, ACCESS:] = seated * rng.integers(1, 7, seated.shape)
    return states, rng.integers(players)


def values(layers: list[Array], states: Array, seats: Array) -> tuple[Array, Array]:
    """Returns each seat's chance, and whether the game is over."""
    home = np.where(states[:, SECRETS:ACCESS] >= GOAL, states[:, ACCESS:], 0)
    over, chances = home.any(axis=1), np.zeros(len(states))
    winners = home[over] == home[over].max(axis=1, keepdims=True)
    chances[over] = winners[np.arange(len(winners)), seats[over]] / winners.sum(axis=1)
    chances[~over] = estimate.evaluate(layers, estimate.features(states[~over], seats[~over]))
    return chances, np.asarray(over)


def _play(
    rng: np.random.Generator, layers: list[Array], states: Array, seats: Array
) -> tuple[Array, Array]:
    """Advances the games in place, and returns the positions passed through and their targets."""
    inputs, steps = [], []
    for _ in range(PLIES):
        inputs.append(estimate.features(states, seats))
        results, starts, steady = packed_rules.expand(states)
        results, games = results[:, :WIDTH], np.repeat(np.arange(GAMES), np.diff(starts))
        movers = np.where(results[:, HACKING] > 0, 0, results[:, PLAYERS] - 1)
        best = np.lexsort((-values(layers, results, movers)[0], games))[starts[:-1]]

        def seat_after(rows: Array, results: Array = results) -> Array:
            return np.asarray((seats - (results[rows, HACKING] == 0)) % states[:, PLAYERS])

        slip = np.where(seats == 0, 0, estimate.FALLIBLE)
        if_best, if_steady = (values(layers, results[r], seat_after(r))[0] for r in (best, steady))
        expected = slip * if_steady + (1 - slip) * if_best
        slipped, explored = rng.random(GAMES) < slip, rng.random(GAMES) < EXPLORE
        taken = np.where(
            explored, rng.integers(starts[:-1], starts[1:]), np.where(slipped, steady, best)
        )
        seats[:], states[:] = seat_after(taken), results[taken]
        over = (states[:, SECRETS:ACCESS] >= GOAL).any(axis=1)
        steps.append((expected, np.where(slipped, if_steady, if_best), ~over & ~explored))
        states[over], seats[over] = _fresh(rng, int(over.sum()))
    targets: list[Array] = []
    for expected, reached, goes_on in reversed(steps):
        targets.append(
            expected + TRACE * goes_on * (targets[-1] - reached) if targets else expected
        )
    return np.concatenate(inputs), np.concatenate(targets[::-1]).astype(np.float32)


def _layers(network: nn.Module) -> list[Array]:
    return [weights.detach().numpy().T.copy() for weights in network.parameters()]


def main(out: str, rounds: str = "1200") -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    packed_rules.seed(0)
    rng = np.random.default_rng(0)
    states, seats = _fresh(rng, GAMES)
    width = estimate.features(states, seats).shape[1]
    network = nn.Sequential(
        nn.Linear(width, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 1)
    )
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    for done in range(int(rounds)):
        optimiser.param_groups[0]["lr"] = 3e-3 * (1.002 - done / int(rounds))
        inputs, targets = map(torch.from_numpy, _play(rng, _layers(network), states, seats))
        for rows in torch.randperm(len(inputs)).split(BATCH):
            optimiser.zero_grad()
            logits = network(inputs[rows])[:, 0]
            nn.functional.binary_cross_entropy_with_logits(logits, targets[rows]).backward()
            optimiser.step()
    np.savez(Path(out) / estimate.WEIGHTS, *_layers(network))


if __name__ == "__main__":
    main(*sys.argv[1:])
