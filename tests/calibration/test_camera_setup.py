import numpy as np
import pytest

from calibration.camera_setup import Cameras, CameraSetup


def marked(tray, frame):
    picture = tray.upright(frame)
    left, top, right, bottom = np.round(
        np.array(tray.area) * np.tile(picture.shape[1::-1], 2)
    ).astype(int)
    return sorted(picture[top:bottom, left:right].ravel())


def test_the_area_stays_on_the_same_part_of_the_table():
    frame, tray = np.arange(200, dtype=np.uint8).reshape(10, 20), CameraSetup((0.1, 0.2, 0.5, 0.9))
    expected = marked(tray, frame)
    for change in (
        CameraSetup.turned,
        CameraSetup.flipped,
        CameraSetup.turned,
        CameraSetup.turned,
        CameraSetup.flipped,
        CameraSetup.turned,
    ):
        tray = change(tray)
        assert marked(tray, frame) == expected


def test_the_camera_and_its_area_are_remembered(tmp_path):
    cameras, tray = Cameras(tmp_path), CameraSetup((0.1, 0.2, 0.5, 0.9), 1, True)
    cameras.choose("2")
    cameras.set_up("2", tray)
    again = Cameras(tmp_path)
    assert (again.source, again.setup_of("2"), again.setup_of("0")) == ("2", tray, CameraSetup())


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 9}', '{"format": 1, "trays": 3}'])
def test_an_unreadable_file_gives_defaults_and_is_kept(tmp_path, content):
    (tmp_path / "camera.json").write_text(content)
    cameras = Cameras(tmp_path)
    assert (cameras.source, cameras.file.unreadable) == ("0", True)
    cameras.choose(None)
    assert [file.read_text() for file in tmp_path.glob("unread-*")] == [content]
