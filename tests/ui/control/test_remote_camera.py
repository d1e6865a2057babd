import time

import pytest

from calibration.camera_setup import CameraSetup
from companion.errors import Illegal
from ui.control.remote_camera import RemoteCamera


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
