"""The real app: its start and history with 10 and 10,000 games, and with `soak` its memory."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import peak_megabytes, seconds


def fill_journal(folder: Path, games: int) -> None:
    from calibration.camera_setup import Cameras
    from companion.core import record
    from companion.in_security.rules import InSecurity
    from companion.storage.journal import Entry, Journal
    from tests.companion.play import random_event
    from ui.stored.settings import JOURNAL

    Cameras(folder).choose(None)
    journal, rng, entries = Journal(folder / JOURNAL), random.Random(0), []
    position = start = InSecurity.start("ABC")
    while position.awaiting:
        position = position.apply(event := random_event(rng, position))
        entries.append(Entry(str(event)))
    for number in range(games):
        journal.append(str(number), start.GAME, record.write(start), 0, entries, over=True)


def open_once(folder: Path, launched: float) -> None:
    from tests.ui.driver import Driver
    from ui.commands.history import ShowSavedGames

    app = Driver(folder)
    first = time.time() - launched
    print(first, seconds(lambda: (app.send(ShowSavedGames()), app.settle(1))))
    app.close()


def start_up() -> None:
    for games in (10, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            fill_journal(Path(folder), games)
            command = [sys.executable, "-m", "benchmarks.app", folder]
            runs = [subprocess.check_output([*command, str(time.time())]).split() for _ in range(5)]
            first, history = (median(map(float, column)) for column in zip(*runs, strict=True))
            print(f"{games} games: first frames {first:.2f} s, history {history:.2f} s")


def soak() -> None:
    """Measures memory over an hour of looped 1280x720 video, with a throw every 20 s."""
    import cv2

    from companion.intrusion.library import shipped_systems
    from companion.intrusion.prepared import PreparedSystem
    from tests.ui.driver import Driver
    from ui.commands.play import Undo
    from ui.control.cameras.demo import CLIPS, RATE
    from vision.camera import Feed, Frame, frames

    clip = [cv2.resize(f.pixels, (1280, 720)) for f in frames(str(CLIPS / "d10-5-1.mp4"))]

    def looped(_: str) -> Iterator[Frame]:
        for n in range(3600 * RATE):
            yield Frame(clip[min(n % (20 * RATE), len(clip) - 1)].copy(), n / RATE, recorded=True)

    with tempfile.TemporaryDirectory() as folder:
        app, rolls = Driver(Path(folder), "looped"), 0
        camera = app.controller.camera
        camera.connect = lambda source: Feed(source, looped, paced=False)
        app.begin("Hackers: Acid 5\n" + PreparedSystem(shipped_systems()[0]).stat_block())
        for minute in range(10, 61, 10):
            while not (camera.settled and camera.settled.time > minute * 60 - 20):
                app.settle(1)
                time.sleep(0.1)
                if app.position.dice:
                    rolls += 1
                    app.game.apply(Undo())
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20
            print(f"minute {minute}: {rolls} rolls, {resident:.0f} MB", flush=True)
        app.close()
    print(
        f"peak {peak_megabytes():.0f} MB, with a looped clip of {len(clip) * clip[0].nbytes / 2**20:.0f}"
    )


if __name__ == "__main__":
    if sys.argv[2:]:
        open_once(Path(sys.argv[1]), float(sys.argv[2]))
    else:
        soak() if sys.argv[1:] == ["soak"] else start_up()
