"""What a released version stored must open whole. The fixtures are never rewritten."""

import copy
import json
import shutil
import sqlite3
import time
from contextlib import closing

import numpy as np
import pytest

from calibration.camera_setup import Cameras, CameraSetup
from calibration.profiles import Profiles
from calibration.teaching import teach
from companion.core import record
from companion.free_roll.named import named_rolls
from companion.history import played as history
from companion.intrusion.library import Library
from companion.storage.digest import digest
from companion.storage.journal import Journal, backups
from companion.storage.table import Table
from tests.conftest import FIXTURES, IN_SECURITY, INTRUSION
from ui.control.access.terms import Terms
from ui.control.online.table import OnlineTable
from ui.control.play.handouts import Handout, Handouts
from ui.phone.devices import Devices
from ui.stored.backups import restore
from ui.stored.settings import JOURNAL, Settings
from ui.stored.table_state import TableState
from ui.view.play.presenter import all_presenters
from vision import images


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "data")


def test_journal_format_1(folder):
    journal = Journal(folder / JOURNAL)
    run, game = (Table.resume(journal, listed.id) for listed in journal.games())
    assert run.position == record.parse(INTRUSION).position
    game.redo()
    assert game.position == record.parse(IN_SECURITY).position
    assert [system.name for system in Library(journal).systems()] == ["Door Lock"]
    assert Library(journal).characters()[0].traits == (("Cunning", 4), ("Gear", 2))


