import numpy as np
import pytest

from benchmarks.following.clips import rolls
from calibration.camera_setup import CameraSetup
from calibration.card import layout, locator
from calibration.watcher import RollWatcher
from tests.calibration.card_scenes import BLACK, CardScene, middle_of
from tests.vision.tracking.clips import CLIPS
from ui.cli.sources import reports as reports_of

BOX = {box.zone: middle_of(box) for box in layout.BOXES}
RESERVE, POOL = (0.3, 0.89), (-0.25, 0.5)
LEFT_THIRD = CameraSetup((0.0, 0.0, 0.36, 1.0))


class Playback:
    """Shows still frames to a RollWatcher, ten times a second."""

    def __init__(self, reader, setup=LEFT_THIRD, kind="d6"):
        self.watcher, self._frames = RollWatcher(reader, kind, setup), 0

    def show(self, frame, seconds=1.5):
        first, self._frames = self._frames, self._frames + round(seconds * 10)
        reports = [self.watcher.feed(frame, at / 10) for at in range(first, self._frames)]
        return [report for report in reports if report]


def zones(dice):
    return {one.die.value: one.zone for one in dice}


@pytest.fixture
def scene():
    return CardScene(size=(960, 540), width=540, tilt=20, turn=4, middle=(0.68, 0.5))


def test_each_die_gets_the_zone_that_it_lies_on(reader, scene):
    lying = [scene.die(2, POOL), scene.die(1, RESERVE), scene.die(4, BOX["password"], BLACK)]
    playback = Playback(reader)
    report = playback.show(scene.picture([*lying, scene.die(6, BOX["party 3"])]))[-1]
    assert zones(report.dice) == {2: None, 1: "card", 4: "password", 6: "party 3"}
    assert report.reading.values == [2]
    assert np.array(playback.watcher.card.corners) == pytest.approx(
        np.array(scene.card.corners), abs=4
    )
    assert zones(playback.show(scene.picture(lying))[-1].taken) == {6: "party 3"}


def test_the_card_is_found_in_the_upright_frame(reader, scene):
    frame = scene.picture([scene.die(5, BOX["deal"])])
    playback = Playback(reader, CameraSetup(turns=1, mirrored=True))
    assert zones(playback.show(np.rot90(frame)[:, ::-1].copy())[-1].dice) == {5: "deal"}


def test_the_card_is_not_looked_for_in_a_game_of_d10(reader, scene):
    playback = Playback(reader, kind="d10")
    playback.show(scene.picture())
    assert playback.watcher.card is None


def test_there_is_a_report_when_the_card_comes_and_when_it_goes(reader, scene):
    dice = [scene.die(2, POOL)]
    playback, bare = Playback(reader), scene.picture(dice, card=False)
    playback.show(bare)
    for frame, present in ((scene.picture(dice), True), (bare, False)):
        reports = playback.show(frame, locator.GONE_AFTER + 2)
        assert bool(playback.watcher.card) == present
        assert zones(reports[-1].dice) == {2: None}
        assert not any(r.taken or one.change for r in reports for one in r.dice)


def test_zones_follow_the_card_when_it_is_pushed(reader, scene):
    playback = Playback(reader)
    playback.show(scene.picture([scene.die(3, BOX["documents"])]))
    scene.lay((0.61, 0.47), turn=-8)
    assert zones(playback.show(scene.picture([scene.die(3, BOX["password"])]))[-1].dice) == {
        3: "password"
    }


def test_a_die_that_lands_where_the_card_was_has_no_zone(reader, scene):
    playback = Playback(reader, CameraSetup())
    playback.show(scene.picture([scene.die(1, RESERVE)]))
    reports = playback.show(scene.picture([scene.die(3, BOX["documents"])], card=False))
    assert zones(reports[-1].dice) == {3: None}


def test_a_video_that_ends_with_a_hand_over_the_table_still_gives_its_throw(reader):
    clip = CLIPS["the-video-ends-with-a-hand-in-view"]
    found = reports_of(str(clip.path), RollWatcher(reader, "d6", CameraSetup()))
    assert rolls(found) == clip.rolls
