"""Kills a process that is writing events, at random moments, and checks the journal each time."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from companion.game import Roll
from companion.in_security.rules import InSecurity
from companion.journal import Journal
from companion.table import Table


def write_forever(path: Path) -> None:
    """Prints each game and version as it is acknowledged."""
    journal, rng = Journal(path), random.Random()
    while True:
        table = Table.begin(journal, position := InSecurity.start("ABC"))
        while position.awaiting:
            dice = tuple(rng.choices(range(1, 7), k=position.dice_wanted))
            table.play(event := Roll(dice) if dice else rng.choice(position.legal()))
            position = position.apply(event)
            print(table.id, table.version, flush=True)


def events_lost(path: Path, kills: int) -> int:
    rng, lost = random.Random(0), 0
    command = [sys.executable, "-m", "benchmarks.kills", str(path)]
    for _ in range(kills):
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]
        ) as writer:
            assert writer.stdout
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            lines = (first + writer.stdout.read()).decode().split("\n")[:-1]
        journal = Journal(path)
        assert journal.notice is None
        for id, version in dict(line.split() for line in lines).items():
            lost += max(0, int(version) - Table.resume(journal, id).version)
        journal.close()
    return lost


if __name__ == "__main__":
    if sys.argv[1:]:
        write_forever(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        print(f"200 kills: {events_lost(Path(folder, 'journal'), 200)} acknowledged events lost")
