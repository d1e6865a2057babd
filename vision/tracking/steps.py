"""Divides the changes of one observation into the steps in which hands made them.

The dice are read only when they are at rest, so one reading can cover a pick and what the next player did.
"""

from collections.abc import Sequence
from math import atan2
from typing import NamedTuple

from vision.settled import Change
from vision.tracking.covers import inner_part
from vision.tracking.foreground import union
from vision.tracking.history import NEARBY, TOUCHING
from vision.tracking.masks import Mask, count, dilated
from vision.tracking.pairing import LyingDie
from vision.tracking.patches import Spot, footprints, shows
from vision.tracking.replay import Replay, Way

APART = 0.7  # the least seconds between two steps; one hand goes from die to die in less


class Step(NamedTuple):
    """The dice that were changed or taken up to a time, at which no hand was busy with them."""

    time: float
    dice: frozenset[LyingDie]


class _Handled(NamedTuple):
    """When something was done with one die, as indices of moments."""

    start: int
    end: int
    die: LyingDie
    by_hand: bool


def _handled(replay: Replay, die: LyingDie, lay_at: Spot | None) -> _Handled:
    passages = [replay.departure(lay_at)] if lay_at else []
    passages += [replay.arrival(die.spot)] if die.change else []
    indices = [passage.index for passage in passages]
    by_hand = passages[-1].way is Way.HANDLED and die.change is not Change.THROWN
    return _Handled(min(indices), max(indices), die, by_hand)


def _hand_gone(replay: Replay, last: _Handled, before: int, watched: Mask) -> int | None:
    """Follows the hand that was at a die, and returns the moment in which it had left, if it did."""
    hand = footprints([last.die.spot], watched.shape, TOUCHING)
    for index in range(max(0, last.end - 1), before):
        near = dilated(hand, replay.side)
        covers = [part for part in replay.foreground(index).covers if count(part.mask & near)]
        found = union(covers, watched.shape)
        if index > last.end and count(inner_part(found & watched)) < 0.5 * replay.side**2:
            return index
        hand = found if index > last.end else hand | found
    return None


def arm_direction(replay: Replay, spot: Spot) -> float | None:
    """Returns the angle from a die to where the arm that took it came into the picture, if seen."""
    index = min(replay.departure(spot).index + 1, len(replay.moments) - 1)
    for part in replay.foreground(index).covers:
        if part.at_edge and spot.share(part.mask, NEARBY):
            rim = part.mask.copy()
            rim[6:-6, 6:-6] = 0
            rows, columns = rim.nonzero()
            return atan2(rows.mean() - spot.y, columns.mean() - spot.x)
    return None


def earlier_steps(
    replay: Replay, dice: Sequence[LyingDie], known: Sequence[LyingDie], watched: Mask
) -> list[Step]:
    """Returns all steps but the last in which these dice were changed or taken, oldest first."""
    if len(dice) < 2 or all(one.change is Change.THROWN for one in dice):
        return []
    lay, moments, steps = {one.id: one.spot for one in known}, replay.moments, []
    handled = sorted((_handled(replay, one, lay.get(one.id)) for one in dice), key=lambda h: h[:2])
    for at, following in enumerate(handled[1:], 1):
        done = handled[:at]
        last = max(done, key=lambda one: one.end)
        if not all(one.by_hand for one in done):
            break
        if moments[following.start].time - moments[last.end].time < APART:
            continue
        index = _hand_gone(replay, last, following.start, watched)
        # A blurred or shaken picture would show neither the dice that wait nor those that had gone.
        if index and all(
            shows(moments[index].picture, replay.background, lay[one.die.id])
            for one in handled[at:]
            if one.die.id in lay
        ):
            steps.append(Step(moments[last.end].time, frozenset(one.die for one in done)))
    return steps
