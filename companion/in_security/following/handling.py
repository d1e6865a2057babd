"""What happened on the table between two observations, whatever it means in the game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import dist, inf

from companion.following import Observation, SeenDie, values_of

Dice = tuple[SeenDie, ...]

ONE_THROW = 2.0  # seconds within which the dice of one throw come to rest


@dataclass(frozen=True)
class Handling:
    """One observation, compared with the one before it."""

    number: int  # counts the observations
    seen: Observation
    elapsed: float  # seconds since the one before
    before: dict[int, SeenDie]
    now: dict[int, SeenDie]
    arrived: Dice  # new in the rolling area, thrown or not
    boxed: Dice  # new on a box of the action card
    earlier_arm: float | None = None  # the angle from which dice were taken in the one before

    @classmethod
    def between(cls, number: int, earlier: Observation, seen: Observation) -> "Handling":
        now = {die.id: die for die in seen.dice}
        if seen.first:
            return cls(number, seen, seen.time - earlier.time, {}, now, (), ())
        before = {die.id: die for die in earlier.dice}
        lay = {die.id for die in earlier.lying}
        handled = {die.id for die in seen.dice if die.change or die.id not in before}
        arrived = tuple(die for die in seen.lying if die.id in handled - lay)
        # A die that only lost its id was on its box already.
        was = Counter((die.zone, die.value) for die in earlier.dice if die.id not in now)
        was.update((before[id].zone, now[id].value) for id in handled if id in before)
        taken_in_area = any(die.id not in now for die in earlier.lying)
        on_boxes = [d for d in seen.dice if d.id in handled and d.zone not in (None, "card")]
        boxed = tuple(
            die
            for die in on_boxes
            if not was[die.zone, die.value] or (taken_in_area and die.id not in before)
        )
        # When a die makes room on its box for another with that face, their ids may be exchanged.
        lifted = [now[id].value for id in lay & handled if now[id].zone == "card"]
        boxed = boxed or tuple(die for die in on_boxes if die.value in lifted)
        return cls(number, seen, seen.time - earlier.time, before, now, arrived, boxed, earlier.arm)

    @property
    def area_lost_a_die(self) -> bool:
        """Returns whether fewer dice lie in the rolling area than before."""
        return len(Observation(0, tuple(self.before.values())).lying) > len(self.seen.lying)

    @property
    def just_set_down(self) -> Dice:
        """Returns the dice that seemed to be set down in the area a moment ago, and lie there yet."""
        earlier = {id for id, die in self.before.items() if die.change == "placed"}
        lying = (die for die in self.seen.lying if die.id in earlier and die.change != "thrown")
        return tuple(lying) if self.elapsed < ONE_THROW else ()

    def has_new_face(self, id: int) -> bool:
        """Returns whether that die was turned, or is now clearly read as another value."""
        die, old = self.now[id], self.before.get(id)
        if die.value is None or old is None:
            return False
        return die.change == "turned" or (die.sure and die.value != old.value)


def gap(die: SeenDie, others: Iterable[SeenDie]) -> float:
    """Returns the distance to the nearest of the others, in widths of a die."""
    return min((dist(die.place, other.place) for other in others), default=inf)


def matching(dice: Iterable[SeenDie], values: Iterable[int]) -> Dice:
    """Returns the first die that shows each of the values, as far as there is one."""
    wanted, found = Counter[int | None](values), []
    for die in dice:
        if wanted[die.value] > 0:
            wanted[die.value] -= 1
            found.append(die)
    return tuple(found)


def closest_matching(dice: Sequence[SeenDie], values: Sequence[int]) -> Dice:
    """Returns dice that show the values, choosing among equal ones those that lie together."""
    groups = [matching(sorted(dice, key=lambda die: gap(die, [one])), values) for one in dice]
    return min(groups, key=lambda group: sum(gap(a, [b]) for a in group for b in group), default=())


def relabelled(dice: Dice, values: Sequence[int]) -> Dice:
    """Returns the dice with the values that a person gave. One that is not in view has id -1."""
    same = matching(sorted(dice, key=lambda die: not die.sure), values)
    left = Counter(values) - Counter(values_of(same))
    others, result = [die for die in dice if die not in same], list(same)
    for value in left.elements():
        die = min(others, key=lambda die: (*die.likeliest, value).index(value), default=None)
        others = [other for other in others if other is not die]
        result.append(replace(die, value=value, sure=True) if die else SeenDie(-1, value))
    return tuple(result)
