import os
import subprocess
import sys
import zipfile

from tests.conftest import ROOT

SCRIPT = """
import pathlib, random, sys
import ui
assert pathlib.Path(ui.__file__).parent.parent == pathlib.Path.cwd(), ui.__file__
from driver import Driver
app = Driver(pathlib.Path("data"))
app.app.demo("intrusion")
app.until(lambda: app.position.dice or app.screen.desk.draft)
app.close()
"""


def test_the_wheel_finds_its_models_fonts_layouts_and_demo(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [
            name for name in wheel.namelist() if name.startswith(("models/training", "tests"))
        ]
        wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests/ui")}
    subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path / "site", env=environment, check=True
    )
