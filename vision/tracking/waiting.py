"""Says when an observation is not to be reported yet. All times are seconds of the source's clock."""

from vision.tracking.looks import MOST_LOOKS
from vision.tracking.observation import Observation

UNCLEAR = 3.0  # the longest wait for a die that is blurred, spinning or not found
PASSING = 0.5  # for a thing beside a whole throw, which may be a passing effect of the light
HAND_AWAY = 0.8  # for which a hand in view must have left the dice alone
HIDDEN = 6.0  # the longest wait for a hand that may hide part of a throw
MISSING = 20.0  # the same, if more dice were seen in flight than lie there
BLURRED = 0.115  # the width of a die's edges, as a share of its side


def is_blurred(now: Observation, usual: float) -> bool:
    """Returns whether the dice that have come are less sharp than this camera can show them."""
    if now.blur <= max(BLURRED, 1.3 * usual):
        return now.out_of_focus
    # Small or dark dice always measure a little soft, and a sure reading of them all is believed.
    doubtful = now.maybe or now.unread or not all(one.die.sure for one in now.arrived)
    return bool(doubtful) or now.blur > 1.3 * BLURRED or now.lacks_dice


def _is_whole(now: Observation, expected: tuple[int, ...]) -> bool:
    """Returns whether a throw has as many dice as the game wants and as were seen to fly."""
    thrown = sum(one.die.value is not None for one in now.thrown)
    return thrown > 0 and thrown in expected and not now.lacks_dice


def is_unclear(now: Observation, expected: tuple[int, ...], waited: float, looks: int) -> bool:
    """Returns whether a later frame may well give a better reading."""
    if waited < UNCLEAR and now.trembles:
        return True
    if now.unread and waited < (PASSING if _is_whole(now, expected) else UNCLEAR):
        return True
    doubtful = now.maybe or not all(one.die.sure for one in now.arrived)
    return bool(doubtful) and looks < MOST_LOOKS


def is_in_hand(now: Observation, expected: tuple[int, ...], waited: float, still: float) -> bool:
    """Returns whether a hand or a cup may hide dice, or not have finished with them.

    The dice have lain as they do for `waited`, and nothing at all has moved for `still`.
    """
    if now.hiding_arms and not _is_whole(now, expected) and waited < HIDDEN:
        return True
    if not now.foreground.covers or waited >= (MISSING if now.lacks_dice else HIDDEN):
        return False
    if now.touches(now.changed) and min(still, waited) < HAND_AWAY:
        return True
    if not now.thrown:
        if (now.changed or now.taken) and still < HAND_AWAY and now.hides_dice:
            return True
        return (now.reached_into or now.touches(now.taken)) and waited < HAND_AWAY
    if _is_whole(now, expected):
        return now.reached_into and len(now.thrown) < max(expected) and waited < HAND_AWAY
    return now.reached_into or now.lacks_dice
