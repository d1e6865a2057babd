"""What can be tested of the Android build without Android."""

import configparser
import json
import os
import subprocess
import sys
import types
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.ui import driver  # noqa: F401  (it configures Kivy)
from ui.app.device_camera import Permission, device_frames
from vision import images
from vision.camera import Feed, State

OLD_OPENCV = Path(sys.prefix, "opencv-4.12")
MODULES = {"pillow": "PIL", "opencv": "cv2"}

ONLY_THE_SPEC = """
import pathlib, sys

class Absent:
    def find_spec(self, name, path, target=None):
        top = name.partition(".")[0]
        if top not in {allowed} and top not in sys.stdlib_module_names and not top.startswith("_"):
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, Absent())
from tests.ui.driver import Driver
app = Driver(pathlib.Path(sys.argv[1]))
app.demo("intrusion")
app.until(lambda: app.position.dice)
app.app.phones.start("127.0.0.1", https=True)
app.close()
"""


def test_the_app_runs_with_only_the_packages_in_the_spec(tmp_path):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    allowed = {MODULES.get(name, name) for name in spec["app"]["requirements"].split(",")}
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


def test_frames_come_from_the_texture_of_kivys_provider(open_app):
    from kivy.clock import Clock
    from kivy.core.camera import CameraBase

    class RedOverBlue(CameraBase):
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

    app = open_app()
    feed = Feed(
        "0", lambda source: device_frames(source, lambda _: RedOverBlue(stopped=True), lambda: True)
    )
    app.until(lambda: feed.newest)
    feed.close()
    assert feed.newest.pixels[:, 0].tolist() == [[255, 0, 0], [0, 0, 255]]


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
