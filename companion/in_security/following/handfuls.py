"""Tells a pick from the first handful of a pool that is being gathered for a Hack."""

from cmath import phase, rect
from dataclasses import replace
from math import remainder, tau

from companion.in_security.following import picks
from companion.in_security.following.handling import Handling
from companion.in_security.following.hypothesis import CONTRADICTED, UNLIKELY, Hypothesis
from companion.in_security.following.pool import remaining
from companion.in_security.moves import Action, Job

HURRIED = 1.2  # seconds, which is less than a turn takes
# Seconds within which one person takes a second handful, with any arm and with the same one
QUICK, UNHURRIED = 2.0, 5.0
ONE_SEAT = 0.7  # radians by which the direction of one person's arm varies
# Radians by which an arm is nearer to the last player's than to the next one's usual side
RATHER, PLAINLY = 0.5, 0.9
ARMS_KEPT = 24


def with_arm(old: Hypothesis, handling: Handling) -> Hypothesis:
    """Returns the hypothesis knowing the side from which the player to move has just taken dice."""
    arm, seat = handling.seen.arm, old.position.turn
    if arm is None or seat is None or old.setting or old.owed or not _dice_left(old, handling):
        return old
    return replace(old, arms=(*old.arms, (seat, arm))[-ARMS_KEPT:])


def _dice_left(old: Hypothesis, handling: Handling) -> int:
    return len(old.pool) - len(remaining(old.pool, handling))


def _apart(one: float, other: float) -> float:
    return abs(remainder(one - other, tau))


def cost_of_last_pick(old: Hypothesis, handling: Handling) -> float:
    """Returns how unlikely a pick is made by the dice that leave straight after it.

    With four or five dice a Hack rolls six either way, so the throw will not tell. But a player who
    picks leaves the rest of the pool for the next one to choose from.
    """
    last, earlier = old.last, old.parent and old.parent.parent
    if not (last and earlier and isinstance(last.event, Action)) or old.last_boxed:
        return 0.0
    at_once = len(earlier.pool) == len(last.before.pool) > len(old.pool) >= 3
    if not at_once or last.before.why_no_hack() or _dice_left(old, handling) < 2:
        return 0.0
    job, arm, picker = isinstance(last.event, Job), handling.seen.arm, handling.earlier_arm
    if arm is None or picker is None or _apart(arm, picker) > ONE_SEAT:
        return UNLIKELY * (job and handling.elapsed < QUICK and None in (arm, picker))
    if handling.elapsed >= UNHURRIED:
        return 0.0
    known = [rect(1, angle) for seat, angle in old.arms if seat == old.position.turn]
    nearer = _apart(arm, phase(sum(known))) - _apart(arm, picker) if known else RATHER
    if nearer > PLAINLY or handling.elapsed < HURRIED:
        return CONTRADICTED
    return UNLIKELY * (job or nearer >= RATHER)


def may_have_won_too_soon(old: Hypothesis, handling: Handling) -> bool:
    """Returns whether a winning pick is at once followed by the steps of a Hack in its place."""
    last, thrown = old.last, len(handling.seen.thrown)
    if not last or last.before.why_no_hack() or old.last_boxed or handling.elapsed >= UNHURRIED:
        return False
    if remaining(old.pool, handling):
        return False
    if thrown:
        return thrown == last.before.hack_size and last.seen >= handling.number - 2
    return bool(old.pool) and last.seen == handling.number - 1


def hurried(old: Hypothesis, handling: Handling) -> bool:
    """Returns whether dice left a moment ago, and may have been the first of a gathering."""
    earlier = old.parent and old.parent.parent
    if not earlier or earlier.position.why_no_hack() or old.last_boxed:
        return False
    return len(earlier.pool) > len(old.pool) and handling.elapsed < HURRIED


def may_be_gathering(old: Hypothesis, new: Hypothesis, handling: Handling) -> bool:
    """Returns whether a handful of dice has just left that is more than one pick takes."""
    lost, seen = new.taken - old.taken, handling.seen
    if not lost or new.boxed or new.position.why_no_hack():
        return False
    if lost.total() > 1 and 0 < old.added == old.position.hack_size - len(old.position.pool):
        return True  # the dice for a Hack had been laid ready
    if hurried(old, handling) and old.taken and not picks.half_a_job(old):
        return True
    fewer = len(handling.before) - len(seen.dice)
    return max(fewer, lost.total()) > (2 if lost[2] and lost.total() == 2 else 1)
