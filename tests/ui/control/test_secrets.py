"""Only the GM sees the GM's things."""

import json
import os
import stat

import pytest
from ui.control.viewer import Viewer

from calibration.camera_setup import Cameras, CameraSetup
from companion.core.errors import Illegal
from companion.core.messages import ENGLISH
from companion.intrusion.prepared import read_prepared
from tests.ui.control.harness import Host, Screen
from tests.ui.control.test_handouts import SYSTEM, hand_out, play
from tests.ui.control.test_intrusion_setup import shown, tap
from ui.commands.gm import CloseRun, LendDevice, TakeDeviceBack
from ui.commands.history import ShareGame, ShowSavedGames, ShowStatistics
from ui.commands.play import (
    ConfirmMove,
    Correct,
    CorrectEvent,
    Play,
    PreviewCorrection,
    Rematch,
    Undo,
)
from ui.commands.starting import OpenSavedGame, StartGame
from ui.control.access.roles import TABLE, Role
from ui.control.setup import Setup
from ui.phone import wire
from ui.stored.backups import back_up

VAULT = SYSTEM.format("Vault") + "Reward: Gold\n"
RUN = f"Hackers: Acid 3\n{VAULT}"
EVENING = "Game: In Security\nPlayers: Ada, Bo"


@pytest.fixture
def host(open_host):
    host = open_host()
    host.controller.handouts.address = lambda: "http://table/"
    return host


def as_role(host, role):
    screen = host.screen()
    screen.viewer.set_role(role)
    return screen


def words(*parts):
    return json.dumps(wire.plain(parts, ENGLISH))


@pytest.fixture(params=["Hacker", "table", "seat"])
def hacker(host, request):
    """A screen that plays a run with a reward, and is not the GM's."""
    if request.param == "Hacker":
        return hand_out(host, "Vault\nReward: Gold")
    host.begin(RUN)
    return as_role(host, TABLE if request.param == "table" else Role("player", "Acid"))


def test_no_correction_gives_the_reward_away(hacker):
    hacker.do(Correct("set firewall 1:5,5"))
    for command in (
        Correct("set firewall 2:5,5"),
        Play("set firewall 2:5,5"),
        ConfirmMove("set firewall 2:5,5"),
    ):
        with pytest.raises(Illegal, match=r"reward away|ends the game"):
            hacker.do(command)
    play(hacker, "roll 6 6 1", "pass")
    with pytest.raises(Illegal, match="reward away"):
        hacker.do(CorrectEvent(2, "place 2:6,6"))
    hacker.do(PreviewCorrection(2, "place 2:6,6"))
    assert "Gold" not in words(hacker.viewer.view, hacker.dialog, hacker.viewer.record())


def test_once_the_reward_is_read_only_the_gm_can_take_the_run_back(host, hacker):
    play(hacker, "roll 5 5 1", "place 1:5,5", "roll 6 6 1", "place 2:6,6")
    assert (hacker.shows("Gold"), hacker.viewer.view.can_undo) == (True, False)
    for command in (Undo(), CorrectEvent(0, "roll 1 1 1")):
        with pytest.raises(Illegal, match="reward has been read"):
            hacker.do(command)
    Viewer(host.controller, hacker.viewer.game).send(Undo())
    assert hacker.position.awaiting == "move"


@pytest.mark.parametrize("gm", [True, False])
def test_a_rematch_with_changes_keeps_the_reward_and_never_shows_it(host, gm):
    failed = host.begin(f"{RUN}disconnect").table
    setup, screen = (
        Setup(host.controller, "intrusion", gm),
        host.screen() if gm else as_role(host, TABLE),
    )
    setup.answer({"like": failed.id, "secrets": "yes"})
    setup.answer({"hackers": "Burn 4"})
    assert "Gold" not in words(setup.view())
    screen.do(StartGame("intrusion", setup.answers))
    assert (screen.position.system, screen.position.pool) == (failed.start.system, 4)


def test_the_tables_form_has_no_library_and_still_starts_a_pasted_system(host):
    host.controller.library.save_system(read_prepared(SYSTEM.format("Zanzibar"))[0])
    setup = Setup(host.controller, "intrusion", gm=False)
    setup.answer({"do": "choose", "shelf": "own", "choice": "Zanzibar"})
    setup.answer({"do": "delete", "opened": "Zanzibar", "deleting": "Zanzibar"})
    setup.answer({"do": "save", "system": VAULT, "opened": "", "deleting": "", "choice": ""})
    assert ("Zanzibar" in words(setup.view()), "Save this" in shown(setup)) == (False, False)
    assert [system.name for system in host.controller.library.systems()] == ["Zanzibar"]
    (table := as_role(host, TABLE)).viewer.send(StartGame("intrusion", setup.answers))
    assert table.position.system.name == "Vault"


