"""How likely it is that a pick has ended a turn, by what is done straight after it."""

from cmath import phase, rect
from math import remainder, tau

from companion.in_security.following.explanation import Context, Explanation
from companion.in_security.moves import Action, Job


def cost_of_new_act(old: Explanation, leaving: int, context: Context) -> float:
    """Returns how unlikely it is that the latest act is over, now that so many more dice leave.

    What looked like a pick may have been the first handful of a pool that is gathered for a Hack.
    With four or five dice a Hack rolls six either way, so the throw will not tell.
    """
    costs, seen, at = context.costs, context.handling.seen, len(old.base.steps)
    if old.put_back and leaving > 1:  # that die may rather have been laid ready for this Hack
        return costs.laid_instead
    if not old.pick or old.boxed or at < len(context.given):
        return 0.0
    step = old.line.steps[at]
    cost = costs.no_box if seen.card and (old.pick.face > 1 or not old.pool) else 0.0
    if not step.handling or not leaving or step.before.why_no_hack():
        return cost
    pause, picker = seen.time - step.handling.seen.time, step.handling.seen.arm
    if leaving < 2 or len(old.pool) < 3:
        return cost + costs.too_soon * (pause < costs.hurried)
    two_dice = isinstance(old.pick, Job)
    if seen.arm is None or picker is None:
        return cost + costs.same_hand * (two_dice and pause < costs.quick)
    usual, apart = _usual_side(old), _angle(seen.arm, picker)
    nearer = costs.rather_nearer if usual is None else _angle(seen.arm, usual) - apart
    if pause >= costs.unhurried:
        return cost
    if apart > costs.one_seat:  # two dice stay in question if it is no more the next player's arm
        return cost + costs.same_hand * (two_dice and usual is not None and nearer > 0)
    if nearer > costs.plainly_nearer or pause < costs.hurried:
        return cost + 2 * costs.same_hand
    return cost + costs.same_hand * (two_dice or nearer >= costs.rather_nearer)


def cost_after_win(old: Explanation, turned: bool, context: Context) -> float:
    """Returns how unlikely a win is made by what follows it. Winners only pack up."""
    handling, won = context.handling, old.line.steps[-1].handling if old.line.steps else None
    if not won or handling.number > won.number + 2:  # a gathering, and then its throw
        return 0.0
    soon, with_picked_dice = handling.pause < context.costs.unhurried, not old.position.pool
    return context.costs.after_win * (soon + with_picked_dice if handling.thrown else turned)


def _usual_side(old: Explanation) -> float | None:
    """Returns the mean angle from which the player to move has reached for their picks."""
    own = (step for step in old.line.steps if step.before.turn == old.position.turn)
    arms = (s.handling.seen.arm for s in own if s.handling and isinstance(s.event, Action))
    directions = [rect(1, arm) for arm in arms if arm is not None]
    return phase(sum(directions)) if directions else None


def _angle(one: float, other: float) -> float:
    return abs(remainder(one - other, tau))
