"""Estimates from their moves whether the opponents play like the Steady computer: a *plain table*.

Against such opponents it pays to race, and to take risks that better players would punish. With no
moves to go by, the usual opponents are assumed.
"""

import numpy as np

from companion.core.advice import Past
from companion.core.dice import Array
from companion.in_security import packed
from companion.in_security.estimate import (
    PLAIN_TABLE,
    SLIPS,
    USUAL,
    after_moves,
    network,
    preferences,
)
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity

PRIOR = 0.3  # of a plain table
REMEMBERED = 200  # steps
DISSENT = 0.1  # how often someone's best move is not the one that the network takes for it


def evidence(states: Array, results: Array, options: frozenset[str] = frozenset()) -> Array:
    """Returns, for each move from `states` to `results`, its log likelihood ratio for a plain table."""
    moves = packed.moves(states, options)
    chances = after_moves(network(packed.seats(states)), moves.results)[:, USUAL, 0]
    steady, played = moves.steady > 0, (moves.results == results[moves.owners]).all(axis=1)
    agreement = np.add.reduceat(preferences(moves, chances) * steady, moves.starts)
    usual, plain = (s + (1 - s) * agreement.clip(DISSENT, 1 - DISSENT) for s in SLIPS[:2])
    ratios = np.where(
        np.add.reduceat(played & steady, moves.starts), plain / usual, (1 - plain) / (1 - usual)
    )
    return np.log(ratios) * ~np.logical_and.reduceat(steady, moves.starts)


def plainness(total: Array) -> Array:
    """Returns how far to assume a plain table, from 0 to 1, given the sum of `evidence`."""
    odds = PRIOR / (1 - PRIOR) * np.exp(np.clip(total, 0, 30))
    return np.asarray((odds / (1 + odds) - PRIOR) / (1 - PRIOR)).clip(0, 1)


def plainness_in(position: InSecurity, past: Past) -> float:
    """Returns how far the player to move should assume a plain table, from 0 to 1, after `past`."""
    players = len(position.players)
    theirs = [
        (before.at_usual_goal(), after.at_usual_goal(before))
        for before, event, after in past[-REMEMBERED:]
        if isinstance(event, Move)
        and len(before.players) == players
        and before.turn != position.turn
    ]
    if players == 2 or not theirs:
        return 0.0
    states, results = map(packed.pack, zip(*theirs, strict=True))
    return float(plainness(evidence(states, results, position.options).sum()))


def blended(chances: Array, plain: Array | float) -> Array:
    """Returns one seat's chances: its USUAL and PLAIN_TABLE estimates, mixed by the weight `plain`."""
    return chances[:, USUAL] + plain * (chances[:, PLAIN_TABLE] - chances[:, USUAL])
