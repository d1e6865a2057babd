import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.kills import kill, logs_in
from companion.core.game import Roll
from companion.history import played as history
from companion.in_security.rules import InSecurity
from companion.storage import automatic
from companion.storage.journal import Journal, JournalError, backups, database
from companion.storage.table import Table
from tests.companion.play import random_event, random_in_security, random_intrusion
from tests.conftest import FIXTURES

PAGE = 4096
INDEX_LEAF = 10  # the first byte of a page of that kind
LONG = "x" * 9000  # lies on overflow pages


@pytest.fixture(scope="module", params=[1, 2], ids=["format 1", "format 2"])
def sixty(request, tmp_path_factory):
    """A journal's file and its logs. Half of the games were imported, in one commit."""
    rng, journal = random.Random(3), Journal(None)
    for number in range(60):
        position = start = (random_in_security if number % 3 else random_intrusion)(rng)
        events = []
        while position.awaiting and len(events) < 14:
            events.append(random_event(rng, position))
            position = position.apply(events[-1])
        table = Table.begin(journal, start, events if number % 2 else [])
        for event in [] if number % 2 else events:
            table.play(event)
    journal.shelve("hacker", "Acid", LONG)
    journal.back_up(path := tmp_path_factory.mktemp("sixty") / "journal.sqlite3")
    if request.param == 1:
        source, path = path, shutil.copy(FIXTURES / "journal.sqlite3", path.with_name("old"))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("ATTACH ? AS source", (str(source),))
            for name in ("games", "entries", "shelf"):
                db.execute(f"DELETE FROM main.{name}")
                db.execute(f"INSERT INTO main.{name} SELECT * FROM source.{name}")
    return path, logs_in(journal)


def spoiled(data, page, filler=bytes(PAGE)):
    return data[: page * PAGE] + filler + data[(page + 1) * PAGE :]


def named(labels):
    return {label.split()[0] for label in labels}


