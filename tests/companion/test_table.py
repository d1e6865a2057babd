import random
import sqlite3

import pytest

from companion.core import record
from companion.core.errors import Illegal, Outdated
from companion.core.game import Roll, Source
from companion.in_security.moves import Hack, Lucky
from companion.in_security.rules import InSecurity
from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.companion.play import random_event, random_in_security, random_intrusion

START = InSecurity.start(["Ada", "Bo", "Cy"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "José 骰子" / "journal.sqlite3"


@pytest.mark.parametrize("begin", [random_in_security, random_intrusion])
def test_undo_and_redo_go_any_distance_even_after_reopening(path, begin):
    rng = random.Random(4)
    table = Table.begin(Journal(path), begin(rng))
    positions = [table.position]
    while table.position.awaiting:
        table.play(random_event(rng, table.position))
        positions.append(table.position)
    for expected in positions[-2::-1]:
        table.undo()
        assert table.position == expected
    table = Table.resume(Journal(path), table.id)
    for expected in positions[1:]:
        table.redo()
        assert table.position == expected
    assert record.parse(table.record()).position == positions[-1]
    assert table.journal.games()[0].over


def test_an_event_is_committed_before_it_is_shown(path):
    table, seen = Table.begin(Journal(path), START), []
    table.listeners.append(
        lambda: seen.append(Table.resume(Journal(path), table.id).steps[-1].event)
    )
    table.play(Roll((3,), Source.CAMERA))
    assert [(event.dice, event.source) for event in seen] == [((3,), Source.CAMERA)]


def test_refused_events_change_nothing():
    table = Table.begin(Journal(None), START, [Roll((3,))])
    with pytest.raises(Illegal):
        table.play(Hack(), Lucky())
    with pytest.raises(Illegal, match="nothing to redo"):
        table.redo()
    assert table.version == 1


def test_two_copies_do_not_overwrite_each_other(path):
    first = Table.begin(Journal(path), START)
    second = Table.resume(Journal(path), first.id)
    first.play(Roll((3,)))
    with pytest.raises(Outdated, match="Another copy"):
        second.play(Roll((4,)))
    assert second.position.pool == (3,)


def test_play_goes_on_when_the_disk_is_full_and_is_saved_when_it_is_not(path):
    rng, journal = random.Random(1), Journal(path)
    table = Table.begin(journal, START)
    journal._db.execute("PRAGMA max_page_count = 1")
    while not table.unsaved:
        table.play(random_event(rng, table.position)) if table.position.awaiting else table.undo()
    assert "full" in str(table.unsaved)
    assert record.parse(table.record()).position == table.position
    journal._db.execute("PRAGMA max_page_count = 100000")
    table.undo()
    assert table.unsaved is None
    assert Table.resume(Journal(path), table.id).position == table.position


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    journal = Journal(tmp_path / "file" / "journal.sqlite3")
    assert "not being saved" in str(journal.notice)
    assert Table.begin(journal, START, [Roll((3,))]).position.pool == (3,)


def test_a_damaged_journal_is_set_aside(path):
    path.parent.mkdir()
    path.write_bytes(b"ruined" * 999)
    assert [damage.saved for damage in Journal(path).damage().values()] == [0]
    assert [file.read_bytes() for file in path.parent.glob("damaged-*")] == [b"ruined" * 999]


def test_a_newer_journal_is_refused_untouched(path):
    Journal(path).close()
    sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close()
    before, journal = path.read_bytes(), Journal(path)
    Table.begin(journal, START)
    assert "newer version" in str(journal.notice)
    assert path.read_bytes() == before
