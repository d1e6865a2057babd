import numpy as np
import pytest

from calibration.card.finder import find_card
from tests.calibration.card_scenes import CardScene


def test_the_card_is_found():
    scene = CardScene(size=(640, 480), width=300, tilt=30, turn=130)
    assert np.array(find_card(scene.picture()).corners) == pytest.approx(
        np.array(scene.card.corners), abs=3
    )
