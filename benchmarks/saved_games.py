"""Times `stats`, `games` and `results` on 10,000 saved games, each as a whole process.

Also times turning a page of History, from the command to the laid-out scene.

python -m benchmarks.saved_games [GAMES]
"""

import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.companion.play import random_event, random_in_security, random_intrusion
from tests.ui.control.harness import Host
from ui.commands.history import ShowSavedGames
from ui.control.access.roles import HOST, TABLE
from ui.stored.settings import JOURNAL

DIFFERENT = 500  # games; the others are copies of these
COMMANDS = ("stats", "stats --json", "games", "games --json", "results")


def fill(folder: Path, games: int) -> None:
    """Saves finished games of two to six players, one in five a run of Intrusion."""
    rng = random.Random(0)
    with closing(Journal(None)) as journal:
        for number in range(min(games, DIFFERENT)):
            position = start = (random_in_security if number % 5 else random_intrusion)(rng)
            events = []
            while position.awaiting:
                events.append(random_event(rng, position))
                position = position.apply(events[-1])
            Table.begin(journal, start, events)
        journal.back_up(folder / JOURNAL)
    with closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        for table in ("games", "entries", "digests"):
            id, *others = (column[1] for column in db.execute(f"PRAGMA table_info({table})"))
            db.execute(f"CREATE TEMP TABLE first AS SELECT * FROM {table}")
            for copy in range(1, games // DIFFERENT):
                rows = f"SELECT {id} || '{copy}', {', '.join(others)} FROM first"
                db.execute(f"INSERT INTO {table} {rows}")
            db.execute("DROP TABLE first")


def processor_seconds(command: str, folder: Path) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, words = used(), [sys.executable, "-m", "ui", *command.split(), "--data-dir", folder]
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    return used() - before


def time_screens(folder: Path) -> None:
    host = Host(folder)
    host.idle()
    pages = [ShowSavedGames(page) for page in range(0, 70, 10)]
    for name, role in (("a page of History", HOST), ("the same for the table", TABLE)):
        screen, runs = host.screen(role=role), []
        for command in pages:
            began = time.process_time()
            screen.device.send(command)
            screen.texts()
            runs.append(time.process_time() - began)
        print(f"{name}: {median(runs) * 1000:.0f} ms")
    host.controller.stop()


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        fill(folder := Path(name), games)
        print(f"{games} games, {(folder / JOURNAL).stat().st_size / 1e6:.0f} MB")
        for command in COMMANDS:
            runs = [processor_seconds(command, folder) for _ in range(5)]
            print(f"{command}: {median(runs):.2f} s")
        time_screens(folder)
        with closing(sqlite3.connect(folder / JOURNAL)) as db:
            db.executescript("DROP TABLE digests; PRAGMA user_version = 1")
        first, second = (processor_seconds("stats", folder) for _ in range(2))
        print(f"stats on a journal of format 1: {first:.0f} s, and then {second:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
