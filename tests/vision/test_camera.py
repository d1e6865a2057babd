import itertools
import threading
import time

import numpy as np
import pytest

from vision import camera
from vision.camera import Feed, Frame, State
from vision.images import PictureError, Problem


def frame(n):
    return Frame(np.full((8, 8, 3), n % 256, np.uint8), n / 30)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(camera, "RETRY", 0.01)
    monkeypatch.setattr(camera, "STALLED", 0.05)


def test_take_gives_the_newest_frame_and_a_stalled_camera_is_lost():
    release = threading.Event()

    def stalling(_):
        yield from map(frame, range(50))
        release.wait()

    feed = Feed("0", stalling)
    assert eventually(lambda: feed.newest and feed.newest.pixels[0, 0, 0] == 49)
    assert feed.take(1).pixels[0, 0, 0] == 49
    assert feed.take(0) is None
    assert eventually(lambda: feed.state is State.LOST)
    feed.close()
    release.set()


def test_a_camera_that_never_opens_does_not_block_closing():
    release = threading.Event()
    feed = Feed("0", lambda _: release.wait() and iter(()))
    assert feed.state is State.OPENING
    feed.close()
    release.set()


@pytest.mark.parametrize("fault", ["unplugged", "frozen"])
def test_a_camera_is_picked_up_again_when_it_returns(fault):
    plugged = threading.Event()

    def flaky(_):
        if not plugged.is_set():
            raise PictureError(Problem.NO_CAMERA)
        for n in itertools.count():
            time.sleep(0.002)
            if not plugged.is_set() and fault == "unplugged":
                return
            yield frame(n if plugged.is_set() else 0)

    feed = Feed("0", flaky)
    assert eventually(lambda: feed.state is State.MISSING)
    for change, state in ((plugged.set, State.LIVE), (plugged.clear, State.LOST)) * 2:
        change()
        assert eventually(lambda state=state: feed.state is state)
    feed.close()
