"""Free roll behind the interface that every game has."""

import random
from collections.abc import Callable, Sequence

from companion.core.games import Game
from companion.free_roll import named, notation
from companion.free_roll.follower import FreeRollFollower
from companion.free_roll.formula import MOST_DICE
from companion.free_roll.rules import FreeRoll
from companion.storage.table import Table


class FreeRollGame(Game[FreeRoll]):
    id = FreeRoll.GAME
    notation = notation
    turnless = True

    def rematch(self, start: FreeRoll, rng: random.Random) -> FreeRoll:
        return FreeRoll(start.sides)

    def throw_counts(self, position: FreeRoll, owned: int) -> Sequence[int]:
        return range(1, MOST_DICE + 1)

    def players(self, position: FreeRoll) -> Sequence[str]:
        return position.players

    def movers(self, position: FreeRoll) -> Sequence[str]:
        return ()

    def can_read_saved(self, kind: str, body: str) -> bool:
        return kind != named.SHELF or named.formula_in(body) is not None

    def follower(self, table: Table, counts: Callable[[], Sequence[int]]) -> FreeRollFollower:
        return FreeRollFollower(table, counts)


GAME = FreeRollGame()