def test_name_reward_and_notes_are_fields_and_the_gm_sees_what_the_hacker_will(host):
    setup = Setup(host.controller, "intrusion")
    setup.answer({"system": f"Here you go!\n{VAULT}It is forged."})
    fields = [setup.answers[name] for name in ("title", "reward", "notes")]
    assert fields == ["Vault", "Gold", "Here you go!\n\nIt is forged."]
    setup.answer({"title": "Crypt", "reward": "Gold (note: real)\nA key"})
    seen = shown(setup).partition("The Hacker will see")[2]
    assert ("Crypt" in seen, "A key" in seen, "forged" in seen) == (True, True, False)
    tap(setup, "Save this System")
    assert host.controller.library.systems()[0].reward == "Gold (note: real)\nA key"
    setup.answer({"system": SYSTEM.format("Depot")})
    assert [setup.answers[name] for name in ("title", "reward", "notes")] == ["Depot", "", ""]


def test_a_closed_hand_out_never_comes_to_the_table(host, open_host):
    evening, run = host.begin(EVENING).table.id, hand_out(host).viewer.game.table
    Viewer(host.controller).send(CloseRun(run.id))
    host = open_host()
    gm, table = host.screen(), as_role(host, TABLE)
    gm.do(OpenSavedGame(run.id))
    gm.do(Play("disconnect"))
    gm.do(Rematch())
    assert (host.controller.current.table.id, gm.position.system.name) == (evening, "Vault")
    answers = [table.viewer.send(c) for c in (ShowSavedGames(), ShowStatistics())]
    assert ("Ada" in words(answers), "Vault" in words(answers)) == (True, False)
    for command in (
        OpenSavedGame(run.id),
        ShareGame(run.id),
        StartGame("intrusion", {"system": RUN, "repeats": run.id}),
    ):
        with pytest.raises(Illegal, match="Only the GM"):
            table.do(command)


def test_nor_does_one_from_an_earlier_version_or_a_backup(host, open_host, tmp_path):
    Viewer(host.controller).send(CloseRun(hand_out(host).viewer.game.table.id))
    back_up(host.controller.journal, tmp_path, tmp_path / "backup")
    (tmp_path / "table.json").unlink()
    assert open_host().controller.current is None
    new = Host(tmp_path / "new").controller
    new.restore(tmp_path / "backup")
    new.stop()
    new = Host(tmp_path / "new").controller
    assert new.current is None
    new.stop()


def test_a_device_that_is_handed_over_is_a_hackers_until_the_pin(host, open_host):
    host.begin(RUN)
    tablet = Screen(Viewer(host.controller, follows=True, name="tablet"))
    with pytest.raises(Illegal, match="length of the PIN"):
        tablet.do(LendDevice("12"))
    tablet.do(LendDevice("2468"))
    host.begin(EVENING)
    assert tablet.position.system.name == "Vault"
    tablet = Screen(Viewer(open_host().controller, follows=True, name="tablet"))
    for command in (
        ShowSavedGames(),
        LendDevice("1111"),
        TakeDeviceBack("1"),
    ):
        with pytest.raises(Illegal):
            tablet.do(command)
    assert ("Vault" in tablet.viewer.record(), "Gold" in tablet.viewer.record()) == (True, False)
    tablet.do(TakeDeviceBack("2468"))
    assert tablet.viewer.send(ShowSavedGames())


def test_no_backup_holds_a_streams_password_and_its_area_is_still_restored(host, tmp_path):
    stream, area = "rtsp://me:hunter2@tray/live?token=hunter3", CameraSetup((0.1, 0.2, 0.8, 0.9))
    cameras = host.controller.camera.cameras
    cameras.choose(stream)
    cameras.set_up(stream, area)
    back_up(host.controller.journal, tmp_path, tmp_path / "backup")
    assert b"hunter" not in (tmp_path / "backup").read_bytes()
    new = Host(tmp_path / "new").controller
    new.restore(tmp_path / "backup")
    assert (new.camera.cameras.source, new.camera.cameras.setup_of(stream)) == (None, area)
    new.stop()


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps each user's data folder private itself")
def test_other_users_can_read_nothing_that_is_stored_even_by_an_earlier_version(
    open_host, tmp_path
):
    def readable():
        files = (file for file in tmp_path.rglob("*") if file.is_file() and file.stat().st_size)
        return [file for file in files if stat.S_IMODE(file.stat().st_mode) & 0o077]

    Cameras(tmp_path).choose("rtsp://me:hunter2@tray")
    host = open_host()
    host.begin(f"{RUN}disconnect")
    host.idle()
    assert (readable(), len(list(tmp_path.glob("backups/*")))) == ([], 1)
    host.controller.stop()
    for file in tmp_path.rglob("*.*"):
        file.chmod(0o644)
    open_host()
    assert readable() == []
