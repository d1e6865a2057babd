"""The picks that would explain a change in the table's pool, and what an unexplained one costs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.following import values_of
from companion.in_security.following.hypothesis import CONTRADICTED, ODD, RARE, UNLIKELY, Hypothesis
from companion.in_security.following.scope import Scope
from companion.in_security.moves import Action, Encrypt, Job, Lucky, Repair, Stash
from companion.in_security.rules import FULL_POOL, Phase


def with_lucky(old: Hypothesis, scope: Scope) -> Hypothesis:
    """Returns the hypothesis after the turns of all who can only be Lucky."""
    while _only_lucky(old) and scope.allows(old, Lucky()):
        old = old.playing(Lucky(), scope.number)
    return old


def _only_lucky(old: Hypothesis) -> bool:
    now = old.position
    return bool(now.awaiting == "move" and now.why_no_hack() and now.why_no_pick())


def picks(old: Hypothesis, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypothesis after no pick, and after each pick or pair of picks that fits."""
    yield old
    single = []
    for first in _one_pick(old, scope, second=False):
        single.append(first)
        yield first
    for first in single:
        yield from _one_pick(first, scope, second=True)


def _one_pick(old: Hypothesis, scope: Scope, second: bool) -> Iterator[Hypothesis]:
    position = old.position
    # Of a pool that left all at once, only the last dice were seen to be picked.
    gathered = not old.pool and not old.boxed
    least = UNLIKELY if second or (gathered and len(position.pool) > 2) else 0.0
    if old.setting or old.spent + least >= scope.limit or not old.taken:
        return
    known = scope.next_given(old)
    for move in position.legal():
        if not isinstance(move, Action) or move.face not in old.taken:
            continue
        if isinstance(move, Stash) and not known and move != position.best_stash():
            continue
        if scope.allows(old, move) and _fits(old, move):
            new = old.playing(move, scope.number)
            if scope.card and not known and (not new.position.pool if gathered else move.face > 1):
                new = replace(new, box_due=True)
            yield with_lucky(
                new.paying(UNLIKELY if gathered and new.position.pool else least), scope
            )


def _fits(old: Hypothesis, move: Action) -> bool:
    """Returns whether the table shows every die of the move taken or turned."""
    used = Counter([move.face])
    match move:
        case Job(int(removed)):
            used[removed] += 1
        case Encrypt((die, to)) if (die, to) not in old.turned:
            if to not in old.surplus:
                return False
            used[die] += 1  # it was picked up, and set down with its new face
    return not used - old.taken


def amended(old: Hypothesis, scope: Scope) -> Hypothesis | None:
    """Returns the hypothesis with its latest Encryption turning the die that has been turned."""
    last = old.last
    if not last or not isinstance(last.event, Encrypt):
        return None
    # A die that was picked up and set down with another face is not known to be the same one.
    replaced = list(
        zip(old.missing.elements(), (old.surplus - Counter(old.owed)).elements(), strict=False)
    )
    turns = old.turned or replaced
    if len(turns) != 1:
        return None
    (was, now), earlier = turns[0], last.event.turned
    if earlier and earlier[1] != was:
        return None
    was = earlier[0] if earlier else was
    move, at = Encrypt((was, now) if was != now else None), old.steps.index(last)
    if move not in last.before.legal():
        return None
    if at < len(scope.given) and not scope.agrees(at, last.before, move):
        return None
    steps = (*old.steps[:at], last._replace(event=move))
    return with_lucky(replace(old, steps=steps, position=last.before.after(move), turned=()), scope)


def repair_of(old: Hypothesis) -> Repair | None:
    """Returns the event that would give the game the table's pool, if there is one."""
    pool, position = values_of(old.pool), old.position
    if position.awaiting != "move" or pool == position.pool or not 0 < len(pool) <= FULL_POOL:
        return None
    return Repair(pool)


def mismatch_cost(old: Hypothesis, just_picked: bool) -> float:
    """Returns how unlikely it is that the table's pool differs from the game's as it does."""
    position = old.position
    if not old.differs or position.dice_wanted:
        return RARE if old.boxed and just_picked else 0.0
    if old.setting:
        return ODD
    if not old.pool and not old.boxed:
        if not position.awaiting or position.why_no_hack():
            return UNLIKELY
        moves = (move for move in position.legal() if isinstance(move, Action))
        wins = len(position.pool) <= 2 and any(
            position.turn in after.winners and not after.pool
            for after in map(position.after, moves)
        )
        return UNLIKELY if wins else 0.0
    return 0.0 if half_a_job(old) and not just_picked else UNLIKELY


def half_a_job(old: Hypothesis) -> bool:
    """Returns whether a 2 has been picked, and the die that it removes is still to be taken."""
    fits = not old.boxed or any(die.zone == "job" for die in old.boxed)
    may_pick = old.position.phase is not Phase.OVER and not old.position.why_no_pick()
    turned = old.surplus - Counter(old.owed)
    return (
        old.missing == old.taken == Counter([2])
        and bool(old.pool)
        and fits
        and may_pick
        and not turned
    )


def repaired(old: Hypothesis, scope: Scope) -> Iterator[Hypothesis]:
    """Yields the hypothesis in which the game was wrong about the pool, and the table right."""
    repair, known = repair_of(old), scope.next_given(old)
    if repair and known in (None, repair) and (known or (old.differs and not old.setting)):
        new = old.playing(repair, scope.number, 0.0 if known else CONTRADICTED)
        yield with_lucky(replace(new, setting=False), scope)
