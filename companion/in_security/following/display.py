"""What is left for a person once the explanations' common events are entered."""

from collections.abc import Sequence
from dataclasses import replace

from companion.following import FollowState, common, why_check
from companion.game import Event, Roll
from companion.in_security.following import picks
from companion.in_security.following.hypothesis import Hypothesis, Inference, box_of, boxes_for
from companion.in_security.moves import Action, Encrypt, Hack, Job, Lucky, Repair
from companion.in_security.rules import InSecurity
from companion.messages import Message, dice_count, msg, spaced


def state_of(
    likely: Sequence[Hypothesis], position: InSecurity, entered: int, waiting: bool, ended: bool
) -> FollowState:
    """Returns what to show of the explanations in question, the first of which is the best.

    `waiting` is whether observations are queued, and `ended` whether no more will come.
    """
    level = [one for one in likely if len(one.steps) == entered]  # with nothing more to enter
    options = {one.steps[entered].event for one in likely if len(one.steps) > entered}
    options.update(event for one in level for event in _under_way(one))
    repairs = [event for event in options if isinstance(event, Repair)]
    differing = (picks.repair_of(one) for one in level if _differs(one))
    misfit = _misfit(likely[0]) if level and level[0] is likely[0] else None
    throw = next((one.throw for one in level if one.throw), None)
    gone_on = waiting or _gone_on(likely, entered)
    unsettled = throw or options - {Hack()} or any(one.throw and one.throw.thrown for one in likely)
    state = FollowState(
        pool=frozenset(die.id for die in likely[0].in_play if die.id >= 0),
        choices=tuple(move for move in position.legal() if move in options),
        blocked=bool(position.awaiting and (gone_on or (ended and unsettled))),
        to_check=throw.dice if throw else (),
        repair=None if misfit else next(filter(None, (*repairs, *differing)), None),
    )
    return replace(state, note=misfit or _note(state, likely, position, entered))


def _note(
    state: FollowState, likely: Sequence[Hypothesis], position: InSecurity, entered: int
) -> Message | None:
    """Returns the most pressing thing to say."""
    best = likely[0]
    if best.ignored and not state.blocked and not state.to_check:
        return _ignored(best)
    for one in likely:
        if (throw := one.throw) and (throw.dice == state.to_check or not state.blocked):
            why = why_check(throw.dice, one.position.dice_wanted, throw.complete)
            return why or msg("These dice are lying on the table.")
    level = len(best.steps) == entered
    if isinstance(state.repair, Repair) and not (level and _behind(best)):
        table, game = spaced(state.repair.pool), spaced(position.pool) or msg("no dice")
        differs = msg("The table has {table}, the game {game}.", table=table, game=game)
        rule = position.why_no_pick() if level and best.taken and position.pool else None
        return msg("{rule} {difference}", rule=rule, difference=differs) if rule else differs
    if state.blocked:
        return msg("The table has gone on. What did {name} do?", name=position.player.name)
    return _to_do(best) if level else None


def _under_way(one: Hypothesis) -> list[Event]:
    """Returns the moves that a hypothesis takes to be half done."""
    position = one.position
    if position.awaiting != "move" or one.setting:
        return []
    if picks.half_a_job(one):
        return [move for move in position.legal() if isinstance(move, Job)]
    return [Hack()] if one.missing and not one.pool and len(position.pool) <= 2 else []


def _differs(one: Hypothesis) -> bool:
    """Returns whether the table's pool is not the game's, with no move under way."""
    return bool(one.missing or one.surplus) and not picks.half_a_job(one)


def _behind(one: Hypothesis) -> bool:
    """Returns whether the real dice have yet to show a move that was played in the app."""
    told = one.setting and one.last is not None and one.last.seen >= 0
    return told or bool(one.surplus and not one.differs)


def _gathering(one: Hypothesis) -> bool:
    """Returns whether dice have left that may be in a hand, about to be thrown for a Hack."""
    position = one.position
    may_hack = position.awaiting == "move" and not position.why_no_hack()
    return bool(may_hack and one.taken and not (one.surplus or one.boxed or one.setting))


def _gone_on(likely: Sequence[Hypothesis], entered: int) -> bool:
    """Returns whether the table has gone on to something else since the open question."""
    if any(one.overtaken for one in likely):
        return True
    if any(one.throw and len(one.steps) <= entered + 1 for one in likely):
        return False  # a late die may still settle it
    if any(len(one.steps) == entered and _gathering(one) for one in likely):
        return False  # and so may the size of the next throw
    for one in likely:
        steps = [step for step in one.steps[entered:] if not isinstance(step.event, Lucky)]
        rolled = one.throw or any(isinstance(step.event, Roll) for step in steps)
        if steps and (rolled or steps[-1].seen > steps[0].seen):
            return True
    return False


def _misfit(one: Hypothesis) -> Message | None:
    """Points out a picked die that lies on a box which does not fit it, or its move."""
    if one.foreign:
        return msg("The {die} on the card did not come from the pool.", die=one.foreign)
    zones, last = {die.zone for die in one.boxed}, one.last
    if zones and one.taken and not any(zones & boxes_for(one.position, f) for f in one.taken):
        return msg("That box is not for a {die}.", die=min(one.taken))
    if last and isinstance(last.event, Action) and one.last_boxed:
        zone = box_of(last.before, last.event)
        if zone and all(die.zone != zone for die in one.last_boxed):
            return msg("The {die} is not on the box of the move entered.", die=last.event.face)
    return None


def _ignored(one: Hypothesis) -> Message:
    position, dice = one.position, dice_count(one.ignored)
    if one.parent and one.parent.throw:
        return msg("The throw before this one was not entered.")
    if position.awaiting != "move":
        return msg("The throw of {dice} is not entered.", dice=dice)
    why = position.why_no_hack() or msg(
        "A Hack now rolls {dice}.", dice=dice_count(position.hack_size)
    )
    return msg("The throw of {dice} is not entered. {why}", dice=dice, why=why)


def _to_do(one: Hypothesis) -> Message | None:
    """Returns what the players have still to do with the real dice."""
    position = one.position
    if position.awaiting != "move":
        return None
    if one.setting or _behind(one):
        if not position.pool:
            return msg("Take the last dice out of the pool.")
        return msg("Set the pool to {pool}.", pool=spaced(position.pool))
    if picks.half_a_job(one):
        return msg("Two-Man Job: now take the die that it removes.")
    return None


def news(old: Sequence[Event], steps: Sequence[Inference]) -> Message | None:
    """Returns what there is to say of the change from the old events to these steps."""
    kept = common(old, [step.event for step in steps])
    if any(not isinstance(event, Lucky | Encrypt) for event in old[kept:]):
        if isinstance(old[kept], Roll) and kept < len(steps):
            return msg("A die was misread, so the roll has been corrected.")
        return msg("The table shows otherwise, so the last entry was taken back.")
    lucky = tuple(step.before.player.name for step in steps[kept:] if step.event == Lucky())
    return (
        msg("Lucky, with no Hack and nothing to Scavenge: {names}.", names=lucky) if lucky else None
    )
