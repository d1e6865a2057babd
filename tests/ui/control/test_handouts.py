"""Runs that the GM has handed to Hackers' phones."""

import shutil

import pytest
from ui.control.viewer import Viewer

from companion.core.errors import GameError, Illegal
from tests.ui.control.harness import Host, Screen, parts
from ui.commands.gm import CloseRun, HandOut, HandOver, NextCombatTurn, SetTerm
from ui.commands.play import (
    AddDie,
    AskAdvice,
    CorrectEvent,
    Play,
    RollVirtually,
    SetDiceOwned,
    Undo,
)
from ui.commands.starting import OpenSavedGame
from ui.control.access.roles import HackerRole, Role
from ui.view import blocks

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
    gm, handouts = Viewer(host.controller), host.controller.handouts
    answers = {"system": SYSTEM.format(name), "hackers": hackers, "owned": "3"}
    gm.send(HandOut("intrusion", answers))
    id = [*handouts.now][-1]
    for term, on in terms.items():
        gm.send(SetTerm(id, term, on))
    screen = Screen(Viewer(host.controller, handouts.game(id)))
    screen.viewer.set_role(HackerRole(terms=handouts.now[id].terms))
    return screen


def play(screen, *moves):
    for move in moves:
        screen.do(Play(move))


def overview(host):
    shown = parts(host.controller.handouts.overview())
    return [str(part.say) for part in shown if isinstance(part, blocks.Text)]


def test_runs_go_on_side_by_side_and_the_gm_sees_each_and_hears_of_its_end(host):
    evening = host.begin("Game: In Security\nPlayers: A, B")
    acid, burn = hand_out(host), hand_out(host, "Depot", "Burn 3")
    play(acid, "roll 5 5 1", "place 1:5,5")
    host.idle()
    lines = overview(host)
    assert lines[:3] == ["Acid against Vault", "Round 2: Roll 3 dice", "Firewalls bypassed: 1 of 2"]
    assert sum(line.startswith("Chance: ") and "%" in line for line in lines) == 2
    assert (burn.position.rolls, host.controller.current, host.notices) == (0, evening, [])
    play(acid, "roll 6 6 1", "place 2:6,6")
    assert host.notices == ["A run has ended. Intrusion: Acid against Vault: System cracked"]
    while not burn.position.last_chance:
        play(burn, "roll 1 2 3", "pass")
    assert {"System cracked", "Last chance"} <= set(overview(host))


def test_a_run_that_the_gm_opens_is_not_shown_to_the_table(host):
    run, watcher, gm = hand_out(host).viewer.game, host.screen(), host.screen()
    watcher.viewer.set_role(Role("watcher"))
    gm.viewer.send(OpenSavedGame(run.table.id))
    host.controller.watch(run)
    assert (gm.viewer.game, watcher.viewer.game, run.sources.cameras) == (run, None, [])
    gm.viewer.set_role(Role("watcher"))
    assert gm.viewer.game is None


def test_a_run_under_way_can_be_handed_over_and_then_leaves_the_table(host):
    host.begin(SYSTEM.format("Vault") + "Hackers: Acid 3\nroll 5 5 1")
    gm, watcher = host.screen(), host.screen()
    dialog = gm.viewer.send(HandOver())
    (handout,) = host.controller.handouts.now.values()
    assert blocks.qr_code(f"http://table/{handout.code}/") in dialog.blocks
    assert (watcher.viewer.game, overview(host)[1]) == (None, "Round 1: Place your dice")


def test_the_gm_chooses_whether_a_hacker_gets_advice_and_undo(host):
    host.controller.change_settings(advice="always")
    free, strict = hand_out(host), hand_out(host, advice=False, undo=False)
    for screen in (free, strict):
        play(screen, "roll 5 5 1")
    host.idle()
    assert (free.shows("Best:"), free.viewer.view.can_undo) == (True, True)
    assert (strict.shows("Best:"), strict.viewer.view.can_undo) == (False, False)
    for command in (Undo(), AskAdvice(), CorrectEvent(0, "roll 9 9 9")):
        with pytest.raises(Illegal, match="The GM has not allowed"):
            strict.do(command)


def test_a_paced_run_makes_one_roll_a_combat_turn_however_the_roll_comes(host):
    acid = hand_out(host, paced=True)
    camera = host.camera(acid.viewer.game).start()
    acid.do(SetDiceOwned(2))
    play(acid, "throw 5 5", "throw 1", "place 1:5,5")
    assert acid.shows("Wait for the next combat turn")
    assert host.controller.settings.now.d10_owned == 0
    camera.throw(6, 6)
    for command in (Play("roll 6 6 1"), AddDie(6), RollVirtually()):
        with pytest.raises(Illegal):
            acid.do(command)
    assert acid.position.dice == ()
    for _ in range(2):  # turns that were not used are not saved up
        Viewer(host.controller).send(NextCombatTurn())
    play(acid, "roll 1 2 3", "pass")
    assert acid.viewer.game.held


def test_codes_and_terms_outlive_a_restart_and_end_with_the_run(host, open_host):
    kept, closed, deleted = (hand_out(host, undo=False).viewer.game.table.id for _ in range(3))
    Viewer(host.controller).send(CloseRun(closed))
    host.controller.set_deleted(deleted, True)
    before = host.controller.handouts.now
    controller = open_host().controller
    assert controller.handouts.now == before == {kept: before[kept]}
    assert not controller.games[kept].terms.undo


def test_a_code_outlives_a_start_at_which_its_game_could_not_be_read(host, open_host, tmp_path):
    host.begin("Game: In Security\nPlayers: A, B")
    id = hand_out(host).viewer.game.table.id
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
        Viewer(host.controller).send(HandOut("in-security", {}))
    assert len(host.controller.journal.games()) == 16
