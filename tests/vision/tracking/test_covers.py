"""What is made of the cover network's chances."""

from cmath import phase

import numpy as np
import pytest

from vision.tracking.covers import CoverFinder
from vision.tracking.thresholds import Thresholds

FRAME = np.full((128, 192, 3), 100, np.uint8)  # the network's own size, so a cell spans 4 px


def covers_given(chances):
    class Network:
        def run(self, batch):
            logits = np.log(chances / (1 - chances))
            return [np.stack([logits] * 3)[None]]

    return CoverFinder(Network(), FRAME, 0.0, Thresholds()).find(FRAME, 0.1, True)[0]


def test_a_faint_finger_counts_only_on_a_sure_hand():
    chances = np.full((32, 48), 0.01)
    chances[10, 10:20] = chances[25, 10:20] = 0.55
    chances[8:13, :10] = 0.95
    covers = covers_given(chances)
    assert covers.gap(np.array([78, 42])) == 0
    assert covers.gap(np.array([78, 102])) > 50


def test_an_arm_comes_from_where_its_own_cover_leaves_the_picture():
    chances = np.full((32, 48), 0.01)
    chances[:20, 9:12] = chances[15:20, 9:20] = 0.95  # down from the top, and bent to the right
    chances[22:, 30:] = 0.95  # somebody else's
    assert phase(covers_given(chances).arm(np.array([42, 70]))) == pytest.approx(-np.pi / 2)