def test_whichever_page_is_zeroed_each_loss_is_named_and_a_backup_fills_it(sixty, tmp_path):
    (original, logs), losses = sixty, 0
    data = original.read_bytes()
    for page in range(len(data) // PAGE):
        path = tmp_path / str(page) / "journal.sqlite3"
        (path.parent / "backups").mkdir(parents=True)
        shutil.copy(original, path.parent / "backups" / "auto-20260101-000000-0.sqlite3")
        path.write_bytes(spoiled(data, page))
        with closing(Journal(path)) as journal:
            (damage,), found = journal.damage().values(), logs_in(journal)
            assert [file.read_bytes() for file in path.parent.glob("damaged-*")] == [
                spoiled(data, page)
            ]
            assert named(damage.lost) == logs.keys() - found.keys()
            short = {id for id in found if found[id] != logs[id]}
            assert short <= named(damage.shortened)
            assert len(damage.shortened) <= len(short) + 4 or page < 6
            assert all(log == logs[id][: len(log)] for id, log in found.items())
            assert damage.saved + len(damage.shortened) + len(damage.lost) == 60
            assert bool(damage.things) != (journal.shelf("hacker") == {"Acid": LONG})
            losses += damage.has_gaps
            automatic.fill_gaps(journal)
            assert (logs_in(journal), journal.shelf("hacker")) == (logs, {"Acid": LONG})
    assert 0 < losses < page


def test_nothing_is_lost_with_the_first_page(sixty, tmp_path):
    (path := tmp_path / "journal").write_bytes(spoiled(sixty[0].read_bytes(), 0))
    journal = Journal(path)
    assert logs_in(journal) == sixty[1]
    assert [damage.has_gaps for damage in journal.damage().values()] == [False]


def test_noise_and_truncation_leave_games_that_play(sixty, tmp_path):
    data, rng = sixty[0].read_bytes(), random.Random(1)
    noisy = [spoiled(data, 9, bytes([kind]) + rng.randbytes(PAGE - 1)) for kind in (2, 10, 13)]
    for at, broken in enumerate([data[: len(data) // 2 + 77], *noisy]):
        (path := tmp_path / str(at)).write_bytes(broken)
        journal = Journal(path)
        assert journal.damage()
        assert all(game.dice for game in history.played(journal))


def test_a_garbled_digest_is_made_again_and_garbled_text_is_salvaged(tmp_path):
    data = (FIXTURES.with_name("format-2") / "digested.sqlite3").read_bytes()
    (path := tmp_path / "journal").write_bytes(data.replace(b'"won", 1.0', b'"won", 9.0'))
    assert path.read_bytes() != data
    with closing(Journal(path)) as journal:
        assert history.played(journal)[0].results[0].share == 1
    path.write_bytes(data.replace(b"join 4 Di", b"join 4 \xffi"))
    assert [len(damage.shortened) for damage in Journal(path).damage().values()] == [1]


def test_what_only_the_backup_knows_of_is_named_with_its_players(tmp_path):
    with closing(Journal(path := tmp_path / "journal")) as journal:
        table = Table.begin(journal, InSecurity.start(["Ada", "Bo"]))
        journal.shelve("hacker", "Acid", "[]")
        automatic.back_up(journal)
    path.write_bytes(bytes(path.stat().st_size))
    (damage,) = Journal(path).damage().values()
    assert damage.lost[0].startswith(f"{table.id} (Ada, Bo, 20")
    assert damage.things == ("Acid",)


def test_a_correction_that_is_cut_in_two_is_dropped_whole(tmp_path):
    with closing(Journal(path := tmp_path / "journal")) as journal:
        table = Table.begin(journal, InSecurity.start("AB"), [Roll((3,))])
        table.correct(0, Roll((4,)))
        table.correct(0, Roll((5,)))
    path.write_bytes(path.read_bytes().replace(b"roll 5", b"roll \0"))
    assert Table.resume(Journal(path), table.id).position.pool == (4,)


def test_a_large_journal_is_salvaged_when_damage_is_met_and_a_backup_is_then_whole(
    sixty, tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "SMALL", 0)
    data = sixty[0].read_bytes()
    last = max(at for at in range(len(data) // PAGE) if data[at * PAGE] == INDEX_LEAF)
    (path := tmp_path / "journal").write_bytes(spoiled(data, last))
    journal = Journal(path)
    assert not journal.damage()
    journal.back_up(tmp_path / "backup")
    assert journal.damage()
    with backups.opened(tmp_path / "backup") as (backup, damage):
        assert (len(Journal(None).add(backup)), damage) == (len(journal.games()), None)


def test_a_damaged_backup_gives_what_it_still_has(sixty, tmp_path):
    (path := tmp_path / "backup").write_bytes(spoiled(sixty[0].read_bytes(), 10))
    with backups.opened(path) as (backup, damage):
        assert len(Journal(None).add(backup)) == 60 - len(damage.lost)


def test_a_game_in_play_writes_itself_again_after_another_copy_has_salvaged(tmp_path):
    path = tmp_path / "journal"
    table = Table.begin(Journal(path), InSecurity.start("AB"), [Roll((3,))])
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))
    if Journal(path).notice:
        pytest.skip("Windows cannot replace a file that is open")
    table.play(table.position.legal()[0])
    assert Table.resume(Journal(path), table.id).steps == table.steps


def test_a_backup_that_fails_its_check_leaves_no_file(tmp_path, monkeypatch):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(database, "check", fail)
    with pytest.raises(JournalError, match="cannot be written: disk I/O"):
        Journal(None).back_up(tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []


def test_one_backup_a_day_is_kept_for_five_days_and_an_emptied_journal_is_noticed(tmp_path):
    path = tmp_path / "journal"
    (tmp_path / "backups").mkdir()
    with closing(Journal(path)) as journal:
        for name in (f"2020010{day}-0{hour}" for day in range(1, 8) for hour in (1, 2)):
            (tmp_path / "backups" / f"auto-{name}.sqlite3").touch()
        earlier = path.stat().st_mtime - 9
        for old in backups.automatic(path):
            os.utime(old, (earlier, earlier))
        table = Table.begin(journal, InSecurity.start("AB"))
        automatic.back_up(journal)
    assert [file.stem[11:] for file in backups.automatic(path)[1:]] == [
        f"0{day}-02" for day in (7, 6, 5, 4)
    ]
    path.write_bytes(b"")
    journal = Journal(path)
    assert [damage.has_gaps for damage in journal.damage().values()] == [True]
    assert automatic.fill_gaps(journal) == {table.id}


def test_a_commit_is_synced_with_its_unlink_and_past_the_drives_cache(tmp_path):
    db = database.connect(tmp_path / "journal")
    settings = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert settings == [3, 1]  # 3 is EXTRA


def test_nothing_acknowledged_is_lost_to_a_kill(tmp_path):
    counts = kill(tmp_path, 10)
    assert (counts["lost"], counts.total() - counts["inside a commit"]) == (0, 10)
