"""Runs that the GM has handed to Hackers' phones."""

import shutil

import pytest

from companion.core.errors import GameError, Illegal
from companion.intrusion.library import Library
from companion.intrusion.prepared import read_prepared
from tests.ui.control.harness import Host, Screen
from tests.ui.control.test_intrusion_setup import library, paste, quick_chances  # noqa: F401
from tests.ui.control.test_nothing_lost import full_disk
from ui.commands.gm import CloseRun, HandOut, SetTerm, ShowRuns
from ui.commands.play import (
    AddDie,
    AskAdvice,
    CorrectEvent,
    Play,
    RollVirtually,
    SetDiceOwned,
    Undo,
)
from ui.control.access.roles import Role
from ui.control.connecting import connect

SYSTEM = """System: {}
Kernel #1 CPU: 1
Kernel #1 Memory: 2
Kernel #1 Devices: Motherboard 2, Power Supply 2
Firewall #1 Encryption: 2
Firewall #1 Authentication: 1
Firewall #2 Encryption: 2
Firewall #2 Authentication: 1
"""


@pytest.fixture
def host(open_host):
    host = open_host()
    host.controller.handouts.address = lambda: "http://table/"
    return host


def hand_out(host, name="Vault", hackers="Acid 3", **terms):
    """Returns the Hacker's screen."""
    gm, handouts = host.screen(), host.controller.handouts
    gm.send(HandOut("intrusion", {"system": SYSTEM.format(name), "hackers": hackers, "owned": "3"}))
    id = [*handouts.now][-1]
    for term, on in terms.items():
        gm.send(SetTerm(id, term, on))
    gm.device.close()
    return Screen(connect(host.controller, "phone", f"hacker {id}", None, id))


def play(screen, *moves):
    for move in moves:
        screen.do(Play(move))


def gms_screen(host, **device):
    screen = host.screen(**device)
    screen.send(ShowRuns())
    return screen


def test_runs_go_on_side_by_side_and_the_gm_sees_each_and_hears_of_its_end(host):
    evening = host.begin("Game: In Security\nPlayers: A, B")
    acid, burn, gm = hand_out(host), hand_out(host, "Depot", "Burn 3"), gms_screen(host)
    play(acid, "roll 5 5 1", "place 1:5,5")
    host.idle()
    assert {"Vault", "Acid (3 dice)", "4 rolls left", "Bypassed", "Last safe roll"} <= set(
        gm.texts()
    )
    assert sum("% to crack it" in line for line in gm.texts()) == 2
    assert (burn.position.rolls, host.controller.current, host.notices) == (0, evening, [])
    play(acid, "roll 6 6 1", "place 2:6,6")
    assert (gm.notice, gm.scene.your_turn) == (
        "Intrusion: Acid against Vault. System cracked.",
        True,
    )
    while not burn.position.last_chance:
        play(burn, "roll 1 2 3", "pass")
    assert {"System cracked", "Last chance"} <= set(gm.texts())
    gm.tap("Open")
    assert "Copy the report" in gm.buttons()
    gm.tap("Back", "Close")
    assert [*host.controller.handouts.now] == [burn.game.table.id]


@pytest.mark.parametrize(
    ("tier", "end"), [("1", "and Acid was traced"), ("2", "but Acid got away")]
)
def test_the_gm_hears_of_a_lock_down_at_once_and_then_of_the_trace(host, tier, end):
    acid, gm = hand_out(host), gms_screen(host)
    while acid.position.awaiting == "roll":
        play(acid, "roll 1 2 3", "pass")
    assert gm.notice.endswith("Lock Down, and the Backtrace is on.")
    assert gm.shows("Roll Speed: Tier 2 escapes")
    acid.tap(tier)
    assert (len(host.notices), end in gm.notice, gm.shows(f"Lock Down, {end}")) == (2, True, True)


