"""Chooses the follower that turns what a camera sees into a game's events."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from companion.core.games import game_of
from companion.following.follower import Follower
from companion.following.throws import ThrowFollower
from companion.storage.table import Table


@runtime_checkable
class HasFollower(Protocol):
    """A `Game` in which handling the dice means more than throwing them."""

    def follower(self, table: Table, counts: Callable[[], Sequence[int]]) -> Follower: ...


def follower_for(table: Table, counts: Callable[[], Sequence[int]]) -> Follower:
    """Returns the game's own follower or, if it has none, one that enters only throws."""
    game = game_of(table.start)
    if isinstance(game, HasFollower):
        return game.follower(table, counts)
    return ThrowFollower(table, counts, game.roll)
