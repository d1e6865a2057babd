"""Live frames on their way to a reader that is slower than the camera."""

from itertools import pairwise
from unittest.mock import Mock

import numpy as np
import pytest

from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from models.training.render.throws import RATE
from tests.ui.phone.test_filming import film_with
from ui.cli.sources import reports
from ui.view.camera.wording import MISSED_FRAMES
from vision.backlog import LIMITS, MOST_FRAMES, Backlog
from vision.camera import Frame, State
from vision.read import Reader


def frame_at(at, place):
    pixels = np.full((90, 160, 3), 60, np.uint8)
    pixels[40:50, place : place + 8] = 250
    return Frame(pixels, at / 15)


def looked_at(places, every):
    """Returns the number of each frame that is taken, and of the newest then, by a slow reader."""
    backlog, taken = Backlog(), []
    for at, place in enumerate(places):
        backlog.add(frame_at(at, place))
        if at % every == 0:
            taken.append((round(backlog.take().time * 15), at))
            backlog.checked([], moving=False)
    return taken


def test_a_slow_reader_gets_every_frame_of_a_throw_and_then_catches_up():
    taken = looked_at([0] * 30 + [*range(5, 105, 5)] + [100] * 200, every=5)
    assert {*range(29, 50)} <= {number for number, _ in taken}
    assert taken[-1][0] == taken[-1][1]


def test_frames_that_are_too_many_are_thinned_out_evenly():
    backlog = Backlog()
    for at in range(2 * MOST_FRAMES):
        backlog.add(frame_at(at, 2 * at))
    times = [frame.time for frame in iter(backlog.take, None)]
    assert len(times) == MOST_FRAMES
    assert all(0 < b - a < LIMITS.longest_step for a, b in pairwise(times))


@pytest.mark.parametrize("loses_frames", [False, True])
def test_a_throw_that_lost_frames_is_offered_for_a_check(table, film, loses_frames):
    scene, game = film(seed=2), table.host.begin("Game: Free roll\nDice: d6")
    phone = table.phone(filming=True)
    scene.wait(1)
    thrown = len(scene.frames)
    scene.throw(scene.spread([1, 3, 5]))
    scene.wait(3)
    for at, pixels in enumerate(scene.frames):
        lost = 0.5 if loses_frames and at > thrown + 2 else 0
        film_with(table, phone, pixels, at / RATE + lost)
    offered = sorted(die.value for die in game.follower.state.to_check)
    assert (len(game.table.steps), offered) == ((0, [1, 3, 5]) if loses_frames else (1, []))


def webcam_with_a_throw(scene, loses_frames):
    scene.wait(1)
    thrown = len(scene.frames)
    scene.throw(scene.spread([1, 3, 5]))
    scene.wait(3)
    frames = (
        Frame(pixels, at / RATE + (0.5 if loses_frames and at > thrown + 2 else 0))
        for at, pixels in enumerate(scene.frames)
    )
    return Mock(
        state=State.ENDED, newest=Frame(scene.frames[0], 0), take=lambda _: next(frames, None)
    )


@pytest.mark.parametrize("loses_frames", [False, True])
def test_a_command_marks_such_a_throw_as_not_sure(film, monkeypatch, loses_frames):
    webcam = webcam_with_a_throw(film(seed=2), loses_frames)
    monkeypatch.setattr("vision.camera.Feed", Mock(return_value=webcam))
    throws = [one.thrown for one in reports("0", RollWatcher(Reader(), "d6", CameraSetup()))]
    assert [(t.values, t.sure) for t in throws if t.dice] == [([1, 3, 5], not loses_frames)]


@pytest.mark.parametrize("loses_frames", [False, True])
def test_the_machines_own_camera_offers_such_a_throw_for_a_check(table, film, loses_frames):
    game = table.host.begin("Game: Free roll\nDice: d6")
    webcam = webcam_with_a_throw(film(seed=2), loses_frames)
    camera = table.host.controller.camera
    game.sources.attach(camera, game.kind)
    camera.open(webcam)
    table.host.until(lambda: camera.finished)
    table.host.wait(0.1)
    offered = sorted(die.value for die in game.follower.state.to_check)
    assert (len(game.table.steps), offered) == ((0, [1, 3, 5]) if loses_frames else (1, []))
    draft = game.sources.draft_of(game.follower.state.to_check, None)
    assert (draft.note == MISSED_FRAMES, draft.doubtful) == (loses_frames, [])
