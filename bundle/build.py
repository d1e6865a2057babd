"""Builds the desktop bundle for this system with PyInstaller, and packs it for download."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
NAME = "Dice Companion"


def pack() -> str:
    """Returns the path of a new archive, of the kind that the system opens with a double click."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = str(DIST / f"dice-companion-{system}-{platform.machine().lower()}")
    if system == "macos":  # ditto keeps the links and the signature
        ditto = ["ditto", "-c", "-k", "--keepParent", str(DIST / f"{NAME}.app"), f"{stem}.zip"]
        subprocess.run(ditto, check=True)
        return f"{stem}.zip"
    if system == "windows":
        return shutil.make_archive(stem, "zip", DIST, NAME)
    with tarfile.open(f"{stem}.tar.gz", "w:gz", compresslevel=6) as archive:  # 9 takes minutes
        archive.add(DIST / NAME, NAME)
    return f"{stem}.tar.gz"


if __name__ == "__main__":
    options = ["--noconfirm", "--log-level", "WARN", "bundle/dice-companion.spec"]
    if status := subprocess.call([sys.executable, "-m", "PyInstaller", *options], cwd=ROOT):
        sys.exit(status)
    print(pack())
