import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.card import layout, locator
from calibration.card.finder import find_card
from calibration.card.layout import Paper
from calibration.card.locator import CardLocator
from tests.calibration.card_scenes import BLACK, WHITE, CardScene, error_mm, middle_of
from tests.conftest import ROOT
from vision.images import jpeg

SMALL = (640, 480)
OLD_OPENCV = Path(sys.prefix, "opencv-4.12")


def test_no_marker_is_like_another_however_it_is_turned_or_mirrored():
    cells = [layout.marker_cells(marker) for marker in range(6)]
    forms = [np.rot90(side, turn) for c in cells for side in (c, c[:, ::-1]) for turn in range(4)]
    assert min((a != b).sum() for a, b in combinations(forms, 2)) >= 4


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(
    ("width", "tilt", "turn"), [(160, 0, 0), (160, 45, 70), (280, 45, 200), (460, 10, 177)]
)
def test_the_card_is_found_at_any_size_tilt_and_turn(paper, width, tilt, turn):
    scene = CardScene(turn, SMALL, width, tilt, turn, paper=paper)
    found = find_card(scene.picture(blur=0.8, quality=50))
    assert found.paper == paper
    assert error_mm(found, scene.card) < 3


@pytest.mark.parametrize("hidden", [(0,), (2, 5), (0, 1, 3)])
def test_the_card_is_found_under_a_hand_and_in_a_mirror(hidden):
    scene = CardScene(1, SMALL, 340, 30, 100)
    found = find_card(cv2.flip(scene.covered(scene.picture(), hidden), 1))
    mirrored = np.array(scene.card.corners) * (-1, 1) + (SMALL[0] - 1, 0)
    assert np.array(found.corners) == pytest.approx(mirrored, abs=6)


def test_two_markers_are_too_few_and_a_table_is_no_card():
    scene = CardScene(2, SMALL, 340)
    assert find_card(scene.covered(scene.picture(), (1, 2, 4, 5))) is None
    assert find_card(scene.picture(card=False)) is None
    assert find_card(np.zeros((1, 900, 3), np.uint8)) is None


@pytest.mark.skipif(not OLD_OPENCV.exists(), reason="`python run.py test` installs OpenCV 4.12")
def test_opencv_4_12_finds_the_card(tmp_path):
    scene = CardScene(3, SMALL, 200, 40, 250)
    (tmp_path / "card.jpg").write_bytes(jpeg(scene.picture()))
    script = (
        "import sys, cv2; assert cv2.__version__.startswith('4.12')\n"
        "from calibration.card.locator import CardLocator\n"
        "locator = CardLocator(); locator.locate(cv2.imread(sys.argv[1]), 0)\n"
        "print(*sum(locator.card.corners, ()))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path / "card.jpg"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(OLD_OPENCV)},
    )
    assert [*map(float, printed.split())] == pytest.approx(np.ravel(scene.card.corners), abs=2)


@pytest.mark.parametrize("language", ["en", "zh_TW"])
@pytest.mark.parametrize(("width", "tilt", "turn"), [(260, 0, 90), (420, 35, 200), (620, 0, 0)])
def test_nothing_printed_is_read_as_a_die(reader, language, width, tilt, turn):
    scene = CardScene(0, SMALL, width, tilt, turn, language=language)
    assert reader.read(scene.picture(), "d6").dice == ()


def test_white_and_black_dice_are_read_on_every_box(reader):
    scene = CardScene(4, (800, 600), 640, 30, 180)
    wanted = {box.zone: at % 6 + 1 for at, box in enumerate(layout.BOXES)}
    frame = scene.picture(
        scene.die(wanted[box.zone], middle_of(box), (WHITE, BLACK)[at % 2])
        for at, box in enumerate(layout.BOXES)
    )
    card = find_card(frame)
    assert {card.zone_of(die): die.value for die in reader.read(frame, "d6").dice} == wanted


def test_a_die_seen_at_an_angle_is_in_the_zone_of_its_foot(reader):
    scene = CardScene(0, (800, 600), 560, 45, 90)
    left, top, right, bottom = layout.BOXES[2].area
    dice = [scene.die(3, (right - 0.015, top + 0.13)), scene.die(4, (left + 0.015, bottom - 0.1))]
    read = reader.read(scene.picture(dice), "d6").dice
    assert [scene.card.zone_of(die) for die in read] == ["documents", "documents"]


class TestLocator:
    @pytest.fixture(autouse=True)
    def _table(self):
        self.scene, self.locator, self.time = CardScene(1, SMALL, 300, 20, 10), CardLocator(), 0.0

    def show(self, frame, seconds=1.0, moving=False, holds_dice=False):
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.locator.follow(frame, self.time, moving, holds_dice)
        return self.locator.card

    def test_it_remembers_a_covered_card_and_forgets_one_that_has_gone(self):
        frame = self.scene.picture()
        card, hidden = self.show(frame), self.scene.covered(frame, range(6))
        assert error_mm(card, self.scene.card) < 2
        assert self.show(self.scene.covered(frame, range(5)), 30) is card
        assert self.show(hidden, 30, moving=True) is card
        assert self.show(hidden, 10, holds_dice=True) is card
        assert self.show(frame) is card
        assert self.show(self.scene.picture(card=False), locator.GONE_AFTER + 0.5) is None
        assert self.show(frame)

    @pytest.mark.parametrize(("middle", "turn"), [((0.51, 0.5), 10), ((0.4, 0.55), 190)])
    def test_it_follows_a_bump(self, middle, turn):
        self.show(self.scene.picture())
        self.scene.lay(middle, turn)
        assert error_mm(self.show(self.scene.picture(), 0.5), self.scene.card) < 2

    def test_it_finds_the_card_when_the_camera_focuses(self):
        assert self.show(self.scene.picture(blur=5)) is None
        assert self.show(self.scene.picture())

    @pytest.mark.parametrize("card", [True, False])
    def test_a_still_table_is_searched_once_even_if_the_lamp_flickers(self, card, monkeypatch):
        searches = []
        monkeypatch.setattr(locator, "find_card", lambda f: searches.append(1) or find_card(f))
        for gain in (1.0, 0.85, 1.0, 0.9):
            self.show(cv2.convertScaleAbs(self.scene.picture(card=card), alpha=gain), 2)
        assert len(searches) == 1
