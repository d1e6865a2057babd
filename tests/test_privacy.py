"""No dependency may identify the user or report on them."""

import os
import subprocess
import sys

from tests.conftest import ROOT
from vision import images


def test_a_scan_leaves_nothing_in_the_home_folder(photo, tmp_path):
    home, path = tmp_path / "home", tmp_path / "roll.jpg"
    home.mkdir()
    path.write_bytes(images.jpeg(photo))
    # onnxruntime keeps quiet by itself where it sees a CI variable, so few are passed on.
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    command = [sys.executable, "-m", "ui", "scan", path, "--data-dir", tmp_path / "data"]
    subprocess.run(command, cwd=ROOT, env=kept | homes, check=True)
    assert [file for file in home.rglob("*") if file.is_file()] == []
