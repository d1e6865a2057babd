"""Learns the chances of In Security: `python -m models.training.self_play OUT PLAYERS ROUNDS`.

Many games advance together. The network is fitted to what it says one move later, or over a spread of
rolls, corrected by what it got wrong further on in the game (Retrace; Munos and others, 2016).
It starts from the network in OUT for as many players, or else for one more, if there is one.
"""

from pathlib import Path

import numpy as np
import torch
import typer
from torch import nn

from companion.core.dice import Array
from companion.in_security import packed
from companion.in_security.estimate import (
    ALIKE,
    PLAIN_TABLE,
    ROWS,
    SEAT_FEATURES,
    SLIPS,
    USUAL,
    after_moves,
    estimate,
    features,
    preferences,
    weights_file,
)
from companion.in_security.packed import HACKING, PICKING, STAGE
from companion.in_security.rules import GOAL, TOP_LEVEL
from models.training.games import draw, openings, rolled
from models.training.muon import Muon

GAMES, PLIES, BATCH = 1024, 16, 1024
WIDTHS = (128, 96, 48)
ROLLS = 8
TRACE = 0.85
EXPLORE = 0.1
PLAIN_GAMES = 0.5


def _fresh(rng: np.random.Generator, count: int, players: int) -> tuple[Array, Array, Array]:
    """Returns openings or, for a fifth, any scores at all.

    With each come a seat that plays its best, and the row whose assumption the game follows.
    """
    states, odd = openings(rng, count, players), rng.random(count) < 0.2
    packed.secrets(states)[odd] = rng.integers(0, GOAL, (odd.sum(), players))
    packed.levels(states)[odd] = rng.integers(1, TOP_LEVEL + 1, (odd.sum(), players))
    rows = np.where(rng.random(count) < PLAIN_GAMES, PLAIN_TABLE, USUAL)
    return states, rng.integers(players, size=count), rows


def _roll(rng: np.random.Generator, layers: list[Array], states: Array) -> tuple[Array, ...]:
    """Returns the mean over a spread of rolls, one of them, its chances and its trace."""
    luck = (np.arange(ROLLS) + rng.random((len(states), 1))) / ROLLS
    results = rolled(states.repeat(ROLLS, axis=0), luck.ravel())
    chances = estimate(layers, results)
    mean = chances.reshape(-1, ROLLS, *chances.shape[1:]).mean(axis=1)
    taken = np.arange(len(states)) * ROLLS + rng.integers(ROLLS, size=len(states))
    return mean, results[taken], chances[taken], np.ones_like(mean)


def _move(
    rng: np.random.Generator, layers: list[Array], states: Array, seats: Array, rows: Array
) -> tuple[Array, ...]:
    """Returns what the moves are worth, the result of one, its chances and its trace."""
    moves = packed.moves(states)
    chances = after_moves(layers, moves.results)
    own, row = chances[:, :ALIKE, 0], rows[moves.owners]
    best = np.stack([preferences(moves, column) for column in own.T], axis=1)
    likely = SLIPS * moves.steady[:, None] + (1 - SLIPS) * best[:, [USUAL]]
    expected = np.add.reduceat(chances * likely[..., None], moves.starts)
    expected[:, :ALIKE, 0] = np.maximum.reduceat(own, moves.starts)

    each = np.arange(len(own)), row
    played = (1 - EXPLORE) * np.where(seats[moves.owners], likely[each], best[each])
    played += EXPLORE * preferences(moves, own[each], 2)
    taken = draw(rng, moves, played)
    assumed = likely[taken, :, None].repeat(packed.seats(states), axis=2)
    assumed[:, :ALIKE, 0] = best[taken]
    trace = np.minimum(1, assumed / played[taken, None, None])
    return expected, moves.results[taken], chances[taken], trace


