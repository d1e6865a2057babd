"""Ranks the moves of In Security by the chance of winning, and plays the computer's seats."""

import random
from collections.abc import Sequence

from companion.advice import Advice, Chance, Decided, Rated
from companion.game import Roll
from companion.in_security import bots, duel
from companion.in_security.estimate import estimate
from companion.in_security.moves import Move
from companion.in_security.reasons import reasons
from companion.in_security.rules import GOAL, InSecurity, Phase, Strength

MARGIN = 0.03
"""Of an estimate against the assumed opponents; `benchmarks.advice_in_security` checks it."""


def chances(positions: Sequence[InSecurity], seat: int) -> list[float]:
    """Returns that seat's chance in each position of one game, if it plays its best from there."""
    positions = [position.at_usual_goal() for position in positions]
    if len(positions[0].players) == 2:
        game = duel.solved(positions[0].options)
        movers = [p.share(p.turn) if p.winners else game.chance(p) for p in positions]
        return [c if p.turn == seat else 1 - c for p, c in zip(positions, movers, strict=True)]
    if all(position.phase not in (Phase.OPENING, Phase.PICKING) for position in positions):
        return estimate(positions, seat)
    return [_looking_ahead(position, seat) for position in positions]


def _looking_ahead(position: InSecurity, seat: int) -> float:
    """Returns a seat's chance, looking a step ahead where the network knows no such position."""
    if position.phase is Phase.OPENING:
        return sum(estimate([position.apply(Roll((die,))) for die in range(1, 7)], seat)) / 6
    if position.phase is Phase.PICKING:
        position = position.after(ranked(position)[0][0])
    return estimate([position], seat)[0]


def side_by_side(positions: Sequence[InSecurity]) -> list[list[float]]:
    """Returns each seat's chance in each position of one game. They add up to 1."""
    own = [chances(positions, seat) for seat in range(len(positions[0].players))]
    return [
        [c / sum(row) for c, row in zip(seat, zip(*own, strict=True), strict=True)] for seat in own
    ]


def ranked(position: InSecurity) -> list[tuple[Move, float]]:
    """Returns every legal move, the best first. Among equals, the one that gains most Secrets leads."""
    legal = position.legal()
    results = [position.after(move) for move in legal]
    rows = zip(legal, chances(results, position.turn), results, strict=True)
    order = sorted(
        rows, key=lambda row: (-row[1], not row[2].winners, -row[2].players[position.turn].secrets)
    )
    return [(move, chance) for move, chance, _ in order]


def advise(position: InSecurity) -> Advice:
    if position.winners:
        return Advice(Decided(position.share(position.turn)))
    exact = len(position.players) == 2 and position.goal == GOAL

    def stated(win: float) -> Chance:
        return Chance(win, exact, 0.0 if exact else MARGIN)

    if position.awaiting != "move":
        return Advice(stated(chances([position], position.turn)[0]))
    order = ranked(position)
    results = {move: position.after(move) for move, _ in order}
    why = reasons(position, results)
    moves = tuple(
        Rated(move, Decided(win) if results[move].winners else stated(win), why[move])
        for move, win in order
    )
    return Advice(moves[0].chance if moves[0].win == 1 else stated(moves[0].win), moves)


def computer_move(position: InSecurity, strength: Strength, rng: random.Random) -> Move:
    if strength is Strength.HARD:
        return ranked(position)[0][0]
    return rng.choice((bots.greedy if strength is Strength.EASY else bots.steady)(position))
