import sqlite3
from contextlib import closing

import pytest

from calibration.camera_setup import CameraSetup
from companion.core import record
from companion.core.errors import Illegal, Malformed
from tests.conftest import IN_SECURITY, STAT_BLOCK
from tests.ui.control.histories import hand_out, won_by
from ui.commands import Back
from ui.commands.history import ImportRecord
from ui.commands.play import Play
from ui.control.access.roles import HOST, TABLE, Role
from ui.stored.settings import JOURNAL

PLACES = {"Learn", "GM", "History", "Phones", "Device", "Settings"}
PLAYER, WATCHER = Role("player", "Ada"), Role("watcher")


def home(host, **device):
    screen = host.screen(**device)
    screen.send(Back())
    return screen


@pytest.mark.parametrize(
    ("role", "kind", "lacking"),
    [
        (HOST, "app", {"Device"}),
        (HOST, "browser", {"Device", "Phones"}),
        (HOST, "phone", set()),
        (TABLE, "phone", {"GM", "Phones"}),
        (PLAYER, "phone", {"GM", "Phones", "History"}),
        (WATCHER, "phone", {"GM", "Phones", "History"}),
    ],
)
def test_home_offers_what_the_role_and_the_device_can_do(host, role, kind, lacking):
    screen = host.screen(role=role, kind=kind)
    assert PLACES - {*screen.buttons()} == lacking
    assert screen.shows("No game is being played") != role.runs_table
    assert any("amera" in name for name in screen.buttons()) == role.runs_table
    screen.tap("In Security")
    assert len(screen.device.screens) == 2


@pytest.mark.parametrize("size", [(360, 640), (390, 664), (800, 480), (1280, 800)])
def test_home_never_scrolls(host, size):
    host.begin(IN_SECURITY)
    screen = home(host)
    screen.size = size
    assert not any(node.extent for node in screen.nodes())


def test_the_game_in_progress_stays_fresh_and_anyone_goes_back_to_it(host):
    game = host.begin("Game: In Security\nPlayers: Ada, Bo\nSecrets: 5 2\nPool: 3")
    screen = home(host, role=WATCHER)
    assert screen.shows("Ada\xa05")
    game.apply(Play("documents 3"))
    assert screen.shows("Ada\xa06")
    screen.tap("Continue")
    assert screen.game is game


def test_a_game_in_progress_is_offered_behind_a_finished_a_damaged_and_a_hackers_one(
    host, tmp_path
):
    wanted, damaged = (host.begin(IN_SECURITY).table.id for _ in range(2))
    hand_out(host)
    host.begin(won_by("Ada", "Bo"))
    host.idle()
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as db, db:
        db.execute("UPDATE games SET start = 'x' WHERE id = ?", (damaged,))
    screen = home(host)
    screen.tap("Continue")
    assert screen.game.table.id == wanted


def test_the_chip_says_whether_the_camera_is_set_up(host):
    assert "Set up the camera" in host.screen(kind="app").buttons()
    host.controller.camera.set_up(CameraSetup())
    assert "Camera ready" in host.screen(kind="app").buttons()


def test_a_dropped_record_is_imported_and_a_bare_stat_block_opens_its_set_up(host):
    screen = host.screen()
    assert (screen.scene.dropped, host.screen(role=PLAYER).scene.dropped) == (ImportRecord(), None)
    with pytest.raises(Malformed, match="not text"):
        screen.send(ImportRecord(data=bytes(range(256))))
    with pytest.raises(Illegal):
        host.screen(role=PLAYER).send(ImportRecord(data=IN_SECURITY.encode()))
    screen.send(ImportRecord(data=f"System: Zanzibar\n{STAT_BLOCK}".encode()))
    assert ("Zanzibar" in repr(screen.scene), host.controller.journal.games()) == (True, [])
    screen.send(ImportRecord(data=IN_SECURITY.encode("utf-16")))
    assert screen.position == record.parse(IN_SECURITY).position


def test_unreadable_settings_are_told_to_the_host_and_stay_in_view(open_host, tmp_path):
    (tmp_path / "settings.json").write_text("{")
    host = open_host()
    app, table = host.screen(kind="app"), host.screen(role=TABLE)
    host.wait(30)
    assert ("could not be read" in app.notice, table.shows("could not be read")) == (True, False)
    app.tap("A file could not be read")
    assert app.shows("the defaults are in use")


def test_a_dropped_stat_block_with_hackers_keeps_its_notes_and_leaves_the_table_alone(host):
    evening, gm = host.begin(IN_SECURITY), home(host)
    gm.send(ImportRecord(data=f"Hackers: Acid 12\n{STAT_BLOCK}Notes: a mole".encode()))
    assert (gm.field("notes").value, host.controller.current) == ("a mole", evening)
    gm.tap("Run it", "Start the run")
    assert gm.position.pool == 12