def test_a_run_that_the_gm_opens_is_not_shown_to_the_table(host):
    run, watcher, gm = (
        hand_out(host).game,
        host.screen(role=Role("watcher")),
        gms_screen(host, kind="app"),
    )
    gm.tap("Open")
    assert (gm.game, watcher.game, run.sources.cameras) == (run, None, [])
    gm.device.set_role(Role("watcher"))
    assert gm.game is None


def test_a_run_under_way_is_handed_over_and_its_code_stays_whatever_happens(host):
    host.begin(SYSTEM.format("Vault") + "Hackers: Acid 3\nroll 5 5 1")
    gm, watcher = host.screen(), host.screen(role=Role("watcher"))
    assert gms_screen(host).shows("Acid (3 dice), at the table")
    gm.tap("Menu", "Hand this run to a phone")
    ((id, handout),) = host.controller.handouts.now.items()
    acid = Screen(connect(host.controller, "phone", "acid", None, id))
    gm.tap("One roll a combat turn")
    play(acid, "place 1:5,5")
    host.begin("Game: In Security\nPlayers: A, B")
    host.idle()
    assert gm.shows(f"http://table/{handout.code}/")
    assert (acid.device.role.terms.paced, watcher.game.table.id != id) == (True, True)


def test_home_offers_a_game_in_progress_behind_a_finished_run(host):
    host.begin("Game: In Security\nPlayers: Ada, Bo")
    host.begin(SYSTEM.format("Vault") + "Hackers: Acid 3\ndisconnect")
    (gm := host.screen()).tap("Back", "Continue")
    assert gm.shows("Ada")


def test_a_code_that_cannot_be_saved_says_so(host):
    host.begin(SYSTEM.format("Vault") + "Hackers: Acid 3")
    with full_disk():
        (gm := host.screen()).tap("Menu", "Hand this run to a phone")
        assert gm.shows("a restart would end it")


def test_the_line_up_outlives_a_restart_and_a_rename_and_hands_out_the_latest_edit(host, open_host):
    vault = read_prepared(SYSTEM.format("Vault") + "Reward: Gold\nNotes: a mole")[0]
    Library(host.controller.journal).save_system(vault)
    screen = library(host)
    screen.tap("More for Door Lock", "Line up", "Vault")
    screen.type("hackers", "Acid 3")
    screen.tap("Line up", "More for Vault", "Edit")
    screen.type("notes", "two moles")
    screen.type("Name", "Strongroom")
    screen.tap("Raise CPU", "Save")
    host = open_host()
    handouts, gm = host.controller.handouts, gms_screen(host)
    handouts.address = lambda: "http://table/"
    gm.tap("Strongroom", "Make it the next", "Hand out the next")
    ((run, handout),) = zip(handouts.games, handouts.now.values(), strict=True)
    assert (gm.shows(handout.code), run.table.start.system.kernels[0].cpu) == (True, 2)
    Library(host.controller.journal).delete_system("Strongroom")
    gm.tap("Done")
    assert {"two moles", "Gold", "Door Lock"} <= set(gm.texts())
    gm.tap("Door Lock", "Change the Hackers")
    gm.type("hackers", "Burn 4")
    gm.tap("Line up", "Door Lock Burn (4 dice)", "Start it here")
    assert (gm.position.pool, handouts.line_up) == (4, [])


def test_a_run_that_cannot_be_handed_out_stays_in_the_line_up(open_host):
    screen = library(host := open_host())
    screen.tap("More for Door Lock", "Line up")
    with pytest.raises(GameError, match="No phones"):
        gms_screen(host).tap("Hand out the next")
    assert (len(host.controller.handouts.line_up), host.controller.journal.games()) == (1, [])


def test_the_gm_chooses_whether_a_hacker_gets_advice_and_undo(host):
    host.controller.change_settings(advice="always")
    free, strict = hand_out(host), hand_out(host, advice=False, undo=False)
    for screen in (free, strict):
        play(screen, "roll 5 5 1")
    host.idle()
    assert (free.shows("Best:"), "Undo" in free.buttons()) == (True, True)
    assert (strict.shows("Best:"), "Undo" in strict.buttons()) == (False, False)
    for command in (Undo(), AskAdvice(), CorrectEvent(0, "roll 9 9 9")):
        with pytest.raises(Illegal, match="The GM has not allowed"):
            strict.do(command)


