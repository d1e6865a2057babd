"""The Easy and Steady computer players. Each returns all of the moves that it likes equally well."""

from companion.in_security.moves import Hack, Move, Password
from companion.in_security.rules import InSecurity, Phase


def _gains(position: InSecurity) -> dict[Move, int]:
    """Returns the Secrets that each move gains.

    The bots hack only when they cannot scavenge, or the pool is a lone 1.
    """
    legal = position.legal()
    lone_one = position.pool == (1,) and position.phase is Phase.TURN
    moves = [move for move in legal if (move == Hack()) == lone_one] or legal
    before = position.player.secrets
    return {move: position.after(move).players[position.turn].secrets - before for move in moves}


def greedy(position: InSecurity) -> list[Move]:
    """Returns the moves that gain the most Secrets at once."""
    gains = _gains(position)
    most = max(gains.values())
    return [move for move, gain in gains.items() if gain == most]


def steady(position: InSecurity) -> list[Move]:
    """Plays as `greedy`, but early on takes Password Database unless 3 or more Secrets are on offer."""
    gains, player = _gains(position), position.player
    climbing = player.access < 3 and player.secrets < 9 and max(gains.values()) < 3
    passwords: list[Move] = [move for move in gains if climbing and isinstance(move, Password)]
    return passwords or greedy(position)
