"""Free roll behind the interface that every game has."""

import random
from collections.abc import Sequence

from companion.core.games import Game
from companion.free_roll import notation
from companion.free_roll.rules import MOST_DICE, FreeRoll


class FreeRollGame(Game[FreeRoll]):
    id = FreeRoll.GAME
    notation = notation

    def rematch(self, start: FreeRoll, rng: random.Random) -> FreeRoll:
        return FreeRoll(start.sides)

    def throw_counts(self, position: FreeRoll, owned: int) -> Sequence[int]:
        return range(1, MOST_DICE + 1)


GAME = FreeRollGame()
