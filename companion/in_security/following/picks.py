"""The picks that would explain the dice that have left the pool, and what it costs if none does."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.following.follower import Dice, values_of
from companion.in_security.following.card import boxes_for, on_box_of
from companion.in_security.following.explanation import MOST_TAKEN, Context, Explanation, Status
from companion.in_security.following.handling import faces, matching, unseen, without
from companion.in_security.moves import Action, Encrypt, Job, Repair, Stash
from companion.in_security.rules import FULL_POOL, InSecurity

MOST_PICKS = 2  # that are inferred from one report


def picks(act: Explanation, context: Context, most: int = MOST_PICKS) -> Iterator[Explanation]:
    """Yields an act, whose line is its base, as no pick at all and as each series of picks."""
    yield _unpicked(act, context)
    given = context.next_given(act.line) is not None
    if act.setting or not act.gone or not (most or given):
        return
    lifted = values_of(die for die in act.gone if die.id in context.handling.before)
    for move, used in _fitting_moves(act, context):
        own_box = on_box_of(act.position, move, act.boxed)[:1]
        rest = without(act.gone, used)
        cost = 0.0 if given else _box_cost(act, move, used, context)
        removed_first = len(used) == 2 and used[0].value in lifted and used[1].value not in lifted
        cost += context.costs.removed_first * (removed_first and not given)
        tapped_before = len(act.line.events) < context.played
        followed = 0.0 if tapped_before or own_box else context.costs.overlap
        if len(lifted) == 2 and 2 in lifted and 2 in faces(rest):
            followed *= 2  # the two that left together are far likelier a Job, or a handful
        if act.cost + cost + followed * bool(rest) >= context.limit:
            continue
        line = context.with_lucky(act.line.then(move, context.handling).paying(cost))
        if isinstance(move, Encrypt) and move.turned and not act.pool:
            rest = unseen(line.position.pool)  # a tap says that a die was turned out of sight
        if values_of(act.pool) == line.position.pool:
            yield replace(act, line=line, laid=0)
        else:
            line, boxed = line.paying(followed), without(act.boxed, own_box)
            boxed = tuple(die for die in boxed if die.value in faces(rest))
            after = replace(act, line=line, base=line, gone=rest, boxed=boxed)
            yield from picks(after, context, most - (not given))


def _fitting_moves(act: Explanation, context: Context) -> Iterator[tuple[Action, Dice]]:
    """Yields each legal pick whose dice the table shows taken or turned, with those that it takes."""
    position, gone, given = act.position, faces(act.gone), context.next_given(act.line)
    unturned, table = Counter[int | None](position.pool) - gone, faces(act.pool)
    turned_from, turned_to = unturned - table, table - unturned
    earlier = [die for die in act.gone if die.id not in context.handling.before]
    for move in position.legal():
        if not isinstance(move, Action) or move.face not in gone:
            continue
        match move:
            case Encrypt((was, now)) if was not in turned_from or now not in turned_to:
                if act.pool or not given:
                    continue
            case Stash() if not given and move != position.best_stash():
                continue
        taken = [move.face, move.removed] if isinstance(move, Job) and move.removed else [move.face]
        used = matching(act.gone, taken)
        in_order = given or not earlier or any(die in earlier for die in used)
        if len(used) == len(taken) and in_order and context.allows(act.line, move):
            yield move, used


def _box_cost(act: Explanation, move: Action, used: Dice, context: Context) -> float:
    """Returns how much the card's boxes speak against a pick."""
    if not act.boxed:  # the dice may be on their way to a box, if a hand has taken them
        seen, have_just_left = context.handling.seen, not without(used, context.handling.left)
        carried = seen.arm is not None or any(die.zone and die.change for die in seen.dice)
        return context.costs.no_box * (seen.card and have_just_left and not carried)
    own_box = on_box_of(act.position, move, act.boxed)
    if not own_box:
        return context.costs.wrong_box
    # A die that goes with a 2 onto a box of its own is rather another player's pick.
    together = len(used) == 2 and all(die.id in context.handling.before for die in used)
    others = (die for die in without(act.boxed, own_box) if together and die.value in faces(used))
    return context.costs.overlap * any(d.zone in boxes_for(act.position, d.value) for d in others)


def _unpicked(act: Explanation, context: Context) -> Explanation:
    """Returns an act that is no pick, with its status and what that costs."""
    position, costs = act.position, context.costs
    if position.awaiting != "move" or act.pools_agree:
        return replace(act, gone=())
    only_taken = values_of(act.pool + act.gone) == position.pool
    half_a_job = values_of(act.gone) == (2,) and act.pool and not position.why_no_pick()
    on_job = not act.boxed or on_box_of(position, Job(), act.boxed)
    if only_taken and half_a_job and on_job:
        return replace(act, status=Status.HALF_A_JOB)
    if only_taken and not act.boxed and not position.why_no_hack():
        act = replace(act, status=Status.GATHERING)
        if act.pool:
            return act.paying(costs.handful if _is_handful(act, context) else costs.differs)
        # Passing over a win is odd only until the throw shows it. It says nothing of earlier moves.
        odd = _last_dice_win(position) and not act.throw
        return replace(act, line=act.line.paying(costs.differs * odd))
    return replace(act, status=Status.DIFFERS).paying(costs.differs)


def _last_dice_win(position: InSecurity) -> bool:
    """Returns whether one pick takes the whole pool and wins, so that nobody would Hack instead."""
    moves = position.legal() if len(position.pool) <= MOST_TAKEN else []
    after = (position.after(move) for move in moves if isinstance(move, Action))
    return any(position.turn in one.winners and not one.pool for one in after)


def _is_handful(act: Explanation, context: Context) -> bool:
    """Returns whether the dice that have just left look more like a gathering than like a pick."""
    handling, position = context.handling, act.position
    lifted = values_of(die for die in act.gone if die.id in handling.before)
    if len(lifted) < len(act.gone) and handling.pause < context.costs.hurried:
        return values_of(act.gone[:1]) != (2,) or len(act.gone) > 2
    if len(lifted) > 1 and 0 < act.laid == position.hack_size - len(position.pool):
        return True  # the dice for a Hack have been laid ready
    fewer = len(handling.before) - len(handling.seen.dice)
    return max(fewer, len(lifted)) > (2 if 2 in lifted and len(lifted) == 2 else 1)


def repair_of(one: Explanation) -> Repair | None:
    """Returns the event that would give the game the table's pool, if there is one."""
    pool = values_of(one.pool)
    wanted = one.position.awaiting == "move" and not one.pools_agree
    return Repair(pool) if wanted and 0 < len(pool) <= FULL_POOL else None


def repaired(act: Explanation, context: Context) -> Iterator[Explanation]:
    """Yields the explanation in which the game was wrong about the pool, and the table right."""
    repair, given = repair_of(act), context.next_given(act.line)
    if repair and (given == repair or (given is None and not act.setting)):
        line = context.with_lucky(act.line.then(repair, context.handling))
        yield replace(act, line=line).with_new_act().paying(0.0 if given else context.costs.repair)
