from dataclasses import replace

import numpy as np
import pytest

from companion.core.game import Source
from ui.control.cameras.observations import observation_of
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie

FRAME = np.zeros((9, 9, 3), np.uint8)
THROWN = TrackedDie(4, Die("d6", 5, 0.6, (80, 0, 120, 40), Doubt.LIE, (5, 3)), Change.THROWN)
BOXED = TrackedDie(2, Die("d6", 1, 1.0, (0, 0, 40, 40)), Change.PLACED, False, "stash", 0.7)


def test_a_report_becomes_an_observation_with_the_chance_that_each_die_was_thrown():
    report = SettledDice(7.5, FRAME, (THROWN, BOXED), maybe=((0, 0, 9, 9),))
    seen = observation_of(report, Source.DEMO, card=True)
    assert (seen.time, seen.complete, seen.card, seen.source) == (7.5, False, True, Source.DEMO)
    thrown, boxed = seen.dice
    assert (thrown.id, thrown.value, thrown.sure, thrown.likeliest) == (4, 5, False, (5, 3))
    assert (thrown.place, thrown.side, boxed.zone) == ((100, 20), 40, "stash")
    assert (thrown.thrown, boxed.thrown) == (1, pytest.approx(0.3))


def test_nothing_was_thrown_when_a_camera_starts():
    report = SettledDice(0, FRAME, (replace(BOXED, change=None),), first=True)
    assert observation_of(report, Source.CAMERA, card=False).dice[0].thrown == 0


@pytest.mark.parametrize(
    ("change", "sure"), [(Change.PLACED, True), (Change.TURNED, True), (Change.MOVED, False)]
)
def test_a_die_that_seems_cocked_is_sure_only_if_a_hand_has_set_it_down(change, sure):
    die = replace(THROWN, die=replace(THROWN.die, confidence=0.99), change=change)
    seen = observation_of(SettledDice(1, FRAME, (die,)), Source.CAMERA, card=False)
    assert seen.dice[0].sure == sure
