"""Brings an explanation into step with what the table did not show: taps, computers, restarts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.game import Event, Roll, Source
from companion.following.follower import Dice, values_of
from companion.in_security.following.explanation import (
    Context,
    Explanation,
    Inference,
    SeenThrow,
    Status,
)
from companion.in_security.following.handling import among, faces, gap, matching, unseen, without
from companion.in_security.following.pool import groups_showing
from companion.in_security.moves import Move


def played(old: Explanation, event: Event, context: Context) -> Explanation:
    """Returns an explanation after an event that the table has not shown.

    A move's act stays open, so that taking its dice afterwards is that same move.
    """
    line = old.line.then(event, dice=old.pool if old.needs_check else ())
    if isinstance(event, Move) and not old.setting and not line.position.dice_wanted:
        new = replace(old.with_new_act() if old.status is Status.AGREES else old, line=line)
        # A die that the camera never saw cannot be seen to leave.
        needed = matching(sorted(new.pool, key=lambda die: die.id < 0), line.position.pool)
        new = replace(new, pool=tuple(die for die in new.pool if die.id >= 0 or die in needed))
        return replace(new, status=Status.AGREES if new.pools_agree else Status.BEHIND)
    new = replace(replace(old, line=line).with_new_act(), status=Status.BEHIND, setting=True)
    if line.position.dice_wanted:
        return _awaiting_roll(new, context, offer=old.setting or not old.pool)
    if isinstance(event, Roll) and event.source is not Source.VIRTUAL:
        if not old.needs_check and len(old.pool) != len(event.dice):
            new = next(in_step(replace(new, pool=()), context))
            return new.paying(context.costs.repair * new.setting)
        late = old.status is Status.STUCK or old.gone  # so it was that roll before play went on
        new = replace(new, pool=_relabelled(old.pool, event.dice, context.handling.came))
        misread = sum(die.sure and die not in new.pool for die in among(old.pool, new.pool))
        new = new.paying(context.costs.unshown * bool(late) + context.costs.misread * misread)
    return while_setting(new, context)


def played_early(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields the explanation in which the next given event has happened by now, and was unseen."""
    event, costs = context.next_given(old.line), context.costs
    if event is None or old.status is Status.STUCK:
        return
    new, cost = played(old, event, context), costs.unshown
    if old.needs_check and isinstance(event, Roll) and event.source is not Source.VIRTUAL:
        same = len(matching(old.pool, event.dice))
        cost = costs.each_further * (max(len(new.pool), len(old.pool)) - same)
    yield replace(new, line=context.with_lucky(new.line)).paying(cost)


def is_open(one: Explanation, context: Context) -> bool:
    """Returns whether an explanation ends in a throw that nobody has checked."""
    return one.status is Status.THROWN and context.next_given(one.line) is None


def as_it_lies(old: Explanation, context: Context) -> Explanation:
    """Returns an explanation with its unchecked throw played, and any die that it lacks made up."""
    size = old.position.dice_wanted
    return played(old, Roll((*values_of(old.pool), *[1] * size)[:size]), context)


def as_answered(
    beam: list[Explanation], answers: Sequence[Inference], context: Context
) -> list[Explanation]:
    """Returns the explanations that agree best with what a handling was once settled to mean."""
    if not answers:
        return beam
    meant = {step.event for step in answers if step.handling is context.handling}
    checked = {step.dice: step.event for step in answers if isinstance(step.event, Roll)}

    def agreement(one: Explanation) -> int:
        return sum(s.handling is context.handling and s.event in meant for s in one.line.steps)

    def with_roll(one: Explanation) -> Explanation:
        roll = checked.get(one.pool) if is_open(one, context) else None
        fits = isinstance(roll, Roll) and len(roll.dice) == one.position.dice_wanted
        return played(one, roll, context) if roll and fits else one

    likely = [one for one in beam if one.cost < beam[0].cost + context.costs.margin]
    most = max(map(agreement, likely))
    return [with_roll(one) for one in beam if agreement(one) >= most]


def _relabelled(dice: Dice, values: Sequence[int], came: Dice) -> Dice:
    """Returns the dice with the values that a person gave, changing the doubtful ones first.

    A die that `came` just now with such a value is likelier than a sure one that was misread.
    """
    found = matching(sorted(dice, key=lambda die: (not die.sure, -die.thrown)), values)
    if all(die.sure for die in without(dice, found)):
        found = matching(found + without(came, dice), values)
    lacking = []
    for value in (Counter(values) - Counter(values_of(found))).elements():
        if others := without(dice, found):
            die = min(others, key=lambda die: (*die.likeliest, value).index(value))
            found += (replace(die, value=value),)
        else:
            lacking.append(value)
    return (*found, *unseen(lacking))


def while_setting(old: Explanation, context: Context) -> Explanation:
    """Ends the setting of the pool once the real dice show it, with no other die among them."""
    if old.position.awaiting != "move":
        return old.with_new_act()
    costs = context.costs
    for group in groups_showing(old.position.pool, old.pool, (), costs.same_place):
        others = without(old.pool, group)
        if not others or (group and all(gap(die, group) > costs.apart for die in others)):
            return replace(old, pool=group).with_new_act()
    return old


def in_step(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields a fresh start from the game as it stands. Its pool is `old`'s if that will do."""
    lying, position = context.handling.seen.lying, old.position
    new = replace(old.with_new_act(), status=Status.DIFFERS, setting=True)
    if position.dice_wanted:
        yield _awaiting_roll(new, context, offer=not old.pool)
        return
    lacking = not old.pool or Counter[int | None](position.pool) - faces(old.pool)
    groups = groups_showing(position.pool, lying, old.pool, context.costs.same_place)
    found = [replace(new, pool=group).with_new_act() for group in groups if lacking]
    yield from found or [while_setting(replace(new, pool=old.pool or lying), context)]


def after_restart(old: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields an explanation with its dice found again by their values, since all ids are new."""
    lying, reach = context.handling.seen.lying, context.costs.same_place
    groups = list(groups_showing(values_of(old.pool), lying, old.pool, reach))
    in_hand = not old.pool and not matching(lying, old.position.pool)
    if groups and (old.pool or in_hand) and not (old.setting or old.position.dice_wanted):
        yield from (replace(old, pool=group) for group in groups)
    else:
        yield from in_step(replace(old, pool=()), context)


def _awaiting_roll(old: Explanation, context: Context, offer: bool) -> Explanation:
    """Returns a game in which a roll is due. With `offer`, the dice that lie there may be it."""
    new, lying = old.with_new_act(), context.handling.seen.lying
    lying = tuple(replace(die, thrown=0.0) for die in lying if die.id not in context.dismissed)
    if offer and len(lying) == old.position.dice_wanted:
        return replace(new, pool=lying, throw=SeenThrow(lying), status=Status.THROWN)
    return new
