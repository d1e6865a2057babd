"""Kills a process that is writing to the journal, at random moments, and checks it each time.

python -m benchmarks.kills [KILLS]
"""

import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from companion.core import record
from companion.core.errors import Illegal
from companion.history import played as history
from companion.in_security.rules import InSecurity
from companion.storage.digest import digest
from companion.storage.journal import Entry, Journal, backups, database
from companion.storage.table import Table
from tests.companion.play import random_event, random_in_security, random_intrusion

FORMAT_1 = Path(__file__).parents[1] / "tests/fixtures/format-1/journal.sqlite3"
PRELOADED = ["companion.history.played", "companion.in_security.game", "companion.intrusion.game"]
PRELOADED += ["companion.free_roll.game", "tests.companion.play"]
Logs = dict[str, list[Entry]]
Say = Callable[[Any], None]


def logs_in(journal: Journal) -> Logs:
    return {game.id: journal.load(game.id)[1] for game in journal.games()}


def _correct(table: Table, rng: random.Random) -> None:
    """Corrects the table or the Log, or takes the last change back."""
    position, at = table.position, rng.randrange(len(table.steps))
    with suppress(Illegal):
        match rng.randrange(4):
            case 0 if isinstance(position, InSecurity):
                name = rng.choice(position.players).name
                lines = (f"set secrets {name} {rng.randrange(9)}", f"set turn {name}", "repair 2 5")
                table.play(record.read_event(position, rng.choice(lines)))
            case 1:
                table.undo()
            case 2:
                table.revise(at, [])
            case _:
                table.correct(at, random_event(rng, table.steps[at].before))


def _play(path: Path, rng: random.Random, say: Say) -> None:
    """Plays on in the latest game, and then in new ones. It says what it starts and has stored."""
    journal = Journal(path)
    table = Table.resume(journal, journal.games(1)[0].id)
    with closing(database.read_only(path)) as db:
        migrating = database.version(db) == 1
    for _ in range(1 if migrating else 6):
        correcting = table.steps and rng.random() < 0.4
        say("the migration" if migrating else "a correction" if correcting else "a move")
        if table.position.awaiting is None:
            table = Table.begin(journal, rng.choice((random_in_security, random_intrusion))(rng))
        elif correcting and not migrating:
            _correct(table, rng)
        else:
            table.play(random_event(rng, table.position))
        assert not table.unsaved
        say({table.id: list(table._log)})


def _restore(path: Path, rng: random.Random, say: Say) -> None:
    journal = Journal(path)
    with backups.opened(path.with_name("backup")) as (backup, _):
        say("a restore")
        journal.add(backup)
    say(logs_in(journal))


def _salvage(path: Path, rng: random.Random, say: Say) -> None:
    say("a salvage")
    say(logs_in(Journal(path)))


def _write(work: Callable[..., None], path: Path, seed: int, pipe: Connection) -> None:
    work(path, random.Random(seed), pipe.send)
    pipe.send(None)
    time.sleep(60)


class Trial:
    """One journal, and all that it has acknowledged."""

    def __init__(self, folder: Path) -> None:
        self.path, self.rng = folder / "journal.sqlite3", random.Random(0)
        self.counts, self._spans = Counter[str](), dict[object, float]()
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
        if forks:
            self._context.set_forkserver_preload(PRELOADED)
        with closing(Journal(shutil.copyfile(FORMAT_1, self.path))) as journal:
            self._old = logs_in(journal)

    def start_over(self) -> None:
        shutil.copyfile(FORMAT_1, self.path)
        self.acknowledged = dict(self._old)

    def kill(self, work: Callable[..., None], kind: str, whole: Logs | None = None) -> None:
        """Kills one writer while it works. `whole` is what it must do all of, or none of."""
        before = dict(self.acknowledged)
        ours, theirs = self._context.Pipe(duplex=False)
        writer = self._context.Process(
            target=_write, args=(work, self.path, self.rng.getrandbits(32), theirs)
        )
        writer.start()
        theirs.close()
        said, span = [ours.recv()], self._spans.get(kind, 0.005)
        time.sleep(self.rng.uniform(0, span))
        writer.kill()
        writer.join()
        with suppress(EOFError, OSError), ours:
            while True:
                said.append(ours.recv())
        assert writer.exitcode != 1, "the writer failed"
        doing = said[-1] if isinstance(said[-1], str) else "nothing"
        # The wait follows the machine's speed, so that about one kill in ten comes too late.
        self._spans[kind] = span * (0.8 if doing == "nothing" else 1.025)
        self.counts[doing] += 1
        self.counts["inside a commit"] += Path(f"{self.path}-journal").exists()
        for logs in (one for one in said if isinstance(one, dict)):
            self.acknowledged |= logs
        found = self._check(salvaged=work is _salvage)
        assert whole is None or found in (before, whole), "it is half done"

    def _check(self, salvaged: bool) -> Logs:
        with closing(Journal(self.path)) as journal:
            assert not journal.notice
            assert [one.has_gaps for one in journal.damage().values()] == [False] * salvaged
            found = logs_in(journal)
            for id, log in self.acknowledged.items():
                self.counts["lost"] += found.get(id, [])[: len(log)] != log or id not in found
            latest = history.played(journal, 1)[0]
            table = Table.resume(journal, latest.listing.id)
            assert (
                journal.digests("tally", 1)[0][-1]
                == digest(table.steps, table.position, table.version).tally
            )
        self.acknowledged = found
        return found

    def round(self) -> None:
        """Makes ten kills: a format 1 journal is migrated, played on, restored to and salvaged."""
        for _ in range(2):
            self.start_over()
            self.kill(_play, "migration")
        with closing(Journal(self.path)) as journal:
            journal.shelve("hacker", "Burn", "[]")  # migrates it, if the kill came first
        self.kill(_play, "play")
        earlier, known = self.path.read_bytes(), dict(self.acknowledged)
        for _ in range(4):
            self.kill(_play, "play")
        backup, later = self.path.with_name("backup"), dict(self.acknowledged)
        backup.unlink(missing_ok=True)
        with closing(Journal(self.path)) as journal:
            journal.back_up(backup)
        for _ in range(2):
            Path(f"{self.path}-journal").unlink(missing_ok=True)
            self.path.write_bytes(earlier)
            self.acknowledged = dict(known)
            self.kill(_restore, "restore", later)
        self.path.write_bytes(bytes(4096) + self.path.read_bytes()[4096:])
        self.kill(_salvage, "salvage", dict(self.acknowledged))
        for leftover in self.path.parent.iterdir():
            leftover.unlink()


def kill(folder: Path, kills: int) -> Counter[str]:
    """Returns how many kills interrupted each thing, and how many games `lost` anything."""
    trial = Trial(folder)
    for _ in range(kills // 10):
        trial.round()
    return trial.counts


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as name:
        counts = kill(Path(name), kills)
    print(f"{kills} kills: {counts.pop('lost')} games lost something that was acknowledged")
    print(f"{counts.pop('inside a commit')} left a rollback journal. They interrupted:")
    print(*(f"  {what}: {count}" for what, count in counts.most_common()), sep="\n")
