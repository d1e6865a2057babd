"""The ways in which a hypothesis can explain one more handling."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.following import values_of
from companion.game import Roll
from companion.in_security.following import handfuls, picks, rolls
from companion.in_security.following.handling import Handling, closest_matching, gap, matching
from companion.in_security.following.hypothesis import (
    CONTRADICTED,
    HARDLY,
    ODD,
    RARE,
    UNLIKELY,
    Hypothesis,
    boxes_for,
)
from companion.in_security.following.pool import (
    APART,
    SAME_PLACE,
    pools_after,
    remaining,
    same_values,
    with_unseen_found,
)
from companion.in_security.following.scope import Scope
from companion.in_security.moves import Action
from companion.in_security.rules import InSecurity, Phase


def successors(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields each way in which a hypothesis can explain one more handling."""
    old = replace(picks.with_lucky(old, scope), parent=old, ignored=0, foreign=None)
    old, seen = with_unseen_found(old, handling), handling.seen
    old = handfuls.with_arm(old.paying(handfuls.cost_of_last_pick(old, handling)), handling)
    if old.overtaken:
        yield old.paying(RARE)
    elif seen.first:
        yield from _restarted(old, handling, scope)
    elif old.throw:
        new = rolls.continued(old, old.throw, handling, scope)
        # Once a person has given the roll, it was that roll before play went on.
        yield new.paying(CONTRADICTED if new.overtaken and scope.next_given(new) else 0.0)
    elif old.position.awaiting is None and (
        seen.thrown
        or not same_values(remaining(old.pool, handling), old.pool)
        or (old.missing and not old.pool)
    ):
        yield _after_the_end(old, handling, scope)
    elif seen.thrown:
        yield from rolls.thrown(old, handling, scope)
        yield from _not_a_roll(old, handling, scope)
    else:
        yield from _handled(old, handling, scope)


def _after_the_end(old: Hypothesis, handling: Handling, scope: Scope) -> Hypothesis:
    """Returns a hypothesis in which the game is won, after more has been done with the pool."""
    new = _with_boxes(replace(old, pool=remaining(old.pool, handling), boxed=()), handling)
    if amended := picks.amended(new, scope):
        return amended
    if handfuls.may_have_won_too_soon(old, handling):
        if not handling.seen.thrown:
            return new  # the next throw will tell
        return replace(new, overtaken=True).paying(UNLIKELY if old.position.pool else CONTRADICTED)
    # Winners pack up. They hardly turn a die, or throw the very dice that they picked.
    thrown = handling.seen.thrown and not old.position.pool
    turned = any(handling.has_new_face(die.id) for die in new.pool if die.id >= 0)
    left = [die for die in old.pool if die.id not in handling.now]
    turned |= len(left) == 1 and any(gap(die, left) <= SAME_PLACE for die in handling.arrived)
    return replace(new, overtaken=True).paying(CONTRADICTED if thrown else RARE * turned)


