"""Plays many games of In Security at once, for self-play and the benchmarks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from companion.core.dice import Array
from companion.in_security import opponents, packed
from companion.in_security.estimate import after_moves, network
from companion.in_security.packed import HACKING, PICKING, PLAIN, POOL, STAGE, Moves
from companion.in_security.rules import FULL_POOL

Player = Callable[[Array, Array, np.random.Generator], Array]
"""Returns the result of its move in each position, given the evidence from the others' moves there."""

_SIZES = np.array([len(pool) for pool in packed.POOLS])


class Ply(NamedTuple):
    """The games that are still going, or have only just ended."""

    games: Array
    states: Array
    seats: Array  # of the first player, counted from the player to move
    told: Array  # the evidence that the first player has


def openings(rng: np.random.Generator, count: int, players: int) -> Array:
    """Returns new games, with the opening die rolled."""
    start = [0, PLAIN, *[players - 2] * players, *[1] * players]
    states = np.full((count, len(start)), start, np.int16)
    pools, chances = packed.rolls(1)
    states[:, POOL] = rng.choice(pools, count, p=chances)
    return states


def rolled(hacks: Array, luck: Array) -> Array:
    """Rolls the dice of Hacks, given a number from 0 to 1 for each."""
    states = hacks.copy()
    for dice in range(3, FULL_POOL + 1):
        (pools, chances), rows = packed.rolls(dice), _SIZES[hacks[:, POOL]] == dice
        states[rows, POOL] = pools[chances.cumsum()[:-1].searchsorted(luck[rows])]
    states[:, STAGE] = PICKING
    return states


def first_best(moves: Moves, worth: Array) -> Array:
    """Returns each position's first move of the greatest worth."""
    best = np.flatnonzero(worth == np.maximum.reduceat(worth, moves.starts)[moves.owners])
    return best[best.searchsorted(moves.starts)]


def draw(rng: np.random.Generator, moves: Moves, chances: Array) -> Array:
    """Returns one move of each position, drawn with these chances."""
    return first_best(moves, chances / rng.exponential(size=len(chances)))


def steady(states: Array, told: Array, rng: np.random.Generator) -> Array:
    moves = packed.moves(states)
    return moves.results[draw(rng, moves, moves.steady)]


def rated(states: Array, told: Array) -> tuple[Moves, Array]:
    """Returns the legal moves, and the chance that the adviser gives each."""
    moves = packed.moves(states)
    chances = after_moves(network(packed.seats(states)), moves.results)[..., 0]
    return moves, opponents.blended(chances, opponents.plainness(told)[moves.owners])


def adviser(states: Array, told: Array, rng: np.random.Generator) -> Array:
    moves, chances = rated(states, told)
    return moves.results[first_best(moves, chances)]


def either(rows: Array, first: Player, second: Player) -> Player:
    """Returns a player who is the first in these rows, and the second in the others."""

    def choose(states: Array, told: Array, rng: np.random.Generator) -> Array:
        results = np.empty_like(states)
        for own, player in ((rows, first), (~rows, second)):
            if own.any():
                results[own] = player(states[own], told[own], rng)
        return results

    return choose


def slipping(player: Player, chance: float) -> Player:
    """Returns a player who chooses as the steady one does, with this chance."""
    return lambda states, told, rng: either(rng.random(len(states)) < chance, steady, player)(
        states, told, rng
    )


def match(
    first: Player, others: Player, players: int, count: int, seed: int, watching: bool = True
) -> Iterator[Ply]:
    """Plays games to their ends. The first turn goes round the seats.

    Only the first player is told of the others' moves, and only if it is `watching`.
    """
    rng, games = np.random.default_rng(seed), np.arange(count)
    states, seats, told = openings(rng, count, players), games % players, np.zeros(count)
    while len(games):
        results = either(seats == 0, first, others)(states, told * (seats == 0), rng)
        if watching and (theirs := seats > 0).any():
            told[theirs] += opponents.evidence(states[theirs], results[theirs])
        hacks = results[:, STAGE] == HACKING
        results[hacks] = rolled(results[hacks], rng.random(hacks.sum()))
        seats = (seats - ~hacks) % players
        yield Ply(games, results, seats, told)
        going = ~packed.is_over(results)
        games, states, seats, told = games[going], results[going], seats[going], told[going]
