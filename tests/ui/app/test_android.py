"""What can be tested of the Android build without Android."""

import configparser
import json
import os
import subprocess
import sys
import types
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.conftest import ROOT
from tests.ui import driver  # noqa: F401  (it configures Kivy)
from ui.app.device_camera import Permission, device_frames
from ui.commands.play import ReadPhoto
from ui.control.devices.device import OfferedFile
from vision import images
from vision.camera import Feed, State

OLD_OPENCV = Path(sys.prefix, "opencv-4.12")
MODULES = {"fonttools": "fontTools", "pillow": "PIL", "opencv": "cv2", "pyjnius": "jnius"}

ONLY_THE_SPEC = """
import pathlib, sys

class Absent:
    def find_spec(self, name, path, target=None):
        top = name.partition(".")[0]
        private = top.startswith("_") or top.endswith("__mypyc")  # a wheel's compiled part
        if top not in {allowed} and top not in sys.stdlib_module_names and not private:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, Absent())
from tests.ui.driver import Driver
app = Driver(pathlib.Path(sys.argv[1]))
app.demo("intrusion")
app.until(lambda: app.position.dice)
app.app.phones.start("127.0.0.1", https=True)
app.close()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Kivy needs packages of its own")
def test_the_app_runs_with_only_the_packages_in_the_spec(tmp_path):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    names = (name.partition("==")[0] for name in spec["app"]["requirements"].split(","))
    allowed = {MODULES.get(name, name.replace("-", "_")) for name in names}
    allowed |= {"calibration", "companion", "models", "tests", "ui", "vision"}
    script = ONLY_THE_SPEC.format(allowed=allowed)
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)


@pytest.mark.skipif(not OLD_OPENCV.exists(), reason="`python run.py test` installs OpenCV 4.12")
def test_opencv_4_12_gives_the_same_readings(reader, photo, film, tmp_path):
    scene = film("d10", size=(960, 540))
    paths = [tmp_path / f"{n}.jpg" for n in range(3)]
    for path, picture in zip(
        paths, (photo, photo[:, :400], scene.picture(scene.spread([2, 6, 9]))), strict=True
    ):
        path.write_bytes(images.jpeg(picture))
    script = "import sys, cv2; assert cv2.__version__.startswith('4.12'); sys.modules['onnxruntime'] = None\n"
    command = [
        sys.executable,
        "-c",
        script + "from ui.cli import main; main()",
        "scan",
        "--json",
        *paths,
    ]
    output = subprocess.check_output(
        command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(OLD_OPENCV)}
    )
    for path, line in zip(paths, output.splitlines(), strict=True):
        ours = reader.read(images.load(path).pixels).dice
        assert [die["value"] for die in json.loads(line)["dice"]] == [die.value for die in ours]


@pytest.fixture
def provider():
    """A stand-in for Kivy's camera provider, whose picture is red over blue."""
    from kivy.clock import Clock
    from kivy.core.camera import CameraBase

    class RedOverBlue(CameraBase):
        released = 0

        def init_camera(self):
            self._format = "rgb"

        def start(self):
            from kivy.graphics.texture import Texture

            self._texture = Texture.create((4, 2))
            self._texture.flip_vertical()
            self.ticking = Clock.schedule_interval(self.tick, 0)

        def tick(self, _):
            self._buffer = bytes([255, 0, 0] * 4 + [0, 0, 255] * 4)
            self._copy_to_gpu()

        def stop(self):
            self.ticking.cancel()

        def _release_camera(self):
            RedOverBlue.released += 1

    return RedOverBlue


def test_frames_come_from_the_texture_of_kivys_provider(open_app, provider):
    app = open_app()
    feed = Feed("0", lambda s: device_frames(s, lambda _: provider(stopped=True), lambda: True))
    app.until(lambda: feed.newest)
    feed.close()
    assert feed.newest.pixels[:, 0].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_a_pause_releases_the_camera_though_the_clock_has_stopped(open_app, provider):
    app = open_app()
    feed = Feed("0", lambda s: device_frames(s, lambda _: provider(stopped=True), lambda: True))
    app.until(lambda: feed.newest)
    assert app.app.dispatch("on_pause")
    assert provider.released == 1
    feed.close(wait=5)
    app.settle()
    assert provider.released == 1


def test_a_refused_permission_is_asked_once_and_reads_as_no_camera(open_app, monkeypatch):
    asked = []
    permissions = types.SimpleNamespace(
        Permission=types.SimpleNamespace(CAMERA="camera"),
        check_permission=lambda _: False,
        request_permissions=asked.append,
    )
    monkeypatch.setitem(sys.modules, "android", types.SimpleNamespace(permissions=permissions))
    app, allowed = open_app(), Permission()
    feed = Feed("0", lambda source: device_frames(source, allowed=allowed))
    app.until(lambda: feed.state is State.MISSING)
    feed.close()
    assert (allowed(), asked) == (False, [["camera"]])


@pytest.fixture
def picker(monkeypatch, tmp_path):
    """Stands in for Android's picker, which answers with the file at `picker.document`."""
    android, jnius, listeners = Mock(), Mock(JavaException=LookupError), []
    android.activity.bind = lambda on_activity_result: listeners.append(on_activity_result)
    android.activity.unbind = lambda on_activity_result: listeners.remove(on_activity_result)
    activity, state = android.mActivity, types.SimpleNamespace(document=None, listeners=listeners)

    def show(_intent, request):
        listeners[0](request, -1 if state.document else 0, Mock(getData=lambda: state.document))

    def open_document(path, mode):
        flags = (os.O_WRONLY | os.O_CREAT if mode == "w" else 0) | getattr(os, "O_BINARY", 0)
        return Mock(detachFd=lambda: os.open(path, flags))

    activity.startActivityForResult = show
    activity.getCacheDir().getAbsolutePath.return_value = str(tmp_path)
    activity.getContentResolver().openFileDescriptor = open_document
    activity.getContentResolver().query = lambda path, *_: Mock(getString=lambda _: path.name)
    monkeypatch.setitem(sys.modules, "android", android)
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr("ui.app.files.platform", "android")
    return state


def test_files_are_saved_and_opened_through_androids_picker(open_app, picker, tmp_path):
    app, opened = open_app(), []
    app.device.send = lambda command, _: opened.append((command.file_name, command.data))
    app.app.files.pick(ReadPhoto(), None)  # cancelled
    picker.document = tmp_path / "game.txt"
    app.device.files.emit(OfferedFile("game.txt", b"a record"))
    app.until(lambda: app.shows("Saved as game.txt."))
    app.app.files.pick(ReadPhoto(), None)
    app.until(lambda: opened)
    assert opened == [("game.txt", b"a record")]
    assert picker.listeners == []
