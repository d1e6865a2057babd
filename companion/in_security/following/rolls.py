"""What a throw may be: a roll, part of one, or nothing. Follows one that is not yet entered."""

from collections.abc import Iterator
from dataclasses import replace

from companion.following import values_of, why_check
from companion.game import Roll
from companion.in_security.following.handling import Dice, Handling
from companion.in_security.following.hypothesis import (
    CONTRADICTED,
    ODD,
    SLIGHT,
    UNLIKELY,
    Hypothesis,
    OpenThrow,
)
from companion.in_security.following.picks import picks, with_lucky
from companion.in_security.following.pool import remaining
from companion.in_security.following.scope import Scope
from companion.in_security.moves import Hack
from companion.in_security.rules import Phase


def thrown(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypotheses in which the thrown dice are a roll, or part of one."""
    dice, lying = handling.seen.thrown, remaining(old.pool, handling)
    still = tuple(die for die in lying if not die.change and die.id >= 0)
    arrived = tuple(die for die in handling.arrived if die.change != "thrown")
    touched = (die for die in handling.seen.lying if die.change in ("turned", "moved"))
    handled = arrived + tuple(die for die in touched if die not in arrived)
    unthrown = ODD if still and old.position.awaiting == "move" and not old.setting else 0.0
    for due in _roll_due(replace(old, pool=(), turned=()), scope):
        size = due.position.dice_wanted
        throw = OpenThrow(dice, _count_cost(len(dice), size), handling.seen.complete)
        for rest in (still, handled + still, handled):
            if rest and len(dice) + len(rest) == size:
                doubtful = (replace(die, sure=False) for die in rest)
                throw = replace(throw, dice=(*dice, *doubtful), cost=SLIGHT)
        # Dice that come with a throw and make up its count have only stopped under the hand.
        for rest in (arrived, arrived + handling.just_set_down):
            if rest and len(dice) + len(rest) == size and not still:
                throw = replace(throw, dice=dice + rest, cost=SLIGHT)
        left_out = ODD if {die.id for die in arrived} - {die.id for die in throw.dice} else 0.0
        yield _settled(replace(due, throw=throw).paying(unthrown + left_out), handling, scope)


def found_lying(old: Hypothesis, handling: Handling, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypotheses in which dice that nobody saw thrown are a roll after all."""
    dice = handling.seen.lying if handling.seen.first else handling.arrived
    if old.position.dice_wanted == len(dice) > 0:
        yield replace(old, pool=(), throw=OpenThrow(dice, thrown=False))
        return
    # A die that lands with a face that the pool had can seem to have been moved, or turned.
    if old.missing and all(die.change for die in old.pool):
        dice = tuple(die for die in handling.seen.lying if die.change or die in dice)
        old = replace(old, pool=(), turned=())
    if len(dice) >= 3 and not old.pool and not old.setting:
        for due in _roll_due(old, scope):
            if due.position.dice_wanted == len(dice):
                yield replace(due, throw=OpenThrow(dice, thrown=False)).paying(ODD)


def _roll_due(old: Hypothesis, scope: Scope) -> Iterator[Hypothesis]:
    """Yields each way to a roll from here: a Hack, and any picks before it that went unseen."""
    if old.position.dice_wanted:
        yield replace(old, setting=False)
        return
    for new in picks(old, scope):
        position = new.position
        if position.awaiting and not position.why_no_hack() and scope.allows(new, Hack()):
            yield replace(new.playing(Hack(), scope.number), setting=False, gone=())


def _count_cost(count: int, size: int) -> float:
    if count > size:
        return CONTRADICTED + (count - size - 1) / 2
    return 0.0 if count == size else UNLIKELY + (size - count - 1) / 2


def continued(old: Hypothesis, throw: OpenThrow, handling: Handling, scope: Scope) -> Hypothesis:
    """Returns a hypothesis that has an open throw, after the next handling."""
    size, new, seen = old.position.dice_wanted, handling.seen.thrown, handling.seen
    kept = _still_lying(throw.dice, handling)
    lifted = frozenset(die.id for die in throw.dice) - {die.id for die in kept}
    if not new and throw.thrown and kept and len(kept) + len(handling.arrived) == size:
        new = handling.arrived  # however a missing die comes, it is the one that they will play
    if new and (kept or not throw.lifted or len(throw.lifted) == len(throw.dice)):
        anew = len(new) == size or not kept or not throw.thrown
        dice = new if anew else kept + new
        joined = OpenThrow(dice, _count_cost(len(dice), size), seen.complete)
        if len(dice) == size or not (kept and lifted) or len(dice) == len(throw.dice):
            ignored = len(throw.dice) if anew and throw.thrown else 0
            return _settled(replace(old, throw=joined, ignored=ignored), handling, scope)
    # One doubtful die may be picked up to throw it again, and so may all. Anything else is play.
    one_by_one = throw.lifted and lifted != throw.lifted
    picked = kept and any(die.sure and die.id in lifted for die in throw.dice)
    if throw.cost and any(die.sure and die.id in lifted - throw.lifted for die in throw.dice):
        old = old.paying(ODD)  # the players treat it as a whole roll
    gone_on = new or handling.boxed or (len(kept) < size and (one_by_one or picked))
    # Before the game has begun, a throw of several dice is no roll that play could go on from.
    if gone_on and (old.position.phase is not Phase.OPENING or len(throw.dice) == size):
        return replace(old, overtaken=True)
    if new:
        joined = OpenThrow(new, _count_cost(len(new), size), seen.complete)
        return _settled(replace(old, throw=joined), handling, scope)
    if not kept and not throw.thrown:
        return replace(old, throw=None).paying(SLIGHT)
    if lifted == throw.lifted and seen.taken:
        old = old.paying(SLIGHT)  # the players are busy with other dice
    if len(kept) != size:
        return replace(old, throw=replace(throw, lifted=lifted))
    untouched = not lifted and all(die.change != "turned" for die in kept)
    throw = replace(throw, dice=kept, thrown=throw.thrown and untouched, lifted=frozenset())
    return _settled(replace(old, throw=throw), handling, scope)


def _still_lying(dice: Dice, handling: Handling) -> Dice:
    """Returns those of the dice that are still in play. A doubt goes only with a new reading."""
    ids = {die.id for die in remaining(dice, handling)}
    return tuple(
        handling.now[die.id] if die.sure or not handling.before[die.id].sure else die
        for die in dice
        if die.id in ids and die.id in handling.before
    )


def _settled(old: Hypothesis, handling: Handling, scope: Scope) -> Hypothesis:
    """Returns the hypothesis with its open throw played, if that needs no person."""
    throw = old.throw
    assert throw
    if not throw.thrown or why_check(throw.dice, old.position.dice_wanted, throw.complete):
        return old
    roll = Roll(values_of(throw.dice), handling.seen.source)
    known = scope.next_given(old)
    if known and not (isinstance(known, Roll) and tuple(sorted(known.dice)) == roll.dice):
        return old
    new = replace(old.playing(known or roll, handling.number), throw=None, pool=throw.dice)
    return with_lucky(new, scope)
