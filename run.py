"""Sets up a private environment in `.venv`, and then runs the app or the tests.

python run.py [ARGUMENTS]        the same as `dice-companion [ARGUMENTS]`
python run.py test [ARGUMENTS]   pytest; with no arguments, on several cores
python run.py lint               ruff, mypy, the import check, and Biome for JavaScript and CSS
python run.py bundle             builds the desktop bundle for this system, in `dist`
python run.py web                builds the page that needs no computer, in `dist/web`
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
BUNDLE_ENVIRONMENT = ROOT / ".venv-bundle"  # kept apart, so that no test's package is bundled
LINTERS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["npx", "--yes", "@biomejs/biome@2.6.12", "lint", "--error-on-warnings"],
)
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--only-binary", ":all:")
SUPPORTED = (
    "Dice Companion needs 64-bit Python 3.11 to 3.14, on Windows 10 or later (x64 Python, also on "
    "an Arm PC), macOS 13 or later, or Linux with glibc 2.28 or later (x86-64 or Arm)."
)


def program(environment: Path, name: str) -> str:
    return str(environment / ("Scripts" if os.name == "nt" else "bin") / name)


def has_working_python(environment: Path) -> bool:
    """Returns false if the Python that it was made from has been removed, moved or replaced."""
    command = [program(environment, "python"), "-I", "-c", "import pip"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def create(environment: Path) -> None:
    try:
        venv.create(environment, clear=True, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("This Python has no venv and pip. On Debian or Ubuntu, install python3-venv.")
    except OSError as error:
        sys.exit(f"{environment} could not be made: {error.strerror or error}.")


def why_not_installed(pip_errors: str) -> str:
    if re.search(r"Retrying|Could not fetch URL", pip_errors):
        return "The packages could not be downloaded. Check the connection, and try again."
    if re.search(r"No matching distribution|ResolutionImpossible", pip_errors):
        return (
            f"A package named above has no ready-made build for Python {platform.python_version()} "
            f"on {platform.platform()}.\n{SUPPORTED}"
        )
    return "The packages could not be installed: see the messages above."


def pip_install(environment: Path, *arguments: str) -> None:
    """Installs from wheels alone, since a build from source takes long and then seldom works."""
    command = [program(environment, "python"), *PIP_INSTALL, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{why_not_installed(done.stderr)}")


def install(environment: Path, extras: str = "") -> None:
    """Installs the project, unless the same was installed from the same pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(f"{extras}{ROOT}")
    done = environment / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    working = has_working_python(environment)
    if working and done.exists():
        return
    print(f"Setting up {environment}. This takes a minute or two, once.", file=sys.stderr)
    if not working:
        create(environment)
    pip_install(environment, "--editable", f".{extras}")
    if "test" in extras:  # Android's OpenCV, kept apart, to test that it reads the same
        apart = ("--upgrade", "--no-deps", "--target", str(environment / "opencv-4.12"))
        pip_install(environment, *apart, "opencv-python-headless==4.12.*")
    done.touch()


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"This is Python {platform.python_version()}. {SUPPORTED}")
    python = program(ENVIRONMENT, "python")
    if arguments[:1] == ["test"]:
        install(ENVIRONMENT, "[test]")
        return subprocess.call([python, "-m", "pytest", *(arguments[1:] or IN_PARALLEL)], cwd=ROOT)
    if arguments == ["lint"]:
        install(ENVIRONMENT, "[test,lint]")
        linters = ([program(ENVIRONMENT, name), *options] for name, *options in LINTERS)
        path = os.pathsep.join([str(Path(python).parent), *os.get_exec_path()])  # Biome runs `node`
        variables = {**os.environ, "PATH": path}
        return max(subprocess.call(command, cwd=ROOT, env=variables) for command in linters)
    if arguments == ["bundle"]:
        install(BUNDLE_ENVIRONMENT, "[bundle]")
        return subprocess.call([program(BUNDLE_ENVIRONMENT, "python"), "bundle/build.py"], cwd=ROOT)
    if arguments == ["web"]:
        install(ENVIRONMENT, "[web]")
        return subprocess.call([python, "-m", "bundle.web"], cwd=ROOT)
    install(ENVIRONMENT)
    signal.signal(signal.SIGINT, lambda *_: None)  # or Ctrl-C would kill it before it has closed
    return subprocess.call([program(ENVIRONMENT, "dice-companion"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