def _handled(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the explanations of a handling in which nothing was rolled."""
    for new in sorted(pools_after(old, handling), key=lambda one: one.spent):
        if new.spent >= scope.limit:
            break
        new = _with_boxes(_partly_set(new), handling)
        if handling.boxed and len(new.pool) == len(old.pool) and handling.area_lost_a_die:
            new = replace(new.paying(RARE), foreign=handling.boxed[0].value)
        elif len(new.pool) == len(old.pool) and not (new.boxed or new.setting):
            new = replace(new, foreign=_unseen_pick(new, handling))
        if not handling.seen.thrown and (found := list(rolls.found_lying(new, handling, scope))):
            yield from found
            if new.position.dice_wanted:
                continue
        if same_values(new.pool, old.pool) and new.boxed == old.boxed:
            yield replace(new, added=new.added + len(handling.arrived))
            continue
        hurried = handfuls.hurried(old, handling)
        gathering = handfuls.may_be_gathering(old, new, handling)
        amended = picks.amended(new, scope)
        if amended and 5 in amended.taken:  # the turned die rather belongs to this 5
            amended = amended.paying(UNLIKELY)
        for start in filter(None, (amended, new)):
            for picked in picks.picks(start, scope):
                cost = picks.mismatch_cost(picked, picked is not start)
                cost += ODD if hurried and picked is not start and not old.taken else 0.0
                yield picked.paying(min(cost, HARDLY) if gathering and picked is new else cost)
        yield from picks.repaired(new, scope)


def _unseen_pick(old: Hypothesis, handling: Handling) -> int | None:
    """Returns the value of a die that has come onto a box as a pick would, with none seen to leave."""
    brought = (d for d in handling.boxed if d.change == "placed" and d not in old.last_boxed)
    picked = (d.value for d in brought if d.zone in boxes_for(old.position, d.value) - {"job"})
    return next(picked, None)


def _partly_set(old: Hypothesis) -> Hypothesis:
    """Returns the hypothesis with what is still to be done to make the real pool the game's."""
    if old.setting and not old.missing:
        found = closest_matching(old.pool, old.position.pool)
        pool = tuple(die for die in old.pool if gap(die, found) <= APART)
        old = replace(old, pool=pool, setting=False)
        return replace(old, owed=tuple(old.surplus.elements()))
    return (
        replace(old, owed=tuple((old.surplus & Counter(old.owed)).elements())) if old.owed else old
    )


def _with_boxes(old: Hypothesis, handling: Handling) -> Hypothesis:
    """Returns the hypothesis with the dice just put on the card given to the pick they belong to."""
    boxed, last = handling.boxed, old.last
    if (old.taken or (old.missing and old.boxed)) and not old.setting:
        held = tuple(die for die in old.boxed if handling.now.get(die.id, die).zone == die.zone)
        return replace(old, boxed=boxed + tuple(die for die in held if die.id in handling.now))
    if last and isinstance(last.event, Action):
        # The picked die was still in the hand, or has been moved to another of its face's boxes.
        late = not old.last_boxed and last.seen >= handling.number - 1
        face, zones = last.event.face, boxes_for(last.before, last.event.face)
        picked = tuple(die for die in boxed if late or (die.value == face and die.zone in zones))
        return replace(old, boxed=(), last_boxed=picked or old.last_boxed)
    return replace(old, boxed=()) if old.boxed else old


def _not_a_roll(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the explanations in which the thrown dice were only dropped or tossed aside."""
    dice, lying = handling.seen.thrown, remaining(old.pool, handling)
    position = old.position
    if old.setting and values_of(dice) == position.pool:
        yield replace(old, pool=dice, setting=False)
        return
    few = len(dice) <= (3 if lying else 2 if handling.boxed else 1) and not position.dice_wanted
    if not few:
        cost = _stray_cost(position, len(dice))
    elif old.last and isinstance(old.last.event, Roll) and len(lying) == len(old.pool):
        cost = RARE  # straight after a roll, a late die is much likelier
    else:
        cost = ODD if lying or handling.boxed else RARE
    if old.spent + cost >= scope.limit:
        return
    stray = replace(old, ignored=len(dice), spent=old.spent + cost)
    if few or lying:
        yield from _handled(stray, handling, scope)
    else:
        yield replace(stray, pool=dice, setting=position.awaiting == "move")


def _stray_cost(position: InSecurity, count: int) -> float:
    """Returns how unlikely it is that so many dice are thrown and are no roll."""
    if position.phase is Phase.PICKING and count == len(position.pool):
        return RARE  # the roll was disputed, and made again
    if position.phase is Phase.TURN and count == position.hack_size and position.why_no_hack():
        return UNLIKELY  # the player overlooked that they cannot Hack
    return CONTRADICTED + UNLIKELY


def _restarted(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypothesis with its dice found again by their values, since the ids are new."""
    lying, position = handling.seen.lying, old.position
    new = replace(
        old.paying(old.throw.cost if old.throw else 0.0), pool=(), gone=(), boxed=(), throw=None
    )
    if position.dice_wanted:
        yield next(rolls.found_lying(new, handling, scope), new)
        return
    known = values_of(old.pool)
    pool = matching((die for die in lying if gap(die, old.pool) <= SAME_PLACE), known)
    pool = pool if len(pool) == len(known) else closest_matching(lying, known)
    if known and len(pool) == len(known) and not old.setting:
        yield replace(new, pool=pool)
        return
    pool = closest_matching(lying, position.pool)
    whole = len(pool) == len(position.pool)
    if not whole and not known and not old.setting and not pool:
        yield new  # the pool was in someone's hand, and still is
        return
    if whole and len(pool) == 1:  # nothing tells a lone die from a score die with that face
        yield from (
            replace(new, pool=(die,), setting=False) for die in lying if die.value == pool[0].value
        )
        return
    yield replace(new, pool=pool if whole else lying, setting=not whole)
