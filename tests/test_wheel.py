"""What the wheel, the desktop bundle and the APK take from the repository."""

import configparser
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bundle import contents
from tests.conftest import FIXTURES, ROOT

PLAY_THE_DEMO = """
import pathlib, sys
import dice_companion
sys.argv[1:] = ["--help"]
try:
    dice_companion.main()
except SystemExit:
    pass
import ui
assert pathlib.Path(ui.__file__).is_relative_to(pathlib.Path.cwd()), ui.__file__
from tests.ui.driver import Driver
app = Driver(pathlib.Path("data"))
app.demo("intrusion")
app.until(lambda: app.position.dice or app.game.entry.draft)
app.close()
"""
FOLDERS = ("calibration", "companion", "models", "ui", "vision")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the wheel installed in it."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_claims_one_name_and_holds_what_the_bundle_does(site):
    assert [p.name for p in site.iterdir() if p.suffix != ".dist-info"] == ["dice_companion"]
    package = site / "dice_companion"
    installed = {p.relative_to(package) for p in package.glob("*/**/*.*") if p.suffix != ".pyc"}
    assert installed == {path for path in contents.files() if path.parts[0] in FOLDERS}
    assert Path("models/reader.onnx") in installed
    assert not (package / "models/training").exists()


def test_other_modules_with_our_folders_names_do_no_harm(site, tmp_path):
    for name in FOLDERS:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the stray module ran')")
    scan = ["scan", FIXTURES.parent / "two-and-five.heic", "--data-dir", tmp_path]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, site)))}
    output = subprocess.check_output(
        [sys.executable, "-m", "dice_companion", *scan], cwd=tmp_path, env=environment
    )
    assert b": 2 5" in output


def test_the_wheel_finds_its_models_fonts_and_demo(site, tmp_path):
    script = PLAY_THE_DEMO.replace('"data"', repr(str(tmp_path)))
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", script], cwd=site, env=environment, check=True)


def test_the_apk_takes_every_kind_of_file_that_the_app_reads():
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    unread = {"jsonl", "md", "po"}
    kinds = {path.suffix[1:] for path in contents.files()} - unread
    assert kinds <= set(spec["app"]["source.include_exts"].split(","))