def _play(
    rng: np.random.Generator, layers: list[Array], states: Array, seats: Array, rows: Array
) -> tuple[Array, Array]:
    """Advances the games in place, and returns the positions passed through and their targets."""
    players, steps = packed.seats(states), []
    for _ in range(PLIES):
        seen, rolls = states.copy(), states[:, STAGE] == HACKING
        expected, reached, trace = np.empty((3, GAMES, len(ROWS), players), np.float32)
        for games, step in (
            (rolls, _roll(rng, layers, seen[rolls])),
            (~rolls, _move(rng, layers, seen[~rolls], seats[~rolls], rows[~rolls])),
        ):
            expected[games], states[games], reached[games], trace[games] = step
        over, passed = packed.is_over(states), states[:, STAGE] < PICKING
        trace[over], seats[:] = 0, (seats - passed) % players
        steps.append((seen, expected, reached, trace, passed[:, None, None]))
        states[over], seats[over], rows[over] = _fresh(rng, int(over.sum()), players)
    targets: list[Array] = []
    for _, expected, reached, trace, passed in reversed(steps):
        later = np.where(passed, np.roll(targets[-1], 1, 2), targets[-1]) if targets else reached
        targets.append(expected + TRACE * trace * (later - reached))
    return np.concatenate([seen for seen, *_ in steps]), np.concatenate(targets[::-1])


def _loss(network: nn.Module, states: Array, targets: Array) -> torch.Tensor:
    logits = network(torch.from_numpy(features(states))).view(targets.shape)
    wanted = torch.from_numpy(targets.clip(0, 1))
    own = nn.functional.binary_cross_entropy_with_logits(
        logits[:, :ALIKE], wanted[:, :ALIKE], reduction="sum"
    )
    alike = -(logits[:, ALIKE].log_softmax(1) * wanted[:, ALIKE]).sum()
    return (own + alike / 4) / len(states)


def _layers(network: nn.Module) -> list[Array]:
    return [weights.detach().numpy().T.copy() for weights in network.parameters()]


def _without_a_seat(layers: list[Array], players: int) -> list[Array]:
    """Returns the network for one more player, less the seat that is furthest from the mover."""
    seat, seats = (players + 1) // 2, players + 1
    inputs = [
        *range(seat * SEAT_FEATURES, (seat + 1) * SEAT_FEATURES),
        seats * SEAT_FEATURES + seat,
    ]
    outputs = (
        np.delete(layer, [seat + row * seats for row in ROWS], axis=-1) for layer in layers[-2:]
    )
    return [np.delete(layers[0], inputs, axis=0), *layers[1:-2], *outputs]


def _network(inputs: int, players: int, out: Path) -> nn.Module:
    sizes = zip((inputs, *WIDTHS), WIDTHS, strict=False)
    hidden = [part for size in sizes for part in (nn.Linear(*size), nn.ReLU())]
    network = nn.Sequential(*hidden, nn.Linear(WIDTHS[-1], len(ROWS) * players))
    same, larger, layers = out / weights_file(players), out / weights_file(players + 1), []
    if same.exists():
        layers = list(np.load(same).values())
    elif larger.exists():
        layers = _without_a_seat(list(np.load(larger).values()), players)
    for weights, layer in zip(network.parameters(), layers, strict=False):
        weights.data[:] = torch.from_numpy(layer.T)
    return network


def main(out: Path, players: int, rounds: int, rate: float = 6e-3, seed: int = 0) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, saved = np.random.default_rng(seed), out / weights_file(players)
    games = _fresh(rng, GAMES, players)
    network = _network(features(games[0]).shape[1], players, out)
    parameters = list(network.parameters())
    optimisers = (
        Muon(parameters[:-2:2], weight_decay=0.01),
        torch.optim.Adam([*parameters[1::2], parameters[-2]]),
    )
    for done in range(rounds):
        seen, targets = _play(rng, _layers(network), *games)
        for rows in rng.permutation(len(seen)).reshape(-1, BATCH):
            network.zero_grad()
            _loss(network, seen[rows], targets[rows]).backward()
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = rate * (1 - done / rounds)
                optimiser.step()
    np.savez_compressed(saved, *(layer.astype(np.float16) for layer in _layers(network)))


if __name__ == "__main__":
    typer.run(main)
