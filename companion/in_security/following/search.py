"""A beam search for the likeliest explanations of the observations."""

from collections.abc import Iterable, Sequence

from companion.game import Event
from companion.in_security.following.handling import Handling
from companion.in_security.following.hypothesis import (
    MARGIN,
    Hypothesis,
)
from companion.in_security.following.scope import Scope
from companion.in_security.following.successors import successors

BEAM = 5.5  # an explanation that costs this much above the best is dropped
MOST_RIVALS = 8  # of those that are not in question
MOST_OPEN = 24  # with more in question, later observations wait for an answer


def in_question(beam: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Returns the explanations that are about as likely as the best, which is the first."""
    return [one for one in beam if one.cost < beam[0].cost + MARGIN]


def halted(beam: Sequence[Hypothesis], given: int) -> bool:
    """Returns whether further observations must wait for a person, who has given so many events."""
    likely = in_question(beam)
    # A game that is won only in a rival explanation is settled by whether play goes on.
    overtaken = any(one.overtaken and (one.throw or one is beam[0]) for one in likely)
    stuck = len(likely) > MOST_OPEN or overtaken
    return stuck and all(len(one.steps) >= given for one in likely)


def pruned(found: Iterable[Hypothesis], since: int) -> list[Hypothesis]:
    """Returns the best of each kind, best first. All agree on the first `since` steps."""
    ranked = sorted(found, key=lambda one: one.cost)
    kept: dict[object, Hypothesis] = {}
    rivals = 0
    for one in ranked:
        behind = one.cost - ranked[0].cost
        if behind >= BEAM or rivals >= MOST_RIVALS:
            break
        events = one.events[since:]
        pool = frozenset((die.id, die.value) for die in one.pool)
        key = events, pool, one.throw, one.setting, one.overtaken
        if key not in kept and not (one.overtaken and behind >= MARGIN):
            kept[key] = one
            rivals += behind >= MARGIN
    return list(kept.values())


def advanced(
    beam: Sequence[Hypothesis], handling: Handling, given: Sequence[Event]
) -> list[Hypothesis]:
    """Returns the explanations that also cover one more handling."""
    scope, found = Scope(given, handling.number, handling.seen.card), []
    for old in beam:
        if old.spent < scope.limit:
            for new in successors(old, handling, scope):
                found.append(new)
                scope.limit = min(scope.limit, new.cost + BEAM)
    return found