def test_a_paced_run_makes_one_roll_a_combat_turn_however_the_roll_comes(host):
    acid = hand_out(host, paced=True)
    camera = host.camera(acid.game).start()
    acid.do(SetDiceOwned(2))
    play(acid, "throw 5 5", "throw 1", "place 1:5,5")
    assert acid.shows("Wait for the next combat turn")
    assert host.controller.settings.now.d10_owned == 0
    camera.throw(6, 6)
    for command in (Play("roll 6 6 1"), AddDie(6), RollVirtually()):
        with pytest.raises(Illegal):
            acid.do(command)
    assert acid.position.dice == ()
    gm = gms_screen(host)
    assert gm.shows("Waiting for the next combat turn")
    gm.tap("Next combat turn", "Next combat turn")  # turns that were not used are not saved up
    play(acid, "roll 1 2 3", "pass")
    assert acid.game.held


def test_codes_and_terms_outlive_a_restart_and_end_with_the_run(host, open_host):
    kept, closed, deleted = (hand_out(host, undo=False).game.table.id for _ in range(3))
    host.screen().send(CloseRun(closed))
    host.controller.set_deleted(deleted, True)
    before = host.controller.handouts.now
    controller = open_host().controller
    assert controller.handouts.now == before == {kept: before[kept]}
    assert not controller.games[kept].terms.undo


def test_a_code_outlives_a_start_at_which_its_game_could_not_be_read(host, open_host, tmp_path):
    host.begin("Game: In Security\nPlayers: A, B")
    id = hand_out(host).game.table.id
    (tmp_path / "elsewhere").mkdir()
    shutil.copy(tmp_path / "handouts.json", tmp_path / "elsewhere")
    other = Host(tmp_path / "elsewhere").controller
    assert (list(other.handouts.now), other.games) == ([id], {})
    other.stop()
    assert open_host().controller.current.table.start.GAME == "in-security"


def test_nothing_is_started_if_it_cannot_be_handed_out(host):
    for _ in range(16):
        hand_out(host)
    with pytest.raises(GameError, match="At most 16 runs"):
        hand_out(host)
    with pytest.raises(Illegal, match="cannot be handed out"):
        host.screen().send(HandOut("in-security", {}))
    assert len(host.controller.journal.games()) == 16


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)])
def test_no_note_or_reward_shows_behind_the_code_that_the_hacker_scans(host, size):
    paste(gm := library(host), SYSTEM.format("Vault") + "Reward: Gold\nNotes: a mole")
    gm.size = size
    gm.tap("Run it", "Hand to a phone")
    assert [gm.shows(text) for text in ("http://table/", "Gold", "mole")] == [True, False, False]
    gm.tap("Done")
    assert (gm.shows("Gold"), gm.shows("a mole")) == (True, True)


def test_a_run_at_the_table_has_its_notes_though_its_system_is_unsaved_or_edited_since(host):
    paste(screen := library(host), SYSTEM.format("Vault") + "Notes: a mole")
    screen.tap("Run it", "Start the run")
    assert (gm := gms_screen(host)).shows("a mole")
    (screen := library(host)).tap("Vault", "Raise CPU")
    screen.type("notes", "two moles")
    screen.tap("Save")
    host.wait(0.1)
    assert gm.shows("two moles")


def test_a_browser_by_itself_starts_its_line_up_and_hands_nothing_out(host):
    host.begin(SYSTEM.format("Vault") + "Hackers: Acid 3")
    library(host).tap("More for Door Lock", "Line up")
    (gm := gms_screen(host, kind="browser")).tap("Door Lock")
    assert not [name for name in gm.buttons() if name.startswith("Hand")]
    gm.tap("Close")
    assert "Hand to a phone" not in gm.buttons()
    gm.tap("Start the next")
    assert gm.position.system.name == "Door Lock"