def test_a_format_1_journal_gets_the_newest_format_when_it_is_written_to(folder):
    def version():
        with closing(sqlite3.connect(folder / JOURNAL)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    journal = Journal(folder / JOURNAL)
    game = Table.resume(journal, journal.games()[1].id)
    assert version() == 1
    game.revise(len(game.steps) - 1, [])
    assert version() == 4
    again = Table.resume(Journal(folder / JOURNAL), game.id)
    assert (again.steps, again.undone) == (game.steps, [])


@pytest.mark.parametrize(
    ("name", "games"), [("format-1", 2), ("format-2", 1), ("format-3", 2), ("format-4", 1)]
)
def test_a_backup_of_each_format_is_restored(name, games):
    with backups.opened(FIXTURES.parent / name / JOURNAL) as (backup, damage):
        assert (len(Journal(None).add(backup)), damage) == (games, None)


def test_journal_and_record_format_2(tmp_path):
    folder = shutil.copytree(FIXTURES.parent / "format-2", tmp_path / "data")
    journal, text = Journal(folder / JOURNAL), (folder / "in-security.txt").read_text()
    game = Table.resume(journal, journal.games()[0].id)
    assert game.position == record.parse(text).position
    assert (game.record(), game.position.pool) == (text, (2, 5))
    game.revise(4, [])
    assert "Format: 1" in game.record()


def test_a_journal_and_a_record_of_format_2_with_every_correction(tmp_path):
    folder = FIXTURES.with_name("format-2")
    journal = Journal(shutil.copyfile(folder / "digested.sqlite3", tmp_path / JOURNAL))
    game, run = (Table.resume(journal, listed.id) for listed in journal.games())
    read = record.parse(text := (folder / "corrected.txt").read_text())
    assert game.record() == record.write(read.start, read.events) == text
    assert run.record() == (folder / "intrusion.txt").read_text()
    for table in (game, run):
        for part in ("summary", "tally"):
            stored = journal.digests(part, id=table.id)[0][-1]
            assert stored in (
                None,
                getattr(digest(table.steps, table.position, table.version), part),
            ), "raise digests.EDITION"
    found = history.played(journal)[0]
    assert [(one.name, one.secrets) for one in found.results][::2] == [("Ada", 10), ("Dee", 2)]
    assert (sum(found.dice[6]), journal.damage()) == (1, {})


def test_backup_format_2(tmp_path):
    settings, cameras, profiles = Settings(tmp_path), Cameras(tmp_path), Profiles(tmp_path)
    backup, journal = FIXTURES.with_name("format-2") / "backup.sqlite3", Journal(None)
    restored = restore(backup, journal, settings, cameras, profiles, TableState(tmp_path))
    assert (len(restored.games), len(restored.others), restored.damage) == (2, 3, None)
    assert (settings.now.profile, profiles.names()) == ("Bone", ["Bone"])
    assert [system.name for system in Library(journal).systems()] == ["Vault"]


def test_settings_format_1(folder):
    settings, cameras = Settings(folder).now, Cameras(folder)
    assert (settings.d10_owned, settings.large_text, settings.profile) == (5, True, "Bone")
    assert cameras.setup_of(cameras.source) == CameraSetup((0.1, 0.2, 0.8, 0.9), 1, True)


def test_profile_format_1(folder, reader):
    examples = Profiles(folder).open("Bone")
    assert [(example.kind, example.value) for example in examples] == [("d6", 4)]
    patch = images.load(examples[0].jpeg).pixels
    reader = copy.copy(reader)
    reader.teacher = teach(reader, examples)
    assert reader.read(np.pad(patch, ((90, 90), (90, 90), (0, 0)), "edge"), "d6").values == [4]


def test_handouts_format_2():
    handouts = Handouts(FIXTURES.with_name("handouts-2"), None, None)
    ((handout,), (planned,)) = handouts.now.values(), handouts.line_up
    start = all_presenters()[planned.game].start(planned.answers, None)
    assert (handout.code, handout.notes, planned.notes) == ("fixture-code", "a mole", "two moles")
    assert (start.system.name, start.system.reward, start.pool) == ("Vault", "Gold", 12)


def test_handouts_format_1():
    (handout,) = Handouts(FIXTURES.with_name("handouts-1"), None, None).now.values()
    assert handout == Handout("fixture-code", Terms(False, True, True, most_rolls=3, owned=5))


def test_phones_format_1():
    devices = Devices(FIXTURES.with_name("phones-1"))
    assert (devices.now.code, devices.now.port, devices.seats()) == (
        "not-a-secret",
        8737,
        {"one": "Ada"},
    )


def test_intrusion_format_2():
    folder, library = FIXTURES.with_name("format-2"), Library(journal := Journal(None))
    read = record.parse(text := (folder / "intrusion.txt").read_text("utf-8"))
    assert record.write(read.start, read.events) == text
    assert (read.position.tiers, read.position.walls[0].filled) == ((1, 0), 0)
    for kind, name, body in json.loads((folder / "shelf.json").read_text("utf-8")):
        journal.shelve(kind, name, body)
    (saved,), (draft,) = library.prepared(), library.drafts().values()
    assert (saved.system, saved.notes, saved.campaign) == (read.start.system, "A mole.", "Neon")
    assert draft == (saved, "Vault")


def test_phones_format_1_has_no_host_and_format_2_has(tmp_path):
    assert Devices(FIXTURES.with_name("phones-1")).now.hosts == []
    now = Devices(FIXTURES.with_name("phones-2")).now
    assert (now.host_code, now.hosts, now.roles["gm"].kind) == ("not-the-gms", ["gm"], "host")


def test_journal_format_3_and_table_format_1(tmp_path):
    folder = shutil.copytree(FIXTURES.with_name("format-3"), tmp_path / "data")
    journal, state = Journal(folder / JOURNAL), TableState(folder)
    run, game = (Table.resume(journal, listed.id) for listed in journal.games())
    assert game.record() == (folder / "in-security.txt").read_text("utf-8")
    assert (game.steps[0].event.by, history.played(journal)[1].people) == ("Ada", ["Ada", "Bea"])
    assert (state.current, state.place_of(run.id), state.loan("app").pin) == (
        run.id,
        "table",
        "2468",
    )
    assert state.unfinished(run).moves == {"app": "place 1:5,5"}


@pytest.mark.parametrize("name", ["format-2", "format-3"])
def test_free_roll_before_its_dice_were_mixed(name, tmp_path):
    journal = Journal(
        shutil.copyfile(FIXTURES.with_name(name) / "free-roll.sqlite3", tmp_path / JOURNAL)
    )
    tens, sixes = (Table.resume(journal, listed.id) for listed in journal.games())
    text = (FIXTURES.with_name("format-2") / "free-roll.txt").read_text()
    assert (tens.record(), tens.position) == (text, record.parse(text).position)
    assert [step.event.source for step in tens.steps] == ["camera", "virtual", "corrected"]
    assert (
        record.summary(sixes.position).items() >= {"kind": "d6", "dice": [2, 6], "total": 8}.items()
    )
    dice = history.Statistics(history.played(journal)).dice
    assert {sides: sum(one.counts) for sides, one in dice.items()} == {6: 2, 10: 7}
    tens.redo()
    assert tens.position.latest.dice == (5,)


def test_journal_format_4_record_format_3_and_online_format_1(tmp_path):
    folder = shutil.copytree(FIXTURES.with_name("format-4"), tmp_path / "data")
    journal, text = Journal(folder / JOURNAL), (folder / "free-roll.txt").read_text("utf-8")
    game = Table.resume(journal, journal.games()[0].id)
    assert (game.record(), game.position) == (text, record.parse(text).position)
    assert [step.event.count.result for step in game.steps] == [22, 100, 12, 3, None]
    saved = [(roll.name, str(roll.formula), roll.owner) for roll in named_rolls(journal)]
    assert saved == [("Bite", "8d10cs>=6", ""), ("Stealth", "2d20kh1+5", "Ada")]
    online = OnlineTable(folder, None, None, None, None)
    assert (online.sending, online.overlay_code, online.shares("a-run")) == (
        True,
        "not-a-secret",
        True,
    )


def test_a_rename_of_format_2_holds_for_the_games_begun_before_it():
    journal = Journal(None)
    before = Table.begin(journal, record.parse(IN_SECURITY).start).id
    journal.shelve(
        "rename", "000000 Chloe > Cleo", json.dumps([journal.begun(before), "Chloe", "Cleo"])
    )
    time.sleep(0.02)  # longer than a tick of Windows' clock
    Table.begin(journal, record.parse(IN_SECURITY).start)
    assert [game.people[-1] for game in history.played(journal)] == ["Chloe", "Cleo"]
