"""What is left for a person once the events that the explanations share are entered."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.game import Event, Roll
from companion.core.messages import Message, dice_count, msg, spaced
from companion.following.follower import Dice, FollowState, Moment, common, likely_thrown, why_check
from companion.in_security.following.card import box_of, boxes_for, on_box_of
from companion.in_security.following.explanation import Explanation, Inference, Status
from companion.in_security.following.handling import Handling, faces, without
from companion.in_security.following.picks import repair_of
from companion.in_security.following.search import Beam, Search
from companion.in_security.moves import Action, Encrypt, Hack, Job, Lucky, Repair
from companion.in_security.rules import InSecurity


def state_of(
    likely: Beam, position: InSecurity, entered: int, search: Search, ended: bool
) -> FollowState:
    """Returns what to show of the explanations in question, once so many events are entered.

    `ended` is whether no more observations will come.
    """
    best, latest = likely[0], search.handlings[-1 - len(search.waiting)]
    level = [one for one in likely if len(one.line.steps) == entered]  # with nothing more to enter
    ahead = [one.line.steps[entered] for one in likely if len(one.line.steps) > entered]
    options = [*(step.event for step in ahead), *(e for one in level for e in _under_way(one))]
    repairs = [event for event in options if isinstance(event, Repair)]
    repairs += filter(
        None, (repair_of(one) for one in level if one.status is not Status.HALF_A_JOB)
    )
    throws = [one.pool for one in level if one.needs_check] + [step.dice for step in ahead]
    to_check = next(filter(None, throws), ()) if position.dice_wanted else ()
    thrown = any(one.needs_check and likely_thrown(one.pool) for one in likely)
    unsettled = to_check or thrown or set(options) - {Hack()}
    gone_on = search.waiting or _gone_on(likely, entered)
    misfit = _misfit(best, latest) if level and level[0] is best else None
    state = FollowState(
        pool=frozenset(die.id for die in best.pool if die.id >= 0),
        choices=tuple(move for move in position.legal() if move in options),
        blocked=bool(position.awaiting and (gone_on or (ended and unsettled))),
        to_check=to_check,
        repair=None if misfit else next(iter(repairs), None),
        waiting=sum(isinstance(e, Action | Lucky) for e in search.best_guess().events[entered:]),
        moment=_moment(ahead, to_check, search.handlings) if gone_on else None,
    )
    note = misfit or _not_entered(state, best, latest) or _about_check(state, likely)
    note = note or _about_pool(state, best, position, entered)
    if not note and (throw := _last_throw(best, search.handlings[: latest.number + 1])):
        note = _not_entered(state, best, throw)
    return replace(state, note=note)


def _under_way(one: Explanation) -> list[Event]:
    """Returns the moves that an explanation takes to be half done."""
    if one.status is Status.HALF_A_JOB:
        return [move for move in one.position.legal() if isinstance(move, Job)]
    return [Hack()] if one.awaits_last_dice else []


def _gone_on(likely: Beam, entered: int) -> bool:
    """Returns whether the table has gone on to something else since the open question."""
    if any(one.status is Status.STUCK for one in likely):
        return True
    if any(one.needs_check and len(one.line.steps) <= entered + 1 for one in likely):
        return False  # a late die may still settle it
    if any(one.status is Status.GATHERING and len(one.line.steps) == entered for one in likely):
        return False  # and so may the size of the next throw
    for one in likely:
        shown = [step.handling.number for step in one.line.steps[entered:] if step.handling]
        if shown and (one.throw or shown[-1] > shown[0]):
            return True
    return False


def _moment(ahead: Sequence[Inference], to_check: Dice, handlings: list[Handling]) -> Moment | None:
    """Returns the throw that a question is about, or the table just before the dice were taken."""
    thrown = (one for one in handlings[::-1] if without(one.came, to_check) != one.came)
    shown = [step.handling for step in ahead if step.handling]
    handling = next(thrown, None) or min(shown, key=lambda one: one.number, default=None)
    if handling is None:
        return None
    # A pick may only have been inferred from the throw after it.
    picked = not handling.thrown or any(isinstance(step.event, Action) for step in ahead)
    taking = next((one for one in handlings[handling.number :: -1] if one.left), None)
    if picked and taking and not to_check:
        dice, handling = taking.left, handlings[taking.number - 1]
    else:
        dice = to_check or handling.thrown or handling.came
    return Moment(handling.seen.time, frozenset(die.id for die in dice))


def _misfit(one: Explanation, latest: Handling) -> Message | None:
    """Points out a die on a box of the card that does not fit it, or that was not picked."""
    position, zones = one.position, {die.zone for die in one.boxed}
    if one.pick and zones:
        before = one.base.position
        if box_of(before, one.pick) and not on_box_of(before, one.pick, one.boxed):
            return msg("The {die} is not on the box of the move entered.", die=one.pick.face)
    elif zones and one.gone and not any(zones & boxes_for(position, d.value) for d in one.gone):
        return msg("That box is not for a {die}.", die=one.gone[0].value)
    if one.setting or one.needs_check or any(die.id in latest.before for die in one.gone):
        return None
    for die in without(latest.boxed, one.pool):
        as_a_pick = die.change == "placed" and die.zone in boxes_for(position, die.value) - {"job"}
        if die.value not in faces(one.gone) and (as_a_pick or len(latest.left) > len(latest.came)):
            return msg("The {die} on the card did not come from the pool.", die=die.value)
    return None


def _last_throw(best: Explanation, handlings: Sequence[Handling]) -> Handling | None:
    """Returns the latest throw of several dice, unless the table has shown an event since."""
    shown = (step.handling.number for step in best.line.steps if step.handling)
    since = handlings[max(shown, default=0) + 1 :]
    return next((one for one in since[::-1] if len(one.thrown) > 1), None)


def _not_entered(state: FollowState, best: Explanation, throw: Handling) -> Message | None:
    """Returns why the dice that were thrown in a handling are no roll."""
    position = best.position
    ignored = without(throw.thrown, best.pool if best.throw or best.pools_agree else ())
    ignored = without(ignored, best.boxed if best.pick else ())
    rolls = [step.dice for step in best.line.steps if step.dice and step.handling in (throw, None)]
    ignored = without(ignored, rolls[-1] if rolls else ())  # it was entered, by itself or by a tap
    if not ignored or not position.awaiting or state.blocked or state.to_check:
        return None
    dice = dice_count(len(ignored))
    if position.dice_wanted:
        return msg("The throw of {dice} is not entered.", dice=dice)
    size = msg("A Hack now rolls {dice}.", dice=dice_count(position.hack_size))
    why = position.why_no_hack() or size
    return msg("The throw of {dice} is not entered. {why}", dice=dice, why=why)


def _about_check(state: FollowState, likely: Beam) -> Message | None:
    """Returns why a throw waits for a person to check it."""
    lying = msg("These dice are lying on the table.")
    for one in likely:
        if one.throw and one.needs_check and (one.pool == state.to_check or not state.blocked):
            return why_check(one.pool, one.position.dice_wanted, one.throw.complete) or lying
    return lying if state.to_check else None


def _about_pool(
    state: FollowState, best: Explanation, position: InSecurity, entered: int
) -> Message | None:
    """Returns how the real pool differs from the game's, or what is to be done about it."""
    status = best.status if len(best.line.steps) == entered else None
    if isinstance(state.repair, Repair) and status is not Status.BEHIND:
        table, game = spaced(state.repair.pool), spaced(position.pool) or msg("no dice")
        differs = msg("The table has {table}, the game {game}.", table=table, game=game)
        rule = position.why_no_pick() if status and best.gone and position.pool else None
        return msg("{rule} {difference}", rule=rule, difference=differs) if rule else differs
    if state.blocked:
        return msg("The table has gone on. What did {name} do?", name=position.player.name)
    if position.awaiting and (status is Status.BEHIND or (status and best.setting)):
        if not position.pool:
            return msg("Take the last dice out of the pool.")
        return msg("Set the pool to {pool}.", pool=spaced(position.pool))
    if status is Status.HALF_A_JOB:
        return msg("Two-Man Job: now take the die that it removes.")
    return None


def news(old: Sequence[Event], best: Explanation, entered: int, offered: Dice) -> Message | None:
    """Returns what there is to say of a change from the `old` events and the dice `offered` then."""
    steps = best.line.steps[:entered]
    kept = common(old, best.line.events[:entered])
    if any(not isinstance(event, Lucky | Encrypt) for event in old[kept:]):
        if isinstance(old[kept], Roll) and kept < entered:
            return msg("A die was misread, so the roll has been corrected.")
        return msg("The table shows otherwise, so the last entry was taken back.")
    rolled = next((step.dice for step in steps[kept : kept + 1]), ())
    if rolled and likely_thrown(offered) and 2 * len(without(offered, rolled)) > len(offered):
        return msg("The throw before this one was not entered.")
    if lucky := tuple(step.before.player.name for step in steps[kept:] if step.event == Lucky()):
        return msg("Lucky, with no Hack and nothing to Scavenge: {names}.", names=lucky)
    return None
