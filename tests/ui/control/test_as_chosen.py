"""What is played is what was chosen."""

import random
import re

import pytest

from companion.core import record
from companion.core.errors import GameError, Illegal, Outdated
from companion.history import played as history
from companion.intrusion.library import Character, Library
from companion.storage.table import Table
from tests.conftest import STAT_BLOCK
from tests.ui.control.harness import Host
from tests.ui.control.histories import ask, settled, won_by
from tests.ui.control.test_corrections import correct, events
from ui.commands.gm import HandOver, ShowRuns
from ui.commands.history import RenamePlayer, ShowPlayers
from ui.commands.play import (
    AddDie,
    ConfirmMove,
    Correct,
    CorrectEvent,
    EnterRoll,
    PlaceDice,
    Play,
    PlayNumber,
    SelectDice,
    Undo,
)
from ui.commands.starting import ShowSetup
from ui.control.access.roles import Role
from ui.view.blocks import actions_in
from ui.view.theme import Room

RUN = """Hackers: Acid 4
Kernel CPU: 3
Kernel Memory: 2
Kernel Devices: Power Supply 2
Firewall #1 Encryption: 2
Firewall #1 Authentication: 1
Firewall #2 Encryption: 4
Firewall #2 Authentication: 1
"""
GAME = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nPool: 2 4 6\n"


def phone(host):
    return host.screen(name="phone")


def lay_out(screen):
    screen.send(SelectDice(5))
    screen.tap("Firewall 1")


def confirm(screen):
    """Returns the tap on Confirm, as a page keeps it while the table cannot be reached."""
    return ConfirmMove(
        str(screen.device.screens[-1].state(Room()).arrangement.move)
    ), screen.view.stamp


def preparing(host, system=""):
    host.controller.handouts.address = lambda: "http://table/"
    screen = host.screen()
    screen.send(ShowSetup("intrusion"))
    screen.tap(*filter(None, [system]))
    return screen


@pytest.mark.parametrize("remembered", [True, False])
def test_a_confirm_that_arrives_after_a_restart_plays_what_was_laid_out(
    open_host, tmp_path, remembered
):
    (host := open_host()).begin(f"{RUN}roll 1 2 5 5")
    lay_out(screen := phone(host))
    tap = confirm(screen)
    if not remembered:
        (tmp_path / "table.json").unlink()
    screen = phone(open_host())
    assert ("Confirm" in screen.buttons()) == remembered
    screen.device.send(*tap)
    assert events(screen.game)[-1] == "place 1:5,5"


def test_a_confirm_from_before_the_last_tap_is_refused_after_a_restart(open_host):
    (host := open_host()).begin(f"{RUN}roll 1 2 5 5")
    early = confirm(screen := phone(host))
    lay_out(screen)
    with pytest.raises(Outdated):
        phone(open_host()).device.send(*early)


def test_a_restart_returns_to_the_game_on_the_table_even_if_only_resumed_or_finished(open_host):
    host = open_host()
    first, _ = host.begin(GAME).table.id, host.begin(RUN)
    host.controller.open(first)
    host = open_host()
    assert host.controller.current.table.id == first
    finished = host.begin(won_by("Ada", "Bo")).table.id
    assert open_host().controller.current.table.id == finished


@pytest.mark.parametrize("seed", range(2))
def test_random_play_has_the_same_record_with_restarts_at_any_point(tmp_path, seed):
    def play(folder, restarts):
        taps, host = random.Random(seed), Host(folder)
        host.begin((RUN, GAME)[seed % 2])
        screen, kinds = phone(host), Play | AddDie | EnterRoll | PlaceDice | ConfirmMove
        for step in range(45):
            if screen.position.awaiting == "move" and screen.position.sides == 10:
                screen.device.send(SelectDice(taps.choice(screen.position.dice)))
            view = screen.view
            offered = [one for one in actions_in([view.body]) if isinstance(one, kinds)]
            action = taps.choice(offered if offered and taps.random() > 0.05 else [Undo()])
            if step in restarts:  # the tap was made on the old view, and arrives afterwards
                host.controller.stop()
                screen = phone(host := Host(folder))
            try:
                screen.device.send(action, view.stamp)
            except Illegal:
                assert isinstance(action, PlaceDice | Undo)
        table, typed = screen.game.table, screen.game.entry.draft
        host.controller.stop()
        return table.record(), table.version, typed and typed.values

    steady = play(tmp_path / "steady", ())
    assert steady[1] >= 2
    assert play(tmp_path / "restarted", random.Random(seed).sample(range(45), 22)) == steady


@pytest.mark.parametrize(
    ("roll", "played", "replayed"),
    [
        ("1 5 5 6", "stash identical", "stash different"),  # the app's choice, at a tie
        ("1 5 5 5", "stash different", "stash different"),  # the player's own, though it was worse
        ("1 2 3 6", "stash identical", "stash identical"),
    ],
)
def test_a_choice_that_the_app_made_is_made_again_after_a_correction(host, roll, played, replayed):
    game = host.begin(GAME.replace("2 4 6", "2") + f"hack\nroll {roll}\n{played}")
    host.screen().do(CorrectEvent(1, "roll 1 4 5 6"))
    assert events(game)[-1] == replayed
    assert Table.resume(host.controller.journal, game.table.id).steps == game.table.steps


