"""What happened on the table between two observations, whatever it means in the game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist, inf
from statistics import median

from companion.following.follower import Dice, Observation, SeenDie, likely_thrown


@dataclass(frozen=True, eq=False)
class Handling:
    """One observation, compared with the one before it.

    It goes by faces and places, since the tracker cannot be sure which handled die is which.
    """

    number: int  # counts the handlings
    seen: Observation
    pause: float  # seconds since the one before
    before: dict[int, SeenDie]  # by id
    untouched: dict[int, SeenDie]  # by id: the dice that lie as they did
    left: Dice  # the dice that have left their places in the rolling area
    came: Dice  # the dice that have newly come to rest in it, in whatever way
    boxed: Dice  # the dice that have been put on a box of the action card

    @classmethod
    def between(cls, number: int, earlier: Observation, seen: Observation) -> "Handling":
        before = {} if seen.first else {die.id: die for die in earlier.dice}
        untouched = {die.id: die for die in seen.dice if _is_untouched(die, before.get(die.id))}
        left = tuple(die for die in earlier.lying if die.id not in untouched)
        came = tuple(die for die in seen.lying if die.id not in untouched)
        picked = faces(left) - faces(came)
        shifted = {(die.zone, die.value) for die in earlier.dice if die.id not in untouched}
        boxed = tuple(
            die
            for die in seen.dice
            if die.zone not in (None, "card")
            if die.id not in untouched or before[die.id].zone == "card"  # it lay on the box's edge
            if die.change or die.sure  # or else it may be the box's print
            if picked[die.value] or (die.zone, die.value) not in shifted
        )
        return cls(number, seen, seen.time - earlier.time, before, untouched, left, came, boxed)

    @property
    def is_idle(self) -> bool:
        """Returns whether nothing has happened to any die, though the picture may have drifted."""
        return not self.seen.first and len(self.before) == len(self.untouched) == len(
            self.seen.dice
        )

    @property
    def thrown(self) -> Dice:
        return likely_thrown(self.seen.in_bounds)

    @property
    def brought(self) -> Dice:
        """Returns the dice that a hand has set down in the rolling area, from anywhere outside it."""
        return tuple(d for d in without(self.came, self.left) if d.change not in (None, "thrown"))

    def drifted(self, dice: Dice) -> Dice:
        """Returns dice that are out of sight, with their old places as the camera now sees them."""
        if not dice or not self.untouched:
            return dice
        pairs = [(die.place, self.before[id].place) for id, die in self.untouched.items()]
        x, y = (median(now[axis] - was[axis] for now, was in pairs) for axis in (0, 1))
        return tuple(replace(die, place=(die.place[0] + x, die.place[1] + y)) for die in dice)


def _is_untouched(die: SeenDie, before: SeenDie | None) -> bool:
    return bool(before and not die.change and (die.value == before.value or not die.sure))


def faces(dice: Iterable[SeenDie]) -> Counter[int | None]:
    return Counter(die.value for die in dice)


def gap(die: SeenDie, others: Iterable[SeenDie]) -> float:
    """Returns the distance to the nearest of the others, in widths of a die."""
    return min((dist(die.place, other.place) / die.side for other in others), default=inf)


def matching(dice: Iterable[SeenDie], values: Iterable[int | None]) -> Dice:
    """Returns the first die that shows each of the values, as far as there is one."""
    wanted, found = Counter(values), []
    for die in dice:
        if wanted[die.value] > 0:
            wanted[die.value] -= 1
            found.append(die)
    return tuple(found)


def without(dice: Iterable[SeenDie], others: Iterable[SeenDie]) -> Dice:
    ids = {die.id for die in others}
    return tuple(die for die in dice if die.id not in ids)


def among(dice: Iterable[SeenDie], others: Iterable[SeenDie]) -> Dice:
    ids = {die.id for die in others}
    return tuple(die for die in dice if die.id in ids)


def unseen(values: Iterable[int]) -> Dice:
    """Returns stand-ins for dice that the camera has not seen. Their ids are negative."""
    return tuple(SeenDie(-at, value) for at, value in enumerate(values, 1))
