"""Only the GM sees the GM's things."""

import os
import stat

import pytest

from calibration.camera_setup import Cameras, CameraSetup
from companion.core.errors import GameError, Illegal
from companion.intrusion.library import Character, Library
from companion.intrusion.prepared import read_prepared
from tests.ui.control.harness import Host
from tests.ui.control.test_handouts import SYSTEM, gms_screen, hand_out, play
from tests.ui.control.test_intrusion_setup import library, paste, quick_chances  # noqa: F401
from ui.commands import BY_NAME, Answer, Back, systems
from ui.commands.gm import CloseRun, LendDevice, ShowRuns, TakeDeviceBack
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
from ui.commands.starting import OpenSavedGame, ShowSetup, StartGame
from ui.control.access.roles import HOST, TABLE, Role
from ui.control.screens.play.screen import PlayScreen
from ui.stored.backups import back_up

VAULT = SYSTEM.format("Vault") + "Reward: Gold\n"
RUN = f"Hackers: Acid 3\n{VAULT}"
EVENING = "Game: In Security\nPlayers: Ada, Bo"


@pytest.fixture
def host(open_host):
    host = open_host()
    host.controller.handouts.address = lambda: "http://table/"
    return host


def words(screen):
    """All that a device is shown or could open, and any record that it could export."""
    shown = screen.device.find(PlayScreen)
    return repr((screen.view, shown and shown.game.table.record(secret=False)))


@pytest.fixture(params=["Hacker", "table", "seat"])
def hacker(host, request):
    """A screen that plays a run with a reward, and is not the GM's."""
    if request.param == "Hacker":
        return hand_out(host, "Vault\nReward: Gold")
    host.begin(RUN)
    return host.screen(role=TABLE if request.param == "table" else Role("player", "Acid"))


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
    assert "Gold" not in words(hacker)


def test_once_the_reward_is_read_only_the_gm_can_take_the_run_back(host, hacker):
    play(hacker, "roll 5 5 1", "place 1:5,5", "roll 6 6 1", "place 2:6,6")
    assert (hacker.shows("Gold"), "Undo" in hacker.buttons()) == (True, False)
    for command in (Undo(), CorrectEvent(0, "roll 1 1 1")):
        with pytest.raises(Illegal, match="reward has been read"):
            hacker.do(command)
    host.screen(hacker.game).send(Undo())
    assert hacker.position.awaiting == "move"


@pytest.mark.parametrize("role", [HOST, TABLE])
def test_a_rematch_with_changes_keeps_the_reward_and_never_shows_it(host, role):
    failed, screen = host.begin(f"{RUN}disconnect").table, host.screen(role=role)
    screen.send(ShowSetup("intrusion", failed.id))
    screen.send(Answer("secrets", "yes"))
    screen.type("hackers", "Burn 4")
    assert "Gold" not in words(screen)
    screen.tap("Start the run")
    assert (screen.position.system, screen.position.pool) == (failed.start.system, 4)


def test_the_table_has_no_library_and_still_starts_a_pasted_system(host):
    saved, gm = Library(host.controller.journal), library(host)
    saved.save_system(read_prepared(SYSTEM.format("Zanzibar") + "Campaign: Zanzibar")[0])
    saved.save_character(Character("Zanzibar", (("", 9),)))
    paste(gm, SYSTEM.format("Zanzibar draft"))
    gm.tap("Back")
    table, seen = library(host, role=TABLE), ""
    for command in (
        *(kind("Zanzibar", True) for kind in systems.AboutSystem.__subclasses__()),
        systems.ResumeDraft(*saved.drafts()), systems.DiscardDraft(*saved.drafts()),
        systems.PickHacker("Zanzibar", True), systems.EditHacker("Zanzibar"), ShowRuns(),
    ):  # fmt: skip
        with pytest.raises(GameError):
            table.send(command)
        seen += words(table)
    paste(table, VAULT)
    assert "Save" not in table.buttons()
    seen += words(table)
    table.tap("Run it")
    assert not {"Hand to a phone", "Line up for tonight", "New Hacker"} & {*table.buttons()}
    assert ("Zanzibar" in seen + words(table), table.files, len(saved.drafts())) == (False, [], 1)
    table.tap("Start the run")
    assert (table.position.system.name, len(saved.systems())) == ("Vault", 1)


def test_name_reward_and_notes_are_fields_and_the_gm_sees_what_the_hacker_will(host):
    screen = library(host)
    screen.tap("Paste a stat block")
    screen.type("block", f"Here you go!\n{VAULT}It is forged.")
    seen = (
        " ".join(screen.texts()).partition("The Hacker will see")[2].partition("Private notes")[0]
    )
    assert ("Vault" in seen, "Gold" in seen, "forged" in seen) == (True, True, False)
    screen.tap("Use it")
    fields = [screen.field(name).value for name in ("name", "reward", "notes")]
    assert fields == ["Vault", "Gold", "Here you go!\n\nIt is forged."]
    screen.type("reward", "Gold (note: real)\nA key")
    screen.tap("Save", "Run it", "Start the run")
    assert Library(host.controller.journal).systems() == [screen.position.system]
    assert screen.position.system.reward == "Gold (note: real)\nA key"
    assert "forged" not in words(screen)


