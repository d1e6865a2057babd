"""The desktop bundle's size, and its time to the first screen: `python -m benchmarks.bundle`.

Run `python run.py bundle` first. It needs an empty X display that does not reset between clients:
`xvfb-run -a -s "-screen 0 1400x1000x24 -noreset"`.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from PIL import ImageColor, ImageGrab

from ui.view.theme import COLOURS

DIST = Path(__file__).parent.parent / "dist"
FOLDER = DIST / "Dice Companion"


def home_screen_is_shown() -> bool:
    pixels = np.asarray(ImageGrab.grab().convert("RGB"))[::8, ::8]
    return bool((pixels == ImageColor.getrgb(COLOURS["action"])).all(axis=2).sum() > 50)


def launch() -> tuple[float, float]:
    """Returns the seconds to the first screen, by the clock and of the processor's time."""
    with tempfile.TemporaryDirectory() as folder:
        before, began = sum(os.times()[2:4]), time.monotonic()
        with subprocess.Popen([FOLDER / "dice-companion", "--data-dir", folder], cwd=folder) as app:
            while not home_screen_is_shown():
                assert app.poll() is None
                time.sleep(0.05)
            waited = time.monotonic() - began
            app.kill()
    while home_screen_is_shown():
        time.sleep(0.05)
    return waited, sum(os.times()[2:4]) - before


if __name__ == "__main__":
    unpacked = sum(path.lstat().st_size for path in FOLDER.rglob("*"))
    packed = next(DIST.glob("dice-companion-linux-*")).stat().st_size
    print(f"{packed / 1e6:.0f} MB to download, {unpacked / 1e6:.0f} MB unpacked")
    clock, processor = (
        median(column) for column in zip(*(launch() for _ in range(5)), strict=True)
    )
    print(f"first screen: {clock:.1f} s, and {processor:.1f} s of processor time (medians of 5)")
