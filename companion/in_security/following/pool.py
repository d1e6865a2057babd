"""Which real dice may be the pool after a handling, among score dice and the reserve."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.following import SeenDie, values_of
from companion.in_security.following.handling import Dice, Handling, gap, matching
from companion.in_security.following.hypothesis import (
    CONTRADICTED,
    ODD,
    RARE,
    SLIGHT,
    UNLIKELY,
    Hypothesis,
)

# Distances between centres, in widths of a die
SAME_PLACE = 1.0
BESIDE = 3.0
APART = 4.0
FURTHER = 1.5  # how much further from the pool a die ends up if it is set aside


def remaining(pool: Dice, handling: Handling) -> Dice:
    """Returns the dice of the pool that are still in it, with their places and values now."""
    kept = []
    for die in pool:
        now = handling.now.get(die.id)
        if now and (not now.change or (now.in_area and not now.zone)):
            known = not handling.has_new_face(die.id)
            kept.append(replace(now, value=die.value, sure=True) if known else now)
    return (*kept, *(die for die in pool if die.id < 0)) if kept else ()


def with_unseen_found(old: Hypothesis, handling: Handling) -> Hypothesis:
    """Returns the hypothesis with a die that a person added to a roll known by being handled."""
    pool, ids = list(old.pool), {die.id for die in old.pool}
    for die in handling.before.values():
        unseen = next((one for one in pool if one.id < 0 and one.value == die.value), None)
        handled = die.id not in handling.now or handling.now[die.id].change
        if unseen and handled and die.in_area and not die.zone and die.id not in ids:
            pool[pool.index(unseen)] = replace(die, change=None, sure=True)
    return old if tuple(pool) == old.pool else replace(old, pool=tuple(pool))


def pools_after(old: Hypothesis, handling: Handling) -> Iterator[Hypothesis]:
    """Yields the hypothesis with each pool that the table may now have."""
    kept = remaining(old.pool, handling)
    ids = {die.id for die in kept}
    if old.setting:
        dice = (die for die in handling.seen.lying if die.change and die.id not in ids)
        yield replace(old, pool=(*kept, *dice))
        return
    left = tuple(die for die in old.pool if die.id not in ids and die.id >= 0)
    unseen = tuple(die for die in kept if die.id < 0)
    # The same faces set down again are the same dice, whatever their ids.
    nearest = sorted(handling.arrived, key=lambda die: gap(die, left))
    again = matching(nearest, values_of(left + unseen))
    replaced = matching(left + unseen, values_of(again))
    left = tuple(die for die in left if die not in replaced)
    pool = tuple(die for die in kept if die not in replaced) + again
    new = tuple(die for die in handling.arrived if die not in again and die.value)
    if was := _turned_to_five(old, pool, left):
        yield replace(old, pool=pool, gone=left, turned=(*old.turned, (was, 5)))
        old = old.paying(UNLIKELY)
    for aside, cost in _set_aside(old, pool, handling):
        rest = tuple(die for die in pool if die not in aside)
        changed = replace(old.paying(cost), pool=rest, gone=left or old.gone)
        for joined in _joined(changed, new, just_left=bool(left)):
            yield from (_with_turns(old, read) for read in _readings(joined))


def _turned_to_five(old: Hypothesis, pool: Dice, left: Dice) -> int | None:
    """Returns the value of a die that seems taken, if a 5 seems to have moved into its place.

    That is how it looks when a 5 is picked for Encryption, and the other die is turned to a 5.
    """
    fives = [die for die in old.pool if die.value == 5]
    moved = [die for die in pool if die.value == 5 and gap(die, fives) > SAME_PLACE / 2]
    return left[0].value if len(left) == 1 and gap(left[0], moved) <= SAME_PLACE / 2 else None


def _set_aside(old: Hypothesis, pool: Dice, handling: Handling) -> Iterator[tuple[Dice, float]]:
    """Yields the dice that may have been picked by moving them within the area, and the cost."""
    ids = {die.id for die in old.pool}
    moved = [die for die in pool if die.change == "moved" or die.id not in ids]
    moved = [die for die in moved if gap(die, old.pool) > SAME_PLACE]
    still = [die for die in pool if die not in moved]
    reserve = [die for die in handling.seen.lying if all(die.id != one.id for one in pool)]
    was = {die.value: gap(die, still) for die in old.pool if all(die.id != s.id for s in still)}
    away = [die for die in moved if gap(die, still) >= max(APART, was.get(die.value, 0) + FURTHER)]
    if still and (spare := matching(moved, old.surplus.elements())):
        yield spare, 0.0
        return
    if not away or len(moved) > 2:
        yield (), 0.0
        return
    joins_reserve = all(gap(die, reserve) < BESIDE for die in away)
    # The last dice have no others to be set apart from, and may only have been slid along.
    yield (), UNLIKELY if still else 0.0
    cost = 0.0 if still else SLIGHT if joins_reserve else UNLIKELY
    for count in range(1, len(away) + 1):
        for aside in combinations(away, count):
            yield aside, cost + UNLIKELY * (len(away) - count)


def _joined(old: Hypothesis, new: Dice, just_left: bool) -> Iterator[Hypothesis]:
    """Yields the hypothesis with those new dice in the pool that may have been put back."""

    def outside(die: SeenDie) -> float:
        """Returns the cost of taking that die for one of the reserve."""
        if old.added and not just_left:
            return 0.0  # the dice for a Hack are being laid ready
        same = [gone for gone in old.gone if gone.value == die.value]
        if gap(die, same) <= SAME_PLACE:
            return CONTRADICTED if len(new) <= len(old.gone) else ODD
        if back and gap(die, old.gone) <= SAME_PLACE:
            return RARE  # the pool was only hidden, and this die has been turned
        if len(new) > 1 or gap(die, old.pool + old.gone) > BESIDE:
            return 0.0
        if just_left:
            return RARE if gap(die, old.gone) <= SAME_PLACE else ODD
        return UNLIKELY if same else 0.0

    back = matching(sorted(new, key=lambda die: gap(die, old.gone)), old.missing.elements())
    whole = bool(new) and not old.pool and values_of(new) == old.position.pool
    options: list[tuple[Dice, float]] = [((), RARE if whole else 0.0)]
    if back:
        options.append((back, 0.0))
    if len(new) <= max(2, len(back) + 1) and len(old.pool) + len(back) < len(old.position.pool):
        options += [((*back, die), SLIGHT) for die in new if die not in back]
    for dice, cost in options:
        cost += max((outside(die) for die in new if die not in dice), default=0.0)
        if old.pool and any(gap(die, old.pool + old.gone) > APART for die in dice):
            cost += UNLIKELY
        gone = () if dice else old.gone
        if old.put_back and len(dice) < len(new):
            cost += ODD  # that die was rather the first of those for a Hack
        put_back = old.put_back or (bool(dice) and not just_left)
        spent = old.spent + cost
        yield replace(old, pool=old.pool + dice, gone=gone, put_back=put_back, spent=spent)


def _readings(old: Hypothesis) -> Iterator[Hypothesis]:
    """Yields the hypothesis with each likely value of a die whose new face is in doubt."""
    doubtful = next((die for die in old.pool if not die.sure), None)
    if doubtful is None:
        yield old
        return
    rest = tuple(die for die in old.pool if die is not doubtful)
    for value in doubtful.likeliest[:3] or range(1, 7):
        pool = (*rest, replace(doubtful, value=value, sure=True))
        yield replace(old, pool=tuple(replace(die, sure=True) for die in pool))


def _with_turns(old: Hypothesis, new: Hypothesis) -> Hypothesis:
    """Returns the new hypothesis with a note of the dice that have another face than in the old."""
    before, turned = {die.id: die.value for die in old.pool if die.id >= 0}, list(old.turned)
    for die in new.pool:
        if (was := before.get(die.id)) and die.value and was != die.value:
            first = next((turn for turn in turned if turn[1] == was), (was, was))
            turned = [turn for turn in turned if turn is not first] + [(first[0], die.value)]
    turns = tuple(turn for turn in turned if turn[0] != turn[1] and new.pool)
    return new if turns == new.turned else replace(new, turned=turns)


def same_values(one: Dice, other: Dice) -> bool:
    return Counter(die.value for die in one) == Counter(die.value for die in other)
