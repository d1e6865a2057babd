"""Sets up a private environment in `.venv`, and then runs the app or the tests.

python run.py [ARGUMENTS]        the same as `dice-companion [ARGUMENTS]`
python run.py test [ARGUMENTS]   pytest
python run.py lint               ruff, mypy and the import check
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (
    [PYTHON, "-m", "ruff", "check", "."],
    [PYTHON, "-m", "ruff", "format", "--check", "."],
    [PYTHON, "-m", "mypy"],
    [str(PROGRAMS / "lint-imports")],
)


def install(extras: str) -> None:
    """Does nothing if the same was installed from the same pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{extras}{ROOT}".encode()
    done = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Setting up {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("This Python has no venv and pip. On Debian or Ubuntu, install python3-venv.")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed: see the messages above.")
    if "test" in extras:  # Android's OpenCV, kept apart, to test that it reads the same
        target = ["--upgrade", "--no-deps", "--target", str(ENVIRONMENT / "opencv-4.12")]
        subprocess.call([*command[:5], *target, "opencv-python-headless==4.12.*"])
    done.touch()


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit("Dice Companion needs Python 3.11 to 3.14.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments == ["lint"]:
        install("[test,lint]")
        return max(subprocess.call(command, cwd=ROOT) for command in LINTERS)
    install("")
    return subprocess.call([str(PROGRAMS / "dice-companion"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
