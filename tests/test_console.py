import os
import signal
import subprocess
import sys
import time

import pytest

from tests.conftest import ROOT


@pytest.mark.parametrize("code_page", ["cp1252", "cp950", "ascii"])
def test_a_pipe_gets_utf_8_whatever_the_code_page(code_page, tmp_path):
    name = "陳-Жанна-é.txt"
    command = [sys.executable, "-m", "ui", "replay", tmp_path / name]
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True)
    assert name in done.stderr.decode()


ENDLESS_WATCH = """
import itertools, signal
from ui.cli import main
from vision import camera

def endless(capture, recorded, once=camera._captured):
    clip = list(once(capture, recorded))
    for n in itertools.count():
        yield clip[n % len(clip)]._replace(time=n / 15)

signal.signal(signal.SIGINT, signal.default_int_handler)
camera._captured = endless
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_watch_ends_cleanly_however_often_ctrl_c_is_pressed(tmp_path):
    clip = ROOT / "ui/demo/throws/d10-5-1.mp4"
    command = [sys.executable, "-c", ENDLESS_WATCH, "watch", clip, "--data-dir", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as watch:
        assert watch.stdout.readline()
        while watch.poll() is None:
            watch.send_signal(signal.SIGINT)
            time.sleep(0.002)
        assert (watch.returncode, watch.stderr.read()) == (0, b"")
