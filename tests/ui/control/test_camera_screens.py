"""Choosing and setting up a camera, and teaching dice."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.ui.gallery import camera as gallery
from tests.vision.test_webcams import BUILT_IN, OVERHEAD, plugged  # noqa: F401
from ui.commands.camera import MarkArea, ShowCameraSetup
from ui.control.access.roles import TABLE
from ui.view.blocks import Dice, Picture
from vision import images, webcams


def waiting_for(host, condition):
    host.until(lambda: host.wait(0.2) or condition())


def test_with_no_camera_it_shows_what_to_do(host):
    screen = gallery.none_found(host)
    assert screen.shown(Picture) == []
    assert {"Choose a camera", "Use a phone"} <= set(screen.buttons())


def test_a_test_throw_is_shown_as_read_and_leads_to_ready(host):
    screen = gallery.trial_throw(host)
    assert [die.value for die in screen.shown(Dice)[0].dice] == [2, 3, 5, 6, 6]
    screen.tap("Yes")
    assert screen.shows("Ready to play")
    screen.tap("Done")
    assert screen.title == "Dice Companion"


def test_a_phones_rolling_area_is_its_own_and_outlives_a_restart(open_host):
    host = open_host()
    screen = host.screen(role=TABLE, name="the-secret-code")
    screen.send(ShowCameraSetup())
    screen.send(MarkArea(path=(0.9, 0.8, 0.1, 0.2)))
    screen.send(MarkArea(path=(0.5, 0.5, 0.5, 0.5)))  # only a tap
    host = open_host()
    assert host.screen(name="the-secret-code").device.camera.setup.area == (0.1, 0.2, 0.9, 0.8)
    assert host.screen(name="another").device.camera.setup.area == (0, 0, 1, 1)
    assert b"the-secret-code" not in host.controller.camera.cameras.for_backup()


def test_the_chooser_opens_one_webcam_at_a_time_and_sees_one_plugged_in(host, plugged, monkeypatch):  # noqa: F811
    running, most, open_webcam = set(), [], webcams.open_webcam

    def counted(source):
        capture = open_webcam(source)
        running.add(source)
        most.append(len(running))
        capture.release = lambda: running.discard(source)
        return capture

    monkeypatch.setattr(webcams, "open_webcam", counted)
    plugged[:] = [BUILT_IN]
    screen = gallery.choosing(host)
    waiting_for(host, lambda: screen.shows("Built-in"))
    plugged.insert(0, OVERHEAD)
    waiting_for(host, lambda: screen.shows("C920") and screen.shows("Built-in"))
    screen.tap("C920")
    assert host.controller.camera.cameras.source == "camera:C920"
    waiting_for(host, lambda: screen.shows("The camera is on."))
    assert max(most) == 1


def test_no_stream_is_offered_without_ffmpeg(host, monkeypatch):
    assert "Use it" in gallery.choosing(host).buttons()
    monkeypatch.setattr("cv2.videoio_registry.hasBackend", lambda _: False)
    assert "Use it" not in gallery.choosing(host).buttons()


@pytest.mark.parametrize(("status", "said"), [(200, "web page"), (401, "refused the login")])
def test_a_web_page_or_a_refused_login_is_named(host, status, said):
    class CameraApp(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), CameraApp) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        screen = gallery.choosing(host)
        screen.type("stream", f"http://127.0.0.1:{server.server_port}/", enter=True)
        waiting_for(host, lambda: screen.shows(said))
        server.shutdown()


def test_teaching_a_profile_keeping_corrected_photos_and_undoing_a_reset(host, photo):
    host.controller.change_settings(keep_photos=True)
    screen = gallery.teaching(host)
    screen.pick_file("Read a photo", images.jpeg(photo))
    host.until(lambda: "These are right" in screen.buttons())
    screen.tap_die("roll", 3)
    screen.tap_die("keys", 2)
    screen.tap("These are right")
    assert screen.shows("Taught so far: 5 dice")
    assert screen.shows("Still needed: more of 1, 2, 3, 4, 5, 6.")
    host.until(lambda: screen.shows("Teaching has") or screen.shows("read well"))
    kept = json.loads((host.controller.folder / "corrected-photos/labels.jsonl").read_text())
    assert sorted(die["value"] for die in kept["dice"]) == [1, 2, 4, 6, 6]
    screen.tap("Reset")
    assert screen.shows("Taught so far: 0 dice")
    screen.tap("Undo")
    taught = host.controller.recognition.profiles.open("Bone dice")
    assert sorted(example.value for example in taught) == [1, 2, 4, 6, 6]
