"""What a throw may be: a roll, or part of one. Follows a throw that cannot be entered yet."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from companion.core.game import Roll
from companion.following.follower import (
    ChosenThrow,
    Dice,
    choose_throw,
    likely_thrown,
    values_of,
    why_check,
)
from companion.in_security.following.card import on_box_of
from companion.in_security.following.explanation import (
    MOST_TAKEN,
    Context,
    Explanation,
    PlayLine,
    SeenThrow,
    Status,
)
from companion.in_security.following.handling import among, matching, unseen, without
from companion.in_security.following.picks import picks
from companion.in_security.moves import Action, Hack
from companion.in_security.rules import Phase


def may_be_thrown(context: Context, pool: Dice = ()) -> Dice:
    """Returns the dice that may have just been thrown. Any of the `pool` may have, unnoticed."""
    handling, costs = context.handling, context.costs
    ids = {die.id for die in without(handling.came, handling.left)}
    ids |= {die.id for die in pool if handling.thrown or die.id not in handling.untouched}
    dice = (die for die in handling.seen.in_bounds if die.id in ids or die.thrown >= costs.possible)
    least = {die.id: costs.set_down for die in handling.seen.dice if die.change == "placed"}
    least |= {die.id: costs.same_face for die in among(handling.came, pool) if die.change}
    return tuple(
        replace(die, thrown=max(die.thrown, least.get(die.id, 0.0))) if handling.thrown else die
        for die in dice
        if die.id not in context.dismissed
    )


def rolls(act: Explanation, throw: SeenThrow, context: Context) -> Iterator[Explanation]:
    """Yields the explanations in which an act ends in this throw, and that is the next roll."""
    if not throw.dice or (len(throw.dice) < 3 and not _may_be_short(act, throw)):
        return
    for line in _ways_to_a_roll(act, throw, context):
        size, given = line.position.dice_wanted, context.next_given(line)
        chosen = _chosen(act, throw, size, context)
        if act.spent + line.cost + chosen.cost >= context.limit:
            continue
        line, roll = line.paying(chosen.cost), Roll(values_of(chosen.dice))
        new = replace(act, line=line, pool=chosen.dice, gone=(), throw=throw, status=Status.THROWN)
        sure = chosen.clear and not (throw.touched or why_check(chosen.dice, size, throw.complete))
        if isinstance(given, Roll) and tuple(sorted(given.dice)) == roll.dice:
            roll = given
        elif given is None and sure:
            roll = replace(roll, source=context.handling.seen.source)
        else:
            yield new
            continue
        line = context.with_lucky(line.then(roll, context.handling, chosen.dice))
        yield replace(new, line=line, status=Status.AGREES, setting=False, laid=0)


def _may_be_short(act: Explanation, throw: SeenThrow) -> bool:
    """Returns whether fewer dice than any Hack rolls can be a roll, or part of one."""
    return bool(likely_thrown(throw.dice) or act.base.position.dice_wanted)


def _ways_to_a_roll(act: Explanation, throw: SeenThrow, context: Context) -> Iterator[PlayLine]:
    """Yields each line from the act's start to a roll: a Hack, and any picks before it."""
    base, costs = act.base, context.costs
    if base.position.dice_wanted:
        yield base
        return
    gathered = replace(act, line=base, pool=(), gone=unseen(base.position.pool), throw=throw)
    for way in picks(gathered, context):
        line, now = way.line, way.position
        if not now.awaiting or now.why_no_hack() or not context.allows(line, Hack()):
            continue
        inferred = line.steps[max(len(base.steps), len(context.given)) :]
        picked = (step for step in inferred if isinstance(step.event, Action))
        unboxed = sum(not on_box_of(step.before, step.event, act.boxed) for step in picked)
        cost = costs.no_box * unboxed * context.handling.seen.card
        cost += costs.wrong_box * bool(without(way.boxed, throw.dice) and now.pool)
        cost += costs.laid_wrong * (1 < act.laid != now.hack_size - len(now.pool))
        yield line.then(Hack(), context.handling).paying(cost)


