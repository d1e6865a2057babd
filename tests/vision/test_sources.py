import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from tests.conftest import ROOT
from ui.cli import command
from vision import images, sources
from vision.camera import frames
from vision.images import PictureError, Problem


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.5:8080/video", "http://192.168.1.5:8080/video"),
        ("192.168.1.5/shot.jpg", "http://192.168.1.5/shot.jpg"),
        ("phone.local", "http://phone.local"),
        ("pi:8000", "http://pi:8000"),
        ("me:pw@10.0.0.2:554/live", "rtsp://me:pw@10.0.0.2:554/live"),
        ("rtsp://cam/live", "rtsp://cam/live"),
        *((other, None) for other in ("0", "roll.mp4", r"C:\1.mp4", "C:/1.mp4", "camera:920")),
    ],
)
def test_an_address_needs_no_scheme(typed, address):
    assert sources.stream_address(typed) == address


def test_a_file_named_like_an_address_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "throws.local").touch()
    assert sources.is_file("throws.local")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("rtsp://me:s3cret@cam/live", "rtsp://me:***@cam/live"),
        ("http://me:s3@c/r:et@cam:81/", "http://me:***@cam:81/"),
        ("me:s3cret@10.0.0.2:554", "me:***@10.0.0.2:554"),
        ("http://cam/v.cgi?user=me&pwd=s3cret&n=1", "http://cam/v.cgi?user=me&pwd=***&n=1"),
        ("http://cam:8080/video", "http://cam:8080/video"),
        (r"C:\rolls\me@home.mp4", r"C:\rolls\me@home.mp4"),
    ],
)
def test_passwords_are_starred_out(source, shown):
    assert sources.without_password(source) == shown


@pytest.fixture
def stream(photo):
    """The host and port of a server that has an MJPEG stream at /video, and refuses the rest."""
    part = b"--f\r\nContent-Type: image/jpeg\r\n\r\n" + images.jpeg(photo) + b"\r\n"

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/video" else 403)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=f")
            self.end_headers()
            self.wfile.write(part * 3 if self.path == "/video" else b"")

    with HTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_stream_typed_with_no_scheme_plays(stream, photo):
    assert next(frames(f"{stream}/video")).pixels.shape == photo.shape


def test_a_refused_stream_is_reported_without_its_password(stream, tmp_path):
    watch = [sys.executable, "-m", "ui", "--data-dir", tmp_path, "watch", f"me:s3cret@{stream}/"]
    done = subprocess.run(watch, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"me:***@{stream}/: The camera or stream is missing, busy or refused.\n"


def test_a_photo_plays_as_dice_lying_still(photo, tmp_path):
    path = tmp_path / "roll.JPG"
    path.write_bytes(images.jpeg(photo))
    played = list(frames(str(path)))
    assert played[-1].time > 2
    assert all(frame.recorded and frame.pixels.shape == photo.shape for frame in played)
    path.write_bytes(b"not a photo")
    with pytest.raises(PictureError) as refused:
        next(frames(str(path)))
    assert refused.value.problem is Problem.NOT_A_PICTURE


def test_watch_prints_the_dice_in_a_photo_once(tmp_path):
    photo = ROOT / "tests/fixtures/two-and-five.heic"
    result = CliRunner().invoke(command, ["watch", str(photo), "--data-dir", str(tmp_path)])
    assert [line.partition(" s: ")[2] for line in result.output.splitlines()] == ["2 5 (sure)"]
