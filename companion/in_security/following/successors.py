"""The ways in which an explanation can take in one more handling."""

from collections.abc import Iterator
from dataclasses import replace

from companion.in_security.following import rolls, taps
from companion.in_security.following.card import boxed_after
from companion.in_security.following.explanation import (
    MOST_TAKEN,
    Context,
    Explanation,
    SeenThrow,
    Status,
)
from companion.in_security.following.handling import faces, without
from companion.in_security.following.picks import picks, repaired
from companion.in_security.following.pool import Pool, pools_after, undisturbed
from companion.in_security.following.turns import cost_after_win, cost_of_new_act
from companion.in_security.rules import Phase


def successors(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields each explanation that goes on from `old` and covers the context's handling."""
    if old.status is Status.STUCK:
        yield old.paying(context.costs.unshown)
    elif context.handling.seen.first:
        yield from taps.after_restart(old, context)
    elif old.status is Status.THROWN:
        yield from list(rolls.continued(old, context)) or [replace(old, status=Status.STUCK)]
    else:
        yield from _as_a_roll(old, context)
        yield from rolls.with_late_dice(old, context)
        yield from _as_no_roll(old, context)


def _as_a_roll(old: Explanation, context: Context) -> Iterator[Explanation]:
    handling, still = context.handling, undisturbed(old, context.handling).dice
    in_the_way = bool(still) and old.position.awaiting == "move" and not old.setting
    dice = rolls.may_be_thrown(context, old.pool)
    if not old.position.awaiting or (in_the_way and len(handling.thrown) < len(still)):
        return
    if old.gone and not old.pool and handling.thrown:
        # The pool had already gone, so a die that is new on a box may be a pick from this throw.
        boxed = without(handling.boxed, dice)
        dice += tuple(replace(die, thrown=context.costs.set_down) for die in boxed)
    act = old
    if old.status is Status.AGREES:
        act = old.with_new_act().paying(cost_of_new_act(old, len(old.pool) - len(still), context))
    act = replace(act, boxed=act.boxed + without(handling.boxed, handling.thrown))
    act = act.paying(context.costs.not_gathered * in_the_way)
    if handling.thrown and handling.thrown == handling.boxed:  # a picked die may bounce on its box
        act = act.paying(
            context.costs.coincidence * (faces(handling.thrown) == faces(handling.left))
        )
    yield from rolls.rolls(act, SeenThrow(dice, handling.seen.complete), context)


def _as_no_roll(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields the explanations in which dice were only handled, dropped, or thrown in vain."""
    handling, costs = context.handling, context.costs
    thrown, still = handling.thrown, undisturbed(old, handling).dice
    enough = bool(thrown) and len(handling.came) >= (old.position.dice_wanted or 3)
    unthrown = sum(map(costs.log_odds, thrown)) + costs.right_size * enough
    if len(handling.came) >= 3 and faces(handling.came) == faces(handling.left):
        unthrown = max(0.0, unthrown - costs.coincidence)  # a throw seldom repeats every face
    if thrown and not still and old.position.awaiting:
        in_vain = replace(old.with_new_act(), pool=thrown, status=Status.DIFFERS, setting=True)
        in_vain = taps.while_setting(in_vain, context)
        yield in_vain.paying(_cost_in_vain(old, in_vain, context))
    if len(thrown) <= (costs.most_dropped if still else 1) and not old.position.dice_wanted:
        harmless = (still or handling.boxed) and not old.throw
        unthrown = min(unthrown, costs.dropped if harmless else costs.stray)
    if old.position.awaiting:
        if unthrown >= costs.senseless and not still:
            return
        old = old.paying(min(unthrown, costs.senseless))
    if old.setting:
        new = replace(old, pool=still + handling.came)
        yield taps.while_setting(new, context)
        yield from repaired(new, context)
        return
    for pool in pools_after(old, context):
        if old.spent + old.base.cost + pool.cost < context.limit:
            yield from _with_pool(old.paying(pool.cost), pool, context)


def _cost_in_vain(old: Explanation, new: Explanation, context: Context) -> float:
    """Returns how unlikely it is that the whole pool is thrown, and that this is no roll."""
    position, count = old.position, len(new.pool)
    if old.setting and new.pools_agree:
        return 0.0
    if position.phase is Phase.PICKING and count == len(position.pool):
        return context.costs.stray  # the roll was disputed, and is made again
    unpaid = position.phase is Phase.TURN and count == position.hack_size and position.why_no_hack()
    return context.costs.differs if unpaid else context.costs.senseless


def _with_pool(old: Explanation, pool: Pool, context: Context) -> Iterator[Explanation]:
    """Yields the explanations of one pool: the latest act goes on, or the next one begins."""
    handling, lifted = context.handling, pool.lifted
    if not old.position.awaiting:
        old = old.paying(cost_after_win(old, bool(faces(pool.dice) - faces(old.pool)), context))
    surely_came = faces(die for die in handling.came if die.sure)
    if handling.boxed and not lifted and faces(handling.left) - surely_came:
        old = old.paying(context.costs.foreign)
    unchanged = faces(pool.dice) == faces(old.pool) and faces(pool.gone) == faces(old.gone)
    if unchanged and not (handling.boxed and (old.pick or old.status is not Status.AGREES)):
        spares = len(without(handling.brought, pool.dice))
        in_hand = not pool.dice and len(pool.gone) > MOST_TAKEN
        old = old.paying(context.costs.misplaced * (in_hand and spares > 2))
        yield replace(old, pool=pool.dice, gone=pool.gone, laid=old.laid + spares)
        return
    acts = []
    may_be_over = old.status is Status.AGREES and len(pool.earlier) == len(old.gone)
    if not may_be_over or (old.pick and not lifted):
        act = replace(old, line=old.base, gone=pool.gone, status=Status.AGREES)
        act = replace(act, put_back=bool(old.pool and old.gone and not pool.gone))
        # One pick is seldom exchanged for another. A doubtful die may only have been misread.
        exchanged = bool(old.pick and old.status is Status.AGREES) and any(d.sure for d in lifted)
        act = act.paying(context.costs.overlap * exchanged)
        acts.append(replace(act, pool=pool.dice, boxed=boxed_after(old.boxed, handling)))
    if may_be_over and not unchanged:
        act = replace(old.with_new_act(), pool=pool.dice, gone=lifted, boxed=handling.boxed)
        acts.append(act.paying(cost_of_new_act(old, len(lifted), context)))
    for act in acts:
        yield from picks(act, context)
        yield from repaired(act, context)
