import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT


@pytest.mark.parametrize("code_page", ["cp1252", "cp950", "ascii"])
def test_a_pipe_gets_utf_8_whatever_the_code_page(code_page, tmp_path):
    name = "陳-Жанна-é.txt"
    command = [sys.executable, "-m", "ui", "replay", tmp_path / name]
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True)
    assert name in done.stderr.decode()
