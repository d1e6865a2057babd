"""Webcams that are plugged in and out, behind stand-ins for the system's list and for OpenCV."""

import json
import shutil
import sys
import time
import types

import cv2
import numpy as np
import pytest

from calibration.camera_setup import Cameras, CameraSetup
from tests.conftest import FIXTURES
from tests.vision.test_camera import eventually
from vision import camera, webcams
from vision.camera import Feed, State, frames

BUILT_IN, OVERHEAD, TWIN = ("Built-in", "usb-1", 10), ("C920", "usb-2", 20), ("C920", "usb-3", 30)
SETUP = CameraSetup((0.1, 0.2, 0.8, 0.9), 1, True)


@pytest.fixture
def plugged(monkeypatch):
    """The cameras in order of index. Each has a name, a socket, and a red that marks its frames."""
    cameras, rng = [], np.random.default_rng(0)

    class Capture:
        def __init__(self, index, backend=None):
            self.camera = cameras[index] if index < len(cameras) else None

        def read(self):
            time.sleep(0.002)
            pixels = rng.integers(0, 256, (8, 8, 3), np.uint8)
            pixels[..., 2] = self.camera[2] if self.camera else 0
            return self.camera in cameras, pixels

        set = get = release = lambda *_: 0

    def listed(_backend):
        return [
            types.SimpleNamespace(index=index, name=name, path=socket)
            for index, (name, socket, _) in enumerate(cameras)
        ]

    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listed)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(camera, "RETRY", 0.01)
    return cameras


def red(frame):
    return frame.pixels[0, 0, 0]


@pytest.mark.parametrize("source", ["0", "camera:C920"])
def test_a_camera_is_followed_to_its_new_index_and_no_other_takes_its_place(plugged, source):
    plugged[:] = [OVERHEAD, BUILT_IN]
    feed = Feed(source)
    assert eventually(lambda: feed.state is State.LIVE)
    plugged[:] = [BUILT_IN]
    assert eventually(lambda: feed.error)
    assert (feed.state, red(feed.newest)) == (State.LOST, 20)
    plugged[:] = [BUILT_IN, OVERHEAD]
    assert eventually(lambda: feed.state is State.LIVE)
    assert red(feed.newest) == 20
    feed.close(wait=5)


def test_two_of_one_model_are_told_apart_by_their_sockets(plugged):
    plugged[:] = [OVERHEAD, TWIN]
    first, second = webcams.connected().values()
    plugged[:] = [TWIN, OVERHEAD]
    assert [red(next(frames(source))) for source in (first, second)] == [20, 30]
    plugged[:] = [TWIN]
    assert red(next(frames(second))) == 30
    with pytest.raises(camera.PictureError):
        next(frames(first))


@pytest.mark.parametrize("system", ["win32", "linux"])
def test_720p_comes_as_mjpg_whichever_request_the_driver_drops(monkeypatch, system):
    class Driver(dict):
        def set(self, name, value):
            if system == "win32" and name != cv2.CAP_PROP_FOURCC:
                self.pop(cv2.CAP_PROP_FOURCC, None)
            if system == "win32" or name == cv2.CAP_PROP_FOURCC or cv2.CAP_PROP_FOURCC in self:
                self[name] = value

    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Driver())
    monkeypatch.setattr(webcams, "sys", types.SimpleNamespace(platform=system))
    assert sorted(webcams.open_webcam("0").values()) == [720, 1280, cv2.VideoWriter.fourcc(*"MJPG")]


def test_a_camera_chosen_by_index_is_remembered_by_name(plugged, tmp_path):
    plugged[:] = [BUILT_IN, OVERHEAD]
    Cameras(tmp_path).choose("1")
    Cameras(tmp_path).set_up("1", SETUP)
    plugged.reverse()
    cameras = Cameras(tmp_path)
    assert cameras.source == "camera:C920"
    assert [cameras.setup_of(index) for index in "01"] == [SETUP, CameraSetup()]


def test_format_1_takes_the_name_once_its_camera_is_plugged_in(plugged, tmp_path):
    shutil.copy(FIXTURES / "camera.json", tmp_path)
    plugged[:] = [BUILT_IN]
    assert (Cameras(tmp_path).source, Cameras(tmp_path).setup_of("1")) == ("1", SETUP)
    plugged.append(OVERHEAD)
    Cameras(tmp_path)
    format_2 = FIXTURES.with_name("format-2") / "camera.json"
    stored, expected = (json.loads(p.read_bytes()) for p in (tmp_path / "camera.json", format_2))
    assert (stored["source"], list(stored["trays"])) == (expected["source"], ["camera:C920"])
    plugged.clear()
    for folder in (tmp_path, format_2.parent):
        assert Cameras(folder).setup_of(Cameras(folder).source) == SETUP


def test_indexes_serve_where_cameras_cannot_be_listed(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert (webcams.connected(), webcams.by_name("1")) == ({}, "1")
