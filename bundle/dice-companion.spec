"""PyInstaller's recipe for the desktop bundle. `python run.py bundle` runs it."""

import os
import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import contents

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # PyInstaller imports packages to look into them
os.environ.update(KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_NO_CONSOLELOG="1")
NAME, ROOT = "Dice Companion", contents.ROOT
ICON = str(ROOT / "ui/app/icon.png")
# Linux's graphics drivers are built against the machine's own copies of these.
SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s|X\w+|xcb[a-z-]*|bsd|md|z)\.so[\d.]*")

binaries = []
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    folders = [*sdl2.dep_bins, *glew.dep_bins, *angle.dep_bins]
    binaries = [(str(file), ".") for folder in folders for file in Path(folder).glob("*.dll")]

# plyer imports the system's dialog by name.
SYSTEM = {"win32": "win", "darwin": "macosx"}.get(sys.platform, "linux")
FILE_DIALOG = [f"plyer.platforms.{SYSTEM}.filechooser"]

analysis = Analysis(
    ["start.py"],
    pathex=[str(ROOT)],
    hookspath=[os.path.join(SPECPATH, "hooks")],
    binaries=binaries,
    # The metadata has the version, and the licence of every package.
    datas=[*contents.data(), *copy_metadata("dice-companion", recursive=True)],
    hiddenimports=[*contents.modules(), "onnxruntime", *FILE_DIALOG],
    excludes=["docutils", "readline", "setuptools", "tkinter"],
)
analysis.binaries = [item for item in analysis.binaries if not SYSTEM_LIBRARIES.fullmatch(item[0])]
# pip notes the builder's own folder in these.
analysis.datas = [item for item in analysis.datas if not item[0].endswith(("direct_url.json", "RECORD"))]
code = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON  # there only the window has one
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


if sys.platform == "win32":  # a program has either a console or none, so there are two
    programs = [program(NAME, console=False), program("dice-companion", console=True)]
else:
    programs = [program("dice-companion", console=sys.platform == "linux")]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        bundle_identifier="org.dicecompanion.dicecompanion",
        version=metadata.version("dice-companion"),
        info_plist={
            # macOS ends an app that opens a camera without this.
            "NSCameraUsageDescription": "The camera reads the dice on the table.",
            "NSLocalNetworkUsageDescription": "Phones at the table follow the game.",
            "NSHighResolutionCapable": True,
        },
    )
