"""The kinds of die, known by their number of sides, and the face that one shows."""

from typing import NamedTuple

PERCENTILE = 100  # stands for the sides of the ten-sided die that shows 00 to 90
SHAPES = (4, 6, 8, 10, 12, 20, PERCENTILE)


def values_on(sides: int) -> range:
    return range(0, 100, 10) if sides == PERCENTILE else range(1, sides + 1)


def sides_of(kind: str) -> int:
    """Returns the sides of a kind such as `d20`, or 0 for a die of no known kind."""
    return next((sides for sides in SHAPES if kind == f"d{sides}"), 0)


class Face(NamedTuple):
    """One die as it lies."""

    sides: int
    value: int

    @property
    def printed(self) -> str:
        """Returns the value as the die shows it, which for a percentile die is with two digits."""
        return f"{self.value:02}" if self.sides == PERCENTILE else str(self.value)

    def __str__(self) -> str:
        return f"d{self.sides}={self.printed}"