def _chosen(act: Explanation, throw: SeenThrow, size: int, context: Context) -> ChosenThrow:
    """Returns the dice of a throw for a roll of that size. It may be cheaper to have another size."""
    costs, likely = context.costs, likely_thrown(throw.dice)
    fitting = choose_throw(throw.dice, size, costs)
    if not likely:
        # The tracker errs about all dice of a throw at once. But the pool's own faces are no throw.
        pool = act.base.position.pool
        fresh = not 1 < len(pool) == len(matching(throw.dice, pool))
        cost = min(fitting.cost, costs.unseen_throw if fresh and len(throw.dice) <= size else inf)
        may_be_whole = len(throw.dice) >= size or not throw.complete
        return fitting._replace(cost=max(0.0, cost - costs.right_size * may_be_whole))
    too_few = costs.too_few if throw.complete else costs.one_unseen
    wrong_size = too_few if len(likely) < size else costs.too_many
    wrong_size += costs.each_further * (abs(len(likely) - size) - 1)
    if fitting.cost <= wrong_size:
        left_out = sum(die.sure for die in sorted(likely, key=lambda die: -die.thrown)[size:])
        return fitting._replace(cost=fitting.cost + costs.left_out * left_out)
    possible = tuple(die for die in throw.dice if die.thrown >= costs.possible)
    return ChosenThrow(possible, wrong_size, clear=False)


def with_late_dice(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields the explanations in which dice that are thrown after a whole roll belong to it.

    They make it larger, or take the place of a die that only seemed to be thrown.
    """
    handling = context.handling
    untouched = not without(old.pool, handling.untouched.values())
    if old.throw and old.position.awaiting and handling.thrown and untouched:
        throw = SeenThrow(old.throw.dice + may_be_thrown(context), handling.seen.complete)
        for new in rolls(old, throw, context):
            if without(new.pool, old.pool) and new.line.cost < old.line.cost + context.costs.stray:
                yield new


def _may_have_counted(old: Explanation, throw: SeenThrow) -> bool:
    """Returns whether an unchecked throw may really have had the right number of dice.

    The players then take it for the roll. A pick may have been made before the camera saw it.
    """
    thrown = likely_thrown(old.pool)
    fewest = sum(die.sure for die in thrown)
    most = len(old.pool) + MOST_TAKEN * (not throw.complete)
    return bool(thrown) and fewest <= old.position.dice_wanted <= most


def _chance(dice: Dice) -> float:
    """Returns the chance that any of the dice was thrown, as that of the likeliest one."""
    return max((die.thrown for die in dice), default=0.0)


def continued(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields what becomes of a throw that is not yet a roll, after one more handling."""
    throw = old.throw
    assert throw
    handling, costs, size = context.handling, context.costs, old.position.dice_wanted
    now = {die.id: die for die in handling.seen.in_bounds if die not in handling.boxed}
    kept = tuple(replace(now[die.id], thrown=die.thrown) for die in throw.dice if die.id in now)
    gone = without(old.pool, kept)
    lying, lifted = without(old.pool, gone), without(gone, old.gone)
    new = without(may_be_thrown(context), kept)
    if not handling.thrown and not gone and len(lying) + len(new) == size:
        # However a missing die comes, it is the one that they will play with.
        new = tuple(replace(die, thrown=1.0) if die.change == "placed" else die for die in new)
    # A doubtful die may be picked up to throw it again, and so may all of a throw that cannot have
    # counted. Anything else is play.
    picked = lying and any(die.sure for die in lifted) and len(lying + likely_thrown(new)) < size
    boxed = handling.boxed or matching((die for die in kept if die.zone), values_of(lifted))
    gathered = len(lifted) > 1 and any(die.sure for die in lifted) and _may_have_counted(old, throw)
    gone_on = picked or gathered or (lifted and (old.gone or boxed))
    oddness = old.line.cost - old.base.cost  # of the throw, which only a late die makes good
    if gone_on and old.position.phase is not Phase.OPENING:
        all_seen = throw.complete and bool(likely_thrown(old.pool))
        wrong_size = all_seen and len(old.pool) != size
        yield replace(old, status=Status.STUCK).paying(costs.played_on * wrong_size)
    elif likely_thrown(new):
        anew = len(likely_thrown(new)) >= size or not likely_thrown(kept)
        old = old.paying(oddness * anew)
        mostly_laid = not handling.thrown and len(new) > len(lying)
        dice = new if anew else kept + new
        yield from rolls(old, SeenThrow(dice, handling.seen.complete, mostly_laid), context)
    elif len(new) == size and _chance(new) > _chance(old.pool):  # the others only lay there
        yield from rolls(old, SeenThrow(new, handling.seen.complete), context)
    elif not lying and not likely_thrown(old.pool):  # dice that only lay there have been cleared
        yield old.with_new_act().paying(costs.tie)
    elif len(lying) == size:
        touched = throw.touched or bool(gone) or any(die.change == "turned" for die in kept)
        yield from rolls(
            old.paying(oddness * bool(gone)), SeenThrow(kept, throw.complete, touched), context
        )
    else:
        yield replace(old, gone=gone)