def test_a_closed_hand_out_never_comes_to_the_table(host, open_host):
    evening, run = host.begin(EVENING).table.id, hand_out(host).game.table
    host.screen().send(CloseRun(run.id))
    host = open_host()
    gm, table, seen = host.screen(), host.screen(role=TABLE), ""
    for command in (OpenSavedGame(run.id), Play("disconnect"), Rematch()):
        gm.do(command)
    assert (host.controller.current.table.id, gm.position.system.name) == (evening, "Vault")
    for command in (ShowSavedGames(), ShowStatistics()):
        table.send(command)
        assert table.scene
        host.idle()
        seen += words(table)
    assert ("Ada" in seen, "Vault" in seen) == (True, False)
    for command in (
        OpenSavedGame(run.id),
        ShareGame(run.id),
        ShowSetup("intrusion", run.id),
        StartGame("intrusion", {"system": RUN, "repeats": run.id}),
    ):
        with pytest.raises(Illegal, match="Only the GM"):
            table.do(command)


def test_nor_does_one_from_an_earlier_version_or_a_backup(host, open_host, tmp_path):
    host.screen().send(CloseRun(hand_out(host).game.table.id))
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
    tablet = host.screen(name="tablet")
    tablet.tap("Menu", "Hand over this device")
    tablet.type("PIN", "12", enter=True)
    assert tablet.shows("length of the PIN")
    tablet.type("PIN", "2468", enter=True)
    host.begin(EVENING)
    assert tablet.position.system.name == "Vault"
    tablet = open_host().screen(name="tablet")
    for command in (ShowSavedGames(), LendDevice("1111"), TakeDeviceBack("1")):
        with pytest.raises(Illegal):
            tablet.do(command)
    tablet.send(Back())
    tablet.tap("Menu", "Give the device back")
    tablet.type("PIN", "1357", enter=True)
    assert (tablet.shows("That is not the PIN."), tablet.position.system.name) == (True, "Vault")
    tablet.type("PIN", "2468", enter=True)
    tablet.send(ShowRuns())
    assert tablet.title == "GM's screen"


def lent(host, way):
    """Returns the GM's device, once it has been handed over from the set-up or the GM's screen."""
    if way == "set-up":
        paste(screen := library(host), RUN)
        screen.tap("Run it")
    else:
        hand_out(host, "Vault\nReward: Gold")
        screen = gms_screen(host)
        screen.tap("More for Vault")
    screen.tap("Hand over this device")
    screen.type("PIN", "2468", enter=True)
    return screen


@pytest.mark.parametrize("way", ["phone", "set-up", "GM's screen"])
def test_no_tap_leads_a_hacker_to_anything_but_their_own_run(host, way):
    Library(host.controller.journal).save_system(read_prepared(SYSTEM.format("Zanzibar"))[0])
    other = hand_out(host, "Zanzibar").game.table.id
    screen = hand_out(host, "Vault\nReward: Gold") if way == "phone" else lent(host, way)
    hidden, tried = ("Zanzibar", "Gold", other, host.controller.handouts.now[other].code), set()

    def explore():
        assert screen.position.system.name == "Vault"
        shown = words(screen)
        assert not [secret for secret in hidden if secret in shown]
        depth = len(screen.device.screens)
        if way != "phone" and depth > 1:  # beyond its menu, a lent device is the same as a phone
            return
        for tap in [one.control.tap for one in screen.controls()]:
            opens = type(tap).__name__.startswith(("Show", "Open", "Export"))
            if opens and tap not in tried:
                tried.add(tap)
                screen.device.perform(tap)
                host.idle()
                explore()
                screen.device.stack.arrange(screen.device.screens[:depth])

    explore()
    assert len(tried) > (8 if way == "phone" else 2)
    assert not [file for file in screen.files if b"Gold" in file.data]
    for kind in (kind for kind in BY_NAME.values() if kind.rank != "anyone"):
        with pytest.raises(Illegal, match="The GM has not allowed"):
            screen.send(object.__new__(kind))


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


@pytest.mark.parametrize("old_backup", [False, True])
def test_on_a_new_machine_the_gm_looks_at_a_hackers_run_and_the_table_does_not(
    host, tmp_path, old_backup
):
    public = host.begin(RUN.replace("Vault", "Kiosk") + "disconnect").table.id
    private = hand_out(host).game.table.id
    host.screen().send(LendDevice("2468", private))
    back_up(host.controller.journal, tmp_path / ("none" * old_backup), tmp_path / "backup")
    assert b'"2468"' not in (tmp_path / "backup").read_bytes()
    new = Host(tmp_path / "new")
    new.controller.restore(tmp_path / "backup")
    gm, table = new.screen(), new.screen(role=TABLE)
    gm.send(OpenSavedGame(private))
    assert (gm.position.system.name, table.game) == ("Vault", None)
    assert table.device.perform(OpenSavedGame(public)) != old_backup
    new.controller.stop()
