"""A beam search for the likeliest explanations of the observations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from companion.following import Observation, values_of
from companion.game import Event, Roll, Source
from companion.in_security.following import picks, rolls
from companion.in_security.following.handling import Handling, closest_matching, relabelled
from companion.in_security.following.hypothesis import (
    CONTRADICTED,
    MARGIN,
    ODD,
    RARE,
    SLIGHT,
    UNLIKELY,
    Hypothesis,
)
from companion.in_security.following.picks import Given
from companion.in_security.following.pool import pools_after, remaining, same_values
from companion.in_security.moves import Action

BEAM = 6.5  # an explanation that costs this much above the best is dropped
MOST_RIVALS = 8  # of those that are not in question
MOST_OPEN = 24  # with more in question, later observations wait for an answer


def in_question(beam: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Returns the explanations that are about as likely as the best, which is the first."""
    return [one for one in beam if one.cost < beam[0].cost + MARGIN]


def halted(beam: Sequence[Hypothesis]) -> bool:
    """Returns whether further observations have to wait for a person."""
    likely = in_question(beam)
    return len(likely) > MOST_OPEN or any(one.overtaken for one in likely)


def pruned(found: Iterable[Hypothesis], since: int) -> list[Hypothesis]:
    """Returns the best of each kind, best first. All agree on the first `since` steps."""
    ranked = sorted(found, key=lambda one: one.cost)
    kept: dict[object, Hypothesis] = {}
    rivals = 0
    for one in ranked:
        behind = one.cost - ranked[0].cost
        if behind >= BEAM or rivals >= MOST_RIVALS:
            break
        events = tuple(step.event for step in one.steps[since:])
        pool = frozenset((die.id, die.value) for die in one.pool)
        key = events, pool, one.throw, one.setting, one.overtaken
        if key not in kept and not (one.overtaken and behind >= MARGIN):
            kept[key] = one
            rivals += behind >= MARGIN
    return list(kept.values())


def successors(old: Hypothesis, handling: Handling, given: Given) -> Iterator[Hypothesis]:
    """Yields each way in which a hypothesis can explain one more handling."""
    old = replace(picks.with_lucky(old, handling.number, given), parent=old, ignored=0)
    seen = handling.seen
    if old.overtaken:
        yield old
    elif seen.first:
        yield from _restarted(old, handling, given)
    elif old.throw:
        yield rolls.continued(old, old.throw, handling, given)
    elif old.position.awaiting is None and (
        seen.thrown or not same_values(remaining(old.pool, handling), old.pool)
    ):
        yield replace(old, overtaken=True)
    elif seen.thrown:
        yield from rolls.thrown(old, handling, given)
        yield from _not_a_roll(old, handling, given)
    else:
        yield from _handled(old, handling, given)


def _handled(old: Hypothesis, handling: Handling, given: Given) -> Iterator[Hypothesis]:
    """Yields the explanations of a handling in which nothing was rolled."""
    number = handling.number
    for new in pools_after(old, handling):
        if new.setting or new.owed:
            owed = new.surplus if new.setting else new.surplus & Counter(new.owed)
            new = replace(
                new, setting=new.setting and bool(new.missing), owed=tuple(owed.elements())
            )
        new = _with_boxes(new, handling)
        if not handling.seen.thrown and (found := list(rolls.found_lying(new, handling, given))):
            yield from found
            if new.position.dice_wanted:
                continue
        if same_values(new.pool, old.pool) and new.boxed == old.boxed:
            yield new
            continue
        for picked in (*picks.amended(new, given), *picks.picks(new, number, given)):
            yield picked.paying(picks.mismatch_cost(picked))
        yield from picks.repaired(new, number, given)


def _with_boxes(old: Hypothesis, handling: Handling) -> Hypothesis:
    """Returns the hypothesis with the dice just put on the card given to the pick they belong to."""
    boxed, last = handling.boxed, old.last
    if old.missing and not old.setting:
        held = tuple(die for die in old.boxed if handling.now.get(die.id, die).zone == die.zone)
        return replace(old, boxed=boxed + tuple(die for die in held if die.id in handling.now))
    if last and isinstance(last.event, Action):
        face = last.event.face
        picked = tuple(die for die in boxed if die.value == face or not old.last_boxed)
        return replace(old, boxed=(), last_boxed=picked or old.last_boxed)
    return replace(old, boxed=()) if old.boxed else old