def test_the_set_up_starts_the_hackers_and_rules_that_it_shows(host):
    screen = preparing(host, "Paste a stat block")
    screen.type("block", f"Hackers: Acid 7, Burn 5\nRules: last-roll-free\n{STAT_BLOCK}")
    screen.tap("Use it", "Run it")
    assert screen.shows("Acid, Burn (12 dice)")
    screen.type("hackers", "Cereal 6")
    screen.tap("House rule")
    assert screen.shows("Cereal (6 dice)")
    screen.tap("Start the run")
    assert (screen.position.pool, screen.position.options) == (6, frozenset())


def test_a_hand_out_takes_nothing_over_from_the_last_one_or_from_the_gm(host):
    controller = host.controller
    controller.change_settings(d10_owned=5)
    Library(controller.journal).save_character(Character("Acid", (("", 12),)))
    (first := preparing(host, "Door Lock")).tap("Acid")
    assert first.shows("Acid rolls")
    first.tap("Hand to a phone")
    assert not preparing(host, "Door Lock").shows("Acid rolls")
    host.begin(RUN)
    host.screen().send(HandOver())
    assert [run.terms.owned for run in controller.handouts.now.values()] == [0, 0]


def test_a_seat_takes_back_only_its_own_moves(host):
    game = host.begin(f"{GAME}documents 4\nhack")
    ada, bo = (host.screen(role=Role("player", name)) for name in ("Ada", "Bo"))
    for screen, command in [
        (ada, Undo()),
        (bo, Undo(2)),
        (bo, CorrectEvent(0, "password 4")),
    ]:
        with pytest.raises(Illegal, match="only their own moves"):
            screen.do(command)
    bo.do(Undo())
    assert ("Undo" in bo.buttons(), "Undo" in ada.buttons()) == (False, True)
    assert ("Redo" in bo.buttons(), "Redo" in ada.buttons()) == (True, False)
    assert events(game) == ["documents 4"]


def test_a_seat_cannot_set_its_way_to_a_win_and_its_corrections_are_named(host):
    game = host.begin(GAME)
    ada, bo = (host.screen(role=Role("player", name)) for name in ("Ada", "Bo"))
    for screen, command in [
        (bo, Correct("set secrets Bo 13")),
        (bo, Correct("leave Ada")),
        (bo, PlayNumber("set secrets Bo", 13)),
        (ada, Correct("set secrets Ada 14")),
        (ada, Play("set secrets Ada 14")),
    ]:
        with pytest.raises(Illegal):
            screen.do(command)
    correct(bo, "Bo")
    assert "13" not in bo.buttons()
    correct(ada, "Ada", "5")
    again = Table.resume(host.controller.journal, game.table.id)
    assert record.parse(again.record()).events[0].by == "Ada"
    ada.tap("Menu", "Log")
    assert ada.shows("(by Ada)")
    with pytest.raises(GameError):
        bo.do(Undo())


def test_tapping_the_name_whose_turn_it_is_changes_nothing(host):
    game = host.begin(f"{GAME}hack")
    correct(host.screen(), "Ada’s turn")
    assert events(game) == ["hack"]


def test_the_library_and_the_gms_screen_give_one_chance_with_its_margin(host):
    screen = preparing(host, "Corporate Mainframe")
    screen.type("hackers", "Acid 12")
    (listed,) = re.findall(r"about \d+% ±\d+", " ".join(settled(host, screen).texts()))
    screen.tap("Hand to a phone")
    assert re.findall(r"about \d+%(?: ±\d+)?", " ".join(ask(host, ShowRuns()).texts())) == [listed]


def players(host):
    return sorted(name for game in history.played(host.controller.journal) for name in game.people)


def test_a_restore_does_not_bring_back_a_merge_that_was_undone(host, tmp_path):
    for name in ("Bo", "Bobby"):
        host.begin(won_by(name, "Ada"))
    page = ask(host, ShowPlayers())
    page.tap("Bobby", "Bo", "Merge")
    host.controller.journal.back_up(tmp_path / "backup")
    settled(host, page).tap("Undo")
    host.controller.restore(tmp_path / "backup")
    assert players(host) == ["Ada", "Ada", "Bo", "Bobby"]


def test_each_machines_renames_hold_for_its_own_games_alone(host, tmp_path):
    other = Host(tmp_path / "other")
    for machine in (host, other):
        machine.begin(won_by("Sam", "Al"))
    ask(host, ShowPlayers()).send(RenamePlayer("Al", "Alan"))
    ask(other, ShowPlayers()).send(RenamePlayer("Sam", "Samantha"))
    other.controller.journal.back_up(tmp_path / "backup")
    other.controller.stop()
    said = host.controller.restore(tmp_path / "backup").news()
    assert players(host) == ["Al", "Alan", "Sam", "Samantha"]
    assert "In the restored games alone, Sam is now Samantha." in map(str, said)
