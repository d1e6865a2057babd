"""In Security for three to six: a small network's estimate of one seat's chance.

It assumes that this seat plays its best, and that each opponent chooses as the steady player does
with chance FALLIBLE, and otherwise their own best.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources

import numpy as np

from companion.dice import Array
from companion.in_security.rules import GOAL, MOST_PLAYERS, Effect, InSecurity, Phase

WEIGHTS = "many_players.npz"
FALLIBLE = 0.4

# The columns of a packed position. Seats are counted from the player to move.
PLAYERS, EFFECT, HACKING, POOL, SECRETS, ACCESS, WIDTH = 0, 1, 2, 3, 9, 15, 21
_EFFECTS = (None, Effect.ENCRYPTION, Effect.PARTY)
_SEATS = np.arange(MOST_PLAYERS)


def _seat_table() -> Array:
    """Returns a player's features, for each Secrets and level. Level 0 is an empty seat."""
    secrets, level = np.indices((GOAL, 7))
    short = GOAL - secrets
    facts = [
        *(secrets / 7, level / 3, level > 0, np.minimum(-(-short // np.maximum(level, 1)), 6) / 3),
        *(secrets == 0, secrets == 1, short == 1, short <= 3, short <= level, level > 1),
    ]
    return np.asarray(np.stack(facts, axis=-1) * (level > 0)[..., None], np.float32)


_SEAT = _seat_table()
_ONE_OF, _AT_LEAST = np.eye(7, dtype=np.float32), np.tri(7, k=-1, dtype=np.float32)


def pack(position: InSecurity) -> list[int]:
    """Packs a position at the start of a turn, or about to be hacked, as numbers."""
    players = position.players[position.turn :] + position.players[: position.turn]
    absent, hacking = [0] * (MOST_PLAYERS - len(players)), position.phase is Phase.HACKING
    pool = [0] * 6 if hacking else [position.pool.count(face) for face in range(1, 7)]
    head = [
        len(players),
        0 if hacking else _EFFECTS.index(position.effect),
        hacking * position.hack_size,
    ]
    return [
        *head,
        *pool,
        *(p.secrets for p in players),
        *absent,
        *(p.access for p in players),
        *absent,
    ]


def features(packed: Array, seats: Array) -> Array:
    """Returns the network's input, for the chance of one seat in each packed position."""
    rows, players = np.arange(len(packed)), packed[:, PLAYERS]
    table = _SEAT[packed[:, SECRETS:ACCESS], packed[:, ACCESS:]]
    own, last = table[rows, seats], table[rows, players - 1]
    rivals = table * (seats[:, None] != _SEATS)[..., None]
    pool = packed[:, POOL:SECRETS].copy()
    pool[:, 2] += pool[:, 3]  # 3s and 4s do the same
    parts = [
        *(own, last, rivals.max(axis=1), rivals.sum(axis=1) / 3, table.reshape(-1, 60)),
        _AT_LEAST[pool[:, [0, 1, 2, 4, 5]], :2].reshape(-1, 10),
        _AT_LEAST[packed[:, POOL:SECRETS].sum(axis=1), :5],
        _AT_LEAST[(packed[:, POOL:SECRETS] > 0).sum(axis=1), :5],
        *(_ONE_OF[packed[:, EFFECT], 1:3], _ONE_OF[packed[:, HACKING], 3:], _ONE_OF[players, 3:]),
        *(_ONE_OF[seats, :6], _ONE_OF[(players - seats) % players, 1:3]),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def evaluate(layers: Sequence[Array], inputs: Array) -> Array:
    """Runs the network. `layers` is each layer's weights and then its biases."""
    for weights, biases in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        inputs = np.maximum(inputs @ weights + biases, 0)
    return np.asarray(0.5 + 0.5 * np.tanh((inputs @ layers[-2] + layers[-1])[:, 0] / 2))


@cache
def layers() -> list[Array]:
    with (resources.files("models") / WEIGHTS).open("rb") as file:
        return list(np.load(file).values())


def estimate(positions: Sequence[InSecurity], seat: int) -> list[float]:
    """Returns a seat's chance in positions at the start of a turn, about to be hacked, or over."""
    going = [position for position in positions if not position.winners]
    chances: Iterator[float] = iter(())
    if going:
        seats = np.array([(seat - position.turn) % len(position.players) for position in going])
        inputs = features(np.array([pack(position) for position in going]), seats)
        chances = iter(evaluate(layers(), inputs).tolist())
    return [p.share(seat) if p.winners else next(chances) for p in positions]
