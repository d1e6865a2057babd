"""The picks that would explain a change in the table's pool, and what an unexplained one costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.following import values_of
from companion.game import Event
from companion.in_security.following.hypothesis import CONTRADICTED, ODD, UNLIKELY, Hypothesis
from companion.in_security.moves import Action, Encrypt, Job, Lucky, Repair, Stash
from companion.in_security.rules import FULL_POOL, Phase, without

Given = Sequence[Event]
"""The game's events up to the last that a person or a computer played. They are not in doubt."""


def next_given(old: Hypothesis, given: Given) -> Event | None:
    return given[len(old.steps)] if len(old.steps) < len(given) else None


def agrees(event: Event, given: Event) -> bool:
    """Returns whether an event is the given one. A tapped Encryption may yet turn a die."""
    return event == given or (given == Encrypt() and isinstance(event, Encrypt))


def allows(old: Hypothesis, event: Event, given: Given) -> bool:
    """Returns whether a legal move may be inferred next."""
    known = next_given(old, given)
    return agrees(event, known) if known else not old.computer_to_move


def with_lucky(old: Hypothesis, seen: int, given: Given) -> Hypothesis:
    """Returns the hypothesis after the turns of all who can only be Lucky."""
    while _only_lucky(old) and allows(old, Lucky(), given):
        old = old.playing(Lucky(), seen)
    return old


def _only_lucky(old: Hypothesis) -> bool:
    now = old.position
    return bool(now.awaiting == "move" and now.why_no_hack() and now.why_no_pick())


def picks(old: Hypothesis, seen: int, given: Given) -> Iterator[Hypothesis]:
    """Yields the hypothesis after no pick, and after each pick or pair of picks that fits."""
    yield old
    pairs = bool(old.pool) or len(old.position.pool) <= 3
    for first in _one_pick(old, seen, given):
        yield first
        if pairs:
            yield from _one_pick(first, seen, given, second=True)


def _one_pick(
    old: Hypothesis, seen: int, given: Given, second: bool = False
) -> Iterator[Hypothesis]:
    if not old.missing or old.setting:
        return
    for move in old.position.legal():
        if isinstance(move, Encrypt) and move.turned and not old.pool:
            continue
        if (
            isinstance(move, Action)
            and move.face in old.missing
            and _fits(old, move)
            and allows(old, move, given)
        ):
            stash = isinstance(move, Stash) and not next_given(old, given)
            if stash and move != old.position.best_stash():
                continue
            new = old.playing(move, seen)
            # Of a pool that left all at once, only the last dice were seen to be picked.
            hidden = not old.pool and new.position.pool and not old.boxed
            yield with_lucky(new.paying(UNLIKELY if second or hidden else 0.0), seen, given)


def _fits(old: Hypothesis, move: Action) -> bool:
    """Returns whether the table shows every die of the move taken or turned."""
    used = Counter([move.face])
    match move:
        case Job(int(removed)):
            used[removed] += 1
        case Encrypt((die, to)):
            used[die] += 1
            if not old.surplus[to] and not (to == 5 and _turned_to_five(old, die)):
                return False
            used[5] -= to == 5
    return not used - old.missing


def _turned_to_five(old: Hypothesis, die: int) -> bool:
    """Returns whether a die that seems taken was turned to a 5, while the 5 itself was taken."""
    return any(gone.value == 5 for gone in old.gone) and any(
        one.value == 5 and one.change for one in old.pool
    )


def amended(old: Hypothesis, given: Given) -> Iterator[Hypothesis]:
    """Yields the hypothesis with its latest Encryption turning the die that has been turned."""
    last = old.last
    if not last or not isinstance(last.event, Encrypt) or not (old.missing and old.surplus):
        return
    rest, table = Counter(without(last.before.pool, 5)), Counter(values_of(old.pool))
    if 5 in table - rest and (table - rest).total() > (rest - table).total():
        table[5] -= 1  # the picked die has not been taken yet
    was, now = list((rest - table).elements()), list((table - rest).elements())
    if len(was) != len(now) or len(was) > 1:
        return
    move, at = Encrypt((was[0], now[0]) if was else None), old.steps.index(last)
    if at >= len(given) or agrees(move, given[at]):
        steps = (*old.steps[:at], last._replace(event=move))
        new = replace(old, steps=steps, position=last.before.after(move))
        yield with_lucky(new, last.seen, given)


def repair_of(old: Hypothesis) -> Repair | None:
    """Returns the event that would give the game the table's pool, if there is one."""
    pool, position = values_of(old.pool), old.position
    if position.awaiting != "move" or pool == position.pool or not 0 < len(pool) <= FULL_POOL:
        return None
    return Repair(pool)


def mismatch_cost(old: Hypothesis) -> float:
    """Returns how unlikely it is that the table's pool differs from the game's as it does."""
    position = old.position
    if not old.differs or position.awaiting != "move":
        return 0.0
    if old.setting:
        return ODD
    if not old.pool and not old.boxed:
        if position.why_no_hack():
            return UNLIKELY
        moves = (move for move in position.legal() if isinstance(move, Action))
        wins = len(position.pool) <= 2 and any(
            position.turn in after.winners and not after.pool
            for after in map(position.after, moves)
        )
        return UNLIKELY if wins else 0.0
    return 0.0 if half_a_job(old) else UNLIKELY


def half_a_job(old: Hypothesis) -> bool:
    """Returns whether a 2 has been picked, and the die that it removes is still to be taken."""
    fits = not old.boxed or any(die.zone == "job" for die in old.boxed)
    may_pick = old.position.phase is not Phase.OVER and not old.position.why_no_pick()
    return old.missing == Counter([2]) and bool(old.pool) and fits and may_pick


def repaired(old: Hypothesis, seen: int, given: Given) -> Iterator[Hypothesis]:
    """Yields the hypothesis in which the game was wrong about the pool, and the table right."""
    repair, known = repair_of(old), next_given(old, given)
    if repair and known in (None, repair) and (known or (old.differs and not old.setting)):
        new = old.playing(repair, seen, 0.0 if known else CONTRADICTED)
        yield with_lucky(replace(new, setting=False), seen, given)
