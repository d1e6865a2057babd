"""How a hypothesis takes in events that came from a tap or a computer, and not from the table."""

from collections.abc import Iterator
from dataclasses import replace

from companion.following import Observation
from companion.game import Event, Roll, Source
from companion.in_security.following.handling import Dice, closest_matching, relabelled
from companion.in_security.following.hypothesis import (
    CONTRADICTED,
    RARE,
    UNLIKELY,
    Hypothesis,
    OpenThrow,
)
from companion.in_security.following.picks import with_lucky
from companion.in_security.following.scope import Scope
from companion.in_security.moves import Repair


def played(old: Hypothesis, event: Event, seen: Observation, number: int) -> Hypothesis:
    """Returns the hypothesis after an event that the table has not shown."""
    new = replace(old.playing(event, number), throw=None, overtaken=False, gone=(), turned=())
    if isinstance(event, Roll):
        real = event.source is not Source.VIRTUAL
        lying = closest_matching(seen.lying, event.dice)
        if old.throw:
            pool = relabelled(old.throw.dice, event.dice) if real else old.throw.dice
            new = new.paying(UNLIKELY if old.throw.lifted else 0.0)
        elif real and len(old.pool) == len(event.dice):
            pool = relabelled(old.pool, event.dice)
        else:
            pool = lying if len(lying) == len(event.dice) else old.pool
        new = replace(new, pool=pool)
        new = new.paying(CONTRADICTED if real and new.missing else 0.0)
    elif len(seen.lying) == new.position.dice_wanted > 0 and (old.setting or not old.pool):
        new = replace(new, pool=(), throw=OpenThrow(seen.lying, thrown=False))
    # A die that the camera never saw cannot be seen to leave.
    pool = tuple(die for die in new.pool if die.id >= 0 or not new.surplus[die.value or 0])
    return _to_be_set(replace(new, pool=pool))


def played_early(old: Hypothesis, seen: Observation, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypothesis in which the next given event happened now, and was tapped later."""
    event = scope.next_given(old)
    if event is None or old.overtaken:
        return
    new, cost = played(old, event, seen, scope.number), RARE
    if old.throw and isinstance(event, Roll) and event.source is not Source.VIRTUAL:
        same = len(set(new.pool) & set(old.throw.dice))
        cost = (max(len(new.pool), len(old.throw.dice)) - same) / 2
    yield with_lucky(new.paying(cost), scope)


def with_pool(start: Hypothesis, dice: Dice, seen: Observation) -> Hypothesis:
    """Returns a new start with the dice that were the pool so far, or else with others that fit."""
    ids = {die.id for die in seen.dice}
    pool = tuple(die for die in dice if die.id in ids)
    found = closest_matching(seen.lying, start.position.pool)
    # Someone who has just set the pool by hand may mean dice that were not taken for part of it.
    by_hand = start.last and isinstance(start.last.event, Repair)
    lacking = by_hand and replace(start, pool=pool).missing
    if (not pool or lacking) and len(found) == len(start.position.pool):
        pool = found
    return _to_be_set(replace(start, pool=pool))


def _to_be_set(old: Hypothesis) -> Hypothesis:
    """Returns the hypothesis waiting for the real pool to be made what the game says."""
    setting = bool(old.missing) and old.position.awaiting == "move"
    return replace(old, setting=setting, owed=tuple(old.surplus.elements()))
