"""Ranks the moves of In Security by the chance of winning, and plays the computer's seats."""

import random
from collections.abc import Sequence

import numpy as np

from companion.core.advice import Advice, Chance, Decided, Past, Rated
from companion.core.dice import Array
from companion.core.game import Roll
from companion.core.messages import msg
from companion.in_security import bots, duel, opponents, packed
from companion.in_security.estimate import ALIKE, ROWS, estimate, network
from companion.in_security.moves import Move
from companion.in_security.reasons import reasons
from companion.in_security.rules import GOAL, InSecurity, Phase, Strength

MARGIN = 0.03
"""Of an estimate against the assumed opponents; `benchmarks.advice_in_security` checks it."""
PLAIN = msg(
    "The others have been playing much as the Steady computer does. The advice counts on that."
)


def _going(positions: Sequence[InSecurity]) -> Array:
    """Returns the rows of `estimate` for unfinished games, with seats counted from the player to move."""
    players = len(positions[0].players)
    if players == 2:
        movers = np.array([*map(duel.solved(positions[0].options).chance, positions)])
        return np.stack([movers, 1 - movers], axis=1)[:, None].repeat(len(ROWS), axis=1)
    groups = [
        [p.apply(Roll((die,))) for die in range(1, 7)] if p.phase is Phase.OPENING else [p]
        for p in positions
    ]
    sizes, states = np.array([*map(len, groups)]), packed.pack([p for own in groups for p in own])
    found = estimate(network(players), states)
    return np.add.reduceat(found, sizes.cumsum() - sizes) / sizes[:, None, None]


def _estimates(positions: Sequence[InSecurity]) -> Array:
    """Returns chances of winning in one game, indexed by position, row of `estimate` and seat."""
    going = [position.at_usual_goal() for position in positions if not position.winners]
    found, seats = iter(_going(going) if going else ()), range(len(positions[0].players))

    def rows(position: InSecurity) -> Array:
        if position.winners:
            return np.tile([*map(position.share, seats)], (len(ROWS), 1))
        return np.roll(next(found), position.turn, axis=1)

    return np.array([*map(rows, positions)])


def chances(positions: Sequence[InSecurity], seat: int, plain: float = 0) -> list[float]:
    """Returns a seat's chance of winning in each position of one game, if it plays its best.

    `plain` is the result of `opponents.plainness_in`.
    """
    return opponents.blended(_estimates(positions)[..., seat], plain).tolist()


def side_by_side(positions: Sequence[InSecurity]) -> list[list[float]]:
    """Returns each seat's chance in each position of one game, if all players are equally skilled.

    The chances in one position add up to 1.
    """
    return _estimates(positions)[:, ALIKE].T.tolist()


def ranked(position: InSecurity, plain: float = 0) -> list[tuple[Move, float]]:
    """Returns every legal move, the best first. Among equals, the one that gains most Secrets leads."""
    legal = position.legal()
    results = [position.after(move).at_usual_goal(position) for move in legal]
    rows = zip(legal, chances(results, position.turn, plain), results, strict=True)
    order = sorted(
        rows, key=lambda row: (-row[1], not row[2].winners, -row[2].players[position.turn].secrets)
    )
    return [(move, chance) for move, chance, _ in order]


def advise(position: InSecurity, past: Past = ()) -> Advice:
    if position.winners:
        return Advice(Decided(position.share(position.turn)))
    exact = len(position.players) == 2 and position.goal == GOAL
    plain = opponents.plainness_in(position, past)
    note = PLAIN if plain > 0.5 else None

    def stated(win: float) -> Chance:
        return Chance(win, exact, 0.0 if exact else MARGIN)

    if position.awaiting != "move":
        return Advice(stated(chances([position], position.turn, plain)[0]), note=note)
    order = ranked(position, plain)
    results = {move: position.after(move) for move, _ in order}
    why = reasons(position, results)
    moves = tuple(
        Rated(move, Decided(win) if results[move].winners else stated(win), why[move])
        for move, win in order
    )
    return Advice(moves[0].chance if moves[0].win == 1 else stated(moves[0].win), moves, note=note)


def computer_move(
    position: InSecurity, strength: Strength, rng: random.Random, past: Past = ()
) -> Move:
    if strength is Strength.HARD:
        return ranked(position, opponents.plainness_in(position, past))[0][0]
    return rng.choice((bots.greedy if strength is Strength.EASY else bots.steady)(position))
