"""Puts the dice of a roll into Firewalls: by hand, or in a search for a way to fill some of them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from companion.core.errors import Illegal
from companion.intrusion.rules import Intrusion, Place

MOST_TRIES = 3000  # of one search


def in_hand(position: Intrusion, place: Place) -> Counter[int]:
    """Returns how many dice of each number have not been placed."""
    return Counter(position.dice) - Counter(die for _, dice in place.dice for die in dice)


def put(position: Intrusion, place: Place, die: int, wall: int) -> Place:
    """Adds as many of that number as fit. Raises Illegal, with the reason, if none does."""
    result = place.adding(wall, [die])
    position.placed(result)
    while True:
        try:
            position.placed(result.adding(wall, [die]))
        except Illegal:
            return result
        result = result.adding(wall, [die])


def fits(position: Intrusion, place: Place, die: int, wall: int) -> bool:
    """Says whether a Firewall would take one more die of that number."""
    try:
        position.placed(place.adding(wall, [die]))
    except Illegal:
        return False
    return True


def take_back(place: Place, wall: int) -> Place:
    """Returns the placement without the die that went into that Firewall last."""
    fewer = ((at, dice[:-1] if at == wall else dice) for at, dice in place.dice)
    return Place(tuple((at, dice) for at, dice in fewer if dice))


def _handfuls(position: Intrusion, wall: int, left: Counter[int]) -> Iterator[tuple[int, ...]]:
    """Yields the sets of dice that would fill a Firewall, if there were enough of each number."""
    kernel, held = position.system.kernel_of(wall), position.walls[wall]
    for value in range(held.authentication, 11):
        faces = [die for die in left if kernel.convert(die) == value]
        if held.room_for(value) <= min(kernel.memory, sum(left[die] for die in faces)):
            yield from combinations_with_replacement(faces, held.room_for(value))


@lru_cache(16)
def can_fill(position: Intrusion, walls: tuple[int, ...]) -> bool | None:
    """Says whether the roll can bypass all of these Firewalls, or None if that is too hard to tell."""
    tries = 0

    def search(place: Place, rest: tuple[int, ...]) -> bool | None:
        nonlocal tries
        if not rest:
            return True
        for dice in _handfuls(position, rest[0], in_hand(position, place)):
            if (tries := tries + 1) > MOST_TRIES:
                return None
            try:
                position.placed(more := place.adding(rest[0], dice))
            except Illegal:
                continue
            if (found := search(more, rest[1:])) is not False:
                return found
        return False

    return search(Place(), walls)


def can_crack(position: Intrusion) -> bool:
    """Says whether the roll that is being placed can bypass every Firewall that stands."""
    standing = tuple(at for at, wall in enumerate(position.walls) if not wall.bypassed)
    return position.rolled and bool(can_fill(position, standing))
