"""What the tracker makes of cuts, gaps, darkness and the rolling area."""

import cv2
import numpy as np
import pytest

from benchmarks.following.clips import changes, rolls
from tests.vision.tracking.clips import CLIPS
from vision import runtime
from vision.read import Reader
from vision.settled import SURELY, WHOLE
from vision.tracking.motion import Stalls, Upright
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracker import DiceTracker


@pytest.fixture
def track(reader):
    def run(frames, area=WHOLE):
        tracker = DiceTracker(reader, "d6", area)
        return [report for frame, time in frames if (report := tracker.feed(frame, time))]

    return run


def stills(*frames, gap=0.0):
    """Returns each picture for a second, at ten frames a second."""
    return [(f, n * (1 + gap) + at / 10) for n, f in enumerate(frames) for at in range(10)]


@pytest.fixture(scope="module")
def pictures():
    """The bare table, the table with two dice, and their values."""
    clip = CLIPS["a-simulated-throw-of-d6"]
    (bare, _), *_, (laid, _) = clip.frames()
    return bare, laid, clip.rolls[0]


def test_dice_that_appear_with_no_hand_are_thrown(track, pictures):
    bare, laid, shown = pictures
    assert rolls(track(stills(bare, laid))) == [shown]


def test_a_throw_just_after_the_first_frame_follows_the_first_report(track, pictures):
    bare, laid, shown = pictures
    first, second = track(stills(bare, laid)[9:])
    assert (first.first, first.dice, second.thrown.values) == (True, (), shown)


def test_dice_that_came_while_the_camera_was_away_may_have_been_thrown(track, pictures):
    bare, laid, shown = pictures
    reports = track(stills(bare, laid, gap=4))
    assert changes(reports) == [[f"placed {value}" for value in shown]]
    assert all(1 - SURELY < one.thrown < 0.5 for one in reports[-1].dice)


def test_darkness_changes_nothing(track, pictures):
    _, laid, shown = pictures
    (report,) = track(stills(laid // 40, laid, laid // 40, laid))
    assert (report.first, report.reading.values) == (True, shown)


def test_dice_are_seen_on_a_black_table(track, pictures):
    bare, laid, shown = pictures
    on_black = np.where(cv2.absdiff(bare, laid).max(axis=2, keepdims=True) > 40, laid, laid // 40)
    assert on_black.mean() < 12
    (report,) = track(stills(on_black))
    assert report.reading.values == shown


def test_darkness_with_a_small_lamp_in_view_gives_no_throw(track, pictures):
    _, laid, _ = pictures
    dark = laid // 40
    dark[10:30, 10:30] = 255
    assert not any(report.thrown.dice for report in track(stills(laid, dark, laid)))


def test_a_new_size_of_frame_starts_afresh(track, pictures):
    bare, laid, _ = pictures
    reports = track(stills(bare, np.rot90(laid), laid[:3, :2]))
    assert changes(reports) == []
    assert [report.first for report in reports] == [True] * 3


@pytest.mark.parametrize("speed", [2, 12])
def test_dice_that_a_moving_camera_brings_into_view_are_no_throw(track, pictures, speed):
    bare, laid, shown = pictures
    wide = np.hstack([bare[:, 479::-1], laid])
    starts = [*range(0, 480, speed), *[480] * 75]
    reports = track((wide[:, x : x + 640].copy(), at / 30) for at, x in enumerate(starts))
    assert (rolls(reports), reports[-1].reading.values) == ([], shown)


def test_dice_far_outside_the_area_count_only_within_the_extra_area(reader, pictures):
    tracker, seen = DiceTracker(reader, "d6", (0, 0, 0.1, 0.1)), []
    for frame, time in stills(*[pictures[1]] * 2):
        tracker.extra_area = (0.1, 0.1, 1, 1) if time >= 1 else None
        if report := tracker.feed(frame, time):
            seen.append([(one.in_area, one.change) for one in report.dice])
    assert (seen[0], seen[-1]) == ([], [(False, None)] * 2)


def test_the_networks_are_idle_while_a_lamp_flickers(monkeypatch):
    runs, run = [], runtime.OnnxRuntime.run
    monkeypatch.setattr(runtime.OnnxRuntime, "run", lambda *given: runs.append(now) or run(*given))
    tracker = DiceTracker(Reader(), "d6")
    for frame, now in CLIPS["a-lamp-flickers"].frames():
        tracker.feed(frame, now)
    assert (max(runs) < 0.6, tracker.moving) == (True, False)


def test_the_cover_network_gives_the_same_in_opencv():
    model, pixels = (
        runtime.model_bytes("covers.onnx"),
        np.random.default_rng(0).random((1, 6, 96, 160)),
    )
    one, other = (load(model).run(np.float32(pixels))[0] for load in (runtime.load, runtime.OpenCV))
    assert one == pytest.approx(other, abs=0.01)


def test_led_bands_that_move_on_do_not_turn_the_picture_over(pictures):
    bare, upright = pictures[0], Upright()
    bands = np.sin(np.linspace(0, 6 * np.pi, len(bare)))[:, None, None] * 0.25
    for phase in (1, -1, 1):
        upright.steady((bare * 0.7 * (1 + phase * bands)).astype(np.uint8))
        assert upright.turns == 0


@pytest.mark.parametrize(("live", "stalled_frames"), [(True, 2), (False, 10)])
def test_a_die_that_stops_dead_is_told_from_a_stall_by_the_cameras_noise(live, stalled_frames):
    rng, stalls, verdicts = np.random.default_rng(0), Stalls(Thresholds()), []
    for at in range(20):
        if live or at < 10:
            small = (rng.random((60, 80, 3)) < 0.1).astype(np.uint8) + 50
            small[20:24, 5 * min(at, 9) :][:, :4] = 250
        verdicts.append(stalls.has_stalled(small, at / 30))
    assert verdicts == [10 <= at < 10 + stalled_frames for at in range(20)]


def test_dice_that_are_lost_in_a_bump_as_the_video_ends_were_not_taken(reader, pictures):
    _, laid, _ = pictures
    tracker = DiceTracker(reader, "d6")
    bumped = [cv2.blur(np.roll(laid, 30 * at, axis=1), (25, 1)) for at in (1, 2, 3)]
    frames = [*stills(laid), *((frame, 1 + at / 10) for at, frame in enumerate(bumped))]
    reports = [*filter(None, (tracker.feed(*frame) for frame in frames)), *tracker.finish()]
    assert [len(report.taken) for report in reports] == [0]
