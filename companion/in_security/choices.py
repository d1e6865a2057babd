"""Decides when the app may choose a move for a player: when the others are equivalent or worse."""

from collections.abc import Sequence

from companion.in_security.moves import Deal, Move, Password, Stash
from companion.in_security.rules import TOP_LEVEL, InSecurity


def _what_matters(after: InSecurity) -> object:
    """Returns something that is equal for two positions that will play out alike.

    3s and 4s have the same actions. Only a Private Stash, which needs a 1 or an Encryption that makes
    one, tells them apart, and then only by how many there are of each.
    """
    if after.winners:
        return after.winners
    pool = after.pool
    counts = sorted((pool.count(3), pool.count(4)))
    counted = 1 in pool or (5 in pool and len(pool) > 3)
    others = tuple(die for die in pool if die not in (3, 4))
    return (
        after.players,
        after.effect,
        after.phase,
        others,
        tuple(counts) if counted else sum(counts),
    )


def _plainly_worse(position: InSecurity, move: Move) -> bool:
    """Says whether the same die could gain more, with nothing given up."""
    match move:
        case Stash():
            return position.after(move) != position.after(position.best_stash())
        case Password():
            return position.player.access == TOP_LEVEL
    return move == Deal(trade=False)


def sensible(position: InSecurity, moves: Sequence[Move]) -> list[Move]:
    """Returns these legal moves without those that are plainly worse than another of them."""
    winning = [move for move in moves if position.after(move).winners == (position.turn,)]
    return winning or [move for move in moves if not _plainly_worse(position, move)] or list(moves)


def all_alike(position: InSecurity, moves: Sequence[Move]) -> bool:
    """Says whether it makes no difference which of these legal moves is played."""
    return len({_what_matters(position.after(move)) for move in moves}) == 1


def made_for_player(position: InSecurity, action: type[Move]) -> Move | None:
    """Returns the move that the app plays when an action is tapped, or None if it has to ask."""
    moves = sensible(position, [move for move in position.legal() if isinstance(move, action)])
    return moves[0] if moves and all_alike(position, moves) else None