def _not_a_roll(old: Hypothesis, handling: Handling, given: Given) -> Iterator[Hypothesis]:
    """Yields the explanations in which the thrown dice were only dropped or tossed aside."""
    dice, lying = handling.seen.thrown, remaining(old.pool, handling)
    position = old.position
    if old.setting and values_of(dice) == position.pool:
        yield replace(old, pool=dice, setting=False)
        return
    few = len(dice) <= (3 if lying else 2) and not position.dice_wanted
    cost = (ODD if lying or handling.boxed else UNLIKELY + 0.5) if few else CONTRADICTED + SLIGHT
    stray = replace(old, ignored=len(dice), spent=old.spent + cost)
    if few or lying:
        yield from _handled(stray, handling, given)
    else:
        yield replace(stray, pool=dice, setting=position.awaiting == "move")


def _restarted(old: Hypothesis, handling: Handling, given: Given) -> Iterator[Hypothesis]:
    """Yields the hypothesis with its dice found again by their values, since the ids are new."""
    lying, position = handling.seen.lying, old.position
    new = replace(old, pool=(), gone=(), boxed=(), throw=None)
    if position.dice_wanted:
        yield next(rolls.found_lying(new, handling, given), new)
        return
    known = values_of(old.pool)
    pool = closest_matching(lying, known)
    if known and len(pool) == len(known) and not old.setting:
        yield replace(new, pool=pool)
        return
    pool = closest_matching(lying, position.pool)
    whole = len(pool) == len(position.pool)
    if not whole and not known and not old.setting and not pool:
        yield new  # the pool was in someone's hand, and still is
        return
    yield replace(new, pool=pool if whole else lying, setting=not whole)


def found_again(start: Hypothesis, best: Hypothesis, seen: Observation) -> Hypothesis:
    """Returns a new start with the dice that were the pool so far, or others that fit it better."""
    ids = {die.id for die in seen.dice}
    pool = tuple(die for die in (best.throw.dice if best.throw else best.pool) if die.id in ids)
    new = replace(start, pool=pool)
    found = closest_matching(seen.lying, start.position.pool)
    if new.missing and not pool and len(found) == len(start.position.pool):
        new = replace(start, pool=found)
    return _to_be_set(new)


def told(old: Hypothesis, event: Event, seen: Observation, number: int) -> Hypothesis:
    """Returns the hypothesis after an event that was played without the table showing it."""
    new = replace(old.playing(event, number), throw=None, overtaken=False)
    if isinstance(event, Roll):
        if old.throw and event.source is not Source.VIRTUAL:
            return replace(new, pool=relabelled(old.throw.dice, event.dice), setting=False)
        pool = closest_matching(seen.lying, event.dice)
        if len(pool) == len(event.dice) or not old.pool:
            new = replace(new, pool=pool)
        elif len(old.pool) == len(event.dice) and event.source is not Source.VIRTUAL:
            new = replace(new, pool=relabelled(old.pool, event.dice))
    # A die that the camera never saw cannot be seen to leave.
    pool = tuple(die for die in new.pool if die.id >= 0 or not new.surplus[die.value or 0])
    return _to_be_set(replace(new, pool=pool, gone=()))


def _to_be_set(old: Hypothesis) -> Hypothesis:
    """Returns the hypothesis waiting for the real pool to be made what the game says."""
    setting = bool(old.missing) and old.position.awaiting == "move"
    return replace(old, setting=setting, owed=tuple(old.surplus.elements()))


def told_early(
    old: Hypothesis, seen: Observation, number: int, given: Given
) -> Iterator[Hypothesis]:
    """Yields a hypothesis, and the same with its next given event happening now."""
    yield old
    event = picks.next_given(old, given)
    if event and not old.overtaken:
        checked = old.throw and isinstance(event, Roll) and event.source is not Source.VIRTUAL
        new = told(old, event, seen, number)
        if checked and old.throw:
            same = len(set(new.pool) & set(old.throw.dice))
            new = new.paying((max(len(new.pool), len(old.throw.dice)) - same) / 2)
        yield picks.with_lucky(new if checked else new.paying(RARE), number, given)
