import queue
import random
import time
from types import SimpleNamespace

import cv2
import pytest
from ui.control.remote_camera import RemoteCamera

from benchmarks.following.player import positions_of
from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from companion.core import record
from companion.core.errors import Illegal
from tests.conftest import ROOT
from ui.control import remote_camera
from vision.camera import frames


def filmed_on(video):
    """Yields a video's frames, and its last one for as long as a camera would go on filming."""
    for frame in video:
        yield frame
    yield from (frame._replace(time=frame.time + at / 10) for at in range(1, 40))


def test_a_whole_game_is_followed_through_a_phone_with_no_tap(host, monkeypatch):
    """The phone sends JPEGs at an uneven 10 frames a second, as over a poor network."""
    true = record.read(ROOT / "ui/demo/in-security.txt")
    game, remote = host.controller.begin(true.start, ()), RemoteCamera(host.controller)
    fed, feed, rng, due = queue.Queue(), RollWatcher.feed, random.Random(0), 0.0
    monkeypatch.setattr(RollWatcher, "feed", lambda *given: (feed(*given), fed.put(0))[0])
    monkeypatch.setattr(remote_camera, "time", SimpleNamespace(monotonic=lambda: due))
    for frame in filmed_on(frames(str(ROOT / "ui/demo/in-security.mp4"))):
        if frame.time >= due:
            jpeg = cv2.imencode(".jpg", frame.pixels, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
            remote.send(game, "phone", "stream", CameraSetup(), cv2.imdecode(jpeg, 1))
            fed.get(timeout=120)
            while host.clock.run_next():
                pass
            due += rng.uniform(0.066, 0.14)
    host.until(lambda: game.table.position.winners)
    remote.stop()
    assert [step.after for step in game.table.steps] == positions_of(true.start, true.events)


def test_dice_that_lie_there_when_a_phone_starts_again_are_no_throw(host, film):
    scene, game = film(seed=2), host.begin("Game: Free roll")
    bare, lying = scene.picture([]), scene.picture(scene.spread([1, 3, 4]))
    remote, seen = RemoteCamera(host.controller), lambda: game.sources.latest

    def stream(name, pixels, until):
        def sending():
            remote.send(game, "one phone", name, CameraSetup(), pixels)
            time.sleep(0.05)
            return until()

        host.until(sending)

    stream("first", bare, seen)
    with pytest.raises(Illegal, match="Another phone is the camera"):
        remote.send(game, "another", "its own", CameraSetup(), bare)
    stream("second", lying, lambda: seen() and len(seen().dice) == 3)
    assert game.table.steps == []
    host.wait(4)
    assert (game.sources.cameras, remote.camera.is_open) == ([], False)
