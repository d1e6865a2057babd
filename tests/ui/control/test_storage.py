import sqlite3
from contextlib import closing

import pytest

from calibration.camera_setup import CameraSetup
from calibration.profiles import Example
from companion.core.errors import GameError
from companion.history import played as history
from companion.storage.journal import Journal, backups, database
from companion.storage.table import Table
from tests.companion.test_damage import INDEX_LEAF
from tests.conftest import FIXTURES, IN_SECURITY, INTRUSION
from tests.ui.control.harness import Host
from tests.ui.control.histories import ask
from ui.commands.play import Play
from ui.commands.settings import ShowSettings
from ui.commands.storage import BackUp
from ui.control.access.roles import TABLE
from ui.stored.settings import JOURNAL


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)


def stored(folder, id):
    with closing(Journal(folder / JOURNAL)) as journal:
        return Table.resume(journal, id).steps


def zero_the_log(path):
    data = bytearray(path.read_bytes())
    for start in range(0, len(data), 4096):
        if data[start] == INDEX_LEAF and b"roll " in data[start : start + 4096]:
            data[start : start + 4096] = bytes(4096)
    path.write_bytes(data)


def test_games_begun_on_a_locked_journal_are_saved_once_it_is_free(open_host, tmp_path, impatient):
    open_host().controller.stop()
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as other:
        other.execute("BEGIN EXCLUSIVE")
        host = open_host()
        game = host.begin(IN_SECURITY)
        screen = host.screen()
        host.wait(30)
        assert "not being saved" in screen.notice
    host.wait_for_retry()
    game.apply(Play("hack"))
    assert (host.controller.storage.trouble, host.notices) == ((), ["Games are being saved again."])
    assert stored(tmp_path, game.table.id) == game.table.steps


def test_a_move_made_under_a_lock_is_saved_even_if_its_game_is_closed(host, tmp_path, impatient):
    game = host.begin(IN_SECURITY)
    host.idle()
    host.controller.journal.writable()  # takes up the shorter patience
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as other:
        other.execute("BEGIN EXCLUSIVE")
        game.apply(Play("hack"))
        host.controller.close(game)
        host.wait(4)
        assert game.table.unsaved
    host.wait_for_retry()
    assert stored(tmp_path, game.table.id) == game.table.steps


@pytest.mark.parametrize("small", [True, False], ids=["on opening", "in the background"])
def test_damage_is_shown_until_its_gaps_are_filled(open_host, tmp_path, monkeypatch, small):
    host = open_host()
    table = host.begin(INTRUSION).table
    host.idle()
    zero_the_log(tmp_path / JOURNAL)
    if not small:
        monkeypatch.setattr(database, "SMALL", 0)
        monkeypatch.setattr(database, "check_tables", lambda _: None)  # its first rows are sound
    host = open_host()
    host.controller.storage.study(lambda journal: journal.load(table.id), lambda _: None)
    host.idle()
    assert table.id in str(host.controller.storage.trouble)
    screen = (host := open_host()).screen(kind="app")
    host.wait(0.1)
    assert (host.controller.current, screen.shows("may have lost its later moves")) == (None, True)
    screen.tap("Close")
    host.controller.storage.catch_up()
    assert screen.title == "Dice Companion"  # it is told once, and stays in view
    assert not host.screen(role=TABLE).shows("need a look")
    screen.tap("The saved games need a look", "Fill the gaps")
    assert (screen.notice, screen.shows("need a look")) == ("1 game is restored.", False)
    assert (host.controller.storage.trouble, stored(tmp_path, table.id)) == ((), table.steps)
    assert host.controller.open(table.id).table.steps == table.steps


def test_a_backup_moves_everything_to_a_new_machine_and_overwrites_nothing(host, tmp_path):
    old, setup = host.controller, CameraSetup((0.1, 0.2, 0.8, 0.9), 1, True)
    host.begin(IN_SECURITY)
    old.change_settings(large_text=True, d10_owned=5, language="zh_TW")
    old.camera.cameras.choose("rtsp://tray")
    old.camera.cameras.set_up("rtsp://tray", setup)
    old.recognition.profiles.save("Bone", [Example("d6", 4, 1, b"old")])
    (tmp_path / "phones.json").write_text("{}")
    (screen := ask(host, ShowSettings())).send(BackUp())
    (tmp_path / "backup").write_bytes(data := screen.files[0].data)
    with backups.opened(tmp_path / "backup") as (backup, _):
        assert "phones.json" not in backups.files_in(backup)
    phone = ask(elsewhere := Host(tmp_path / "new"), ShowSettings())
    new = elsewhere.controller
    new.change_settings(d10_owned=7)
    new.recognition.profiles.save("bone", [Example("d6", 2, 1, b"new")])
    with pytest.raises(GameError, match="not a backup"):
        phone.pick_file("Restore a backup", b"Dear diary")
    phone.pick_file("Restore a backup", data)
    said = [str(text.say) for text in phone.view.blocks]
    assert said == ["1 game is restored.", "Also restored: taught dice, settings, cameras."]
    assert (new.settings.now.large_text, new.settings.now.d10_owned) == (True, 7)
    assert new.language.gettext("Undo") != "Undo"
    assert new.camera.cameras.setup_of(new.camera.cameras.source) == setup
    assert [example.value for example in new.recognition.profiles.open("Bone")] == [4, 2]
    assert new.restore(tmp_path / "backup")[:2] == (set(), ())
    assert len(new.restore(FIXTURES / JOURNAL).games) == 2
    new.stop()


def test_an_open_game_catches_up_with_a_backup_in_which_it_went_further(host, tmp_path):
    game = host.begin(IN_SECURITY)
    host.controller.journal.back_up(tmp_path / "backup")
    with closing(Journal(tmp_path / "backup")) as elsewhere:
        further = Table.resume(elsewhere, game.table.id)
        further.play(further.position.legal()[0])
    screen = host.screen()
    host.controller.restore(tmp_path / "backup")
    assert (screen.position, screen.scene.stamp.version) == (
        further.position,
        further.version,
    )
    assert len(history.played(host.controller.journal)) == 1
