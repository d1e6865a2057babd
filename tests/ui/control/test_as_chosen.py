"""What is played is what was chosen."""

import random
import re

import pytest
from ui.control.viewer import Viewer

from companion.core import record
from companion.core.errors import GameError, Illegal, Outdated
from companion.history import played as history
from companion.intrusion.library import Character, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.storage.table import Table
from tests.conftest import STAT_BLOCK
from tests.ui.control.harness import Host, Screen
from tests.ui.control.test_corrections import correct, events
from tests.ui.control.test_every_game import actions
from tests.ui.control.test_group import ask, won_by
from tests.ui.control.test_handouts import SYSTEM, overview
from tests.ui.control.test_intrusion_setup import shown, start
from tests.ui.control.test_secrets import as_role
from ui.commands.gm import HandOut, HandOver
from ui.commands.history import RenamePlayer
from ui.commands.play import (
    Correct,
    CorrectEvent,
    PlaceDice,
    Play,
    PlayNumber,
    RollVirtually,
    ShowCorrections,
    Undo,
)
from ui.control.access.roles import Role
from ui.control.setup import Setup
from ui.view import blocks

RUN = f"Hackers: Acid 4\n{SYSTEM.format('Vault')}"
GAME = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nPool: 2 4 6\n"


def phone(host):
    return Screen(Viewer(host.controller, follows=True, name="phone"))


def lay_out(screen):
    screen.tap_die("groups", 5)
    screen.do(screen.shown(blocks.Panel)[0].action)


def confirm(screen):
    """Returns the tap on Confirm, as a page keeps it while the table cannot be reached."""
    return screen.viewer.view.footer[-1].action, screen.viewer.view.stamp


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
    screen.viewer.send(*tap)
    assert events(screen.viewer.game)[-1] == "place 1:5,5"


def test_a_confirm_from_before_the_last_tap_is_refused_after_a_restart(open_host):
    (host := open_host()).begin(f"{RUN}roll 1 2 5 5")
    early = confirm(screen := phone(host))
    lay_out(screen)
    with pytest.raises(Outdated):
        phone(open_host()).viewer.send(*early)


def test_a_restart_returns_to_the_game_on_the_table_even_if_only_resumed_or_finished(open_host):
    host = open_host()
    first, _ = host.begin(GAME).table.id, host.begin(RUN)
    host.controller.open(first)
    host = open_host()
    assert host.controller.current.table.id == first
    finished = host.begin(won_by("Ada", "Bo")).table.id
    assert open_host().controller.current.table.id == finished


@pytest.mark.parametrize("seed", range(6))
def test_random_play_has_the_same_record_with_restarts_at_any_point(tmp_path, seed):
    def play(folder, restarts):
        taps, host = random.Random(seed), Host(folder)
        host.begin((RUN, GAME)[seed % 2])
        screen, skipped = phone(host), RollVirtually | ShowCorrections
        for step in range(45):
            offered = [a for a in actions(screen) if not isinstance(a, skipped)]
            offered = [a for a in offered if "isconnect" not in repr(a) and "Lend" not in repr(a)]
            action = taps.choice(offered if offered and taps.random() > 0.05 else [Undo()])
            if isinstance(action, blocks.Dialog):
                screen.do(action)
                continue
            stamp, screen.dialog = screen.viewer.view.stamp, None
            if step in restarts:  # the tap was made on the old view, and arrives afterwards
                host.controller.stop()
                screen = phone(host := Host(folder))
            try:
                screen.viewer.send(action, stamp)
            except Illegal:
                assert isinstance(action, PlaceDice | Undo)
        table, typed = screen.viewer.game.table, screen.viewer.game.entry.draft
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


def test_the_form_starts_the_hackers_and_rules_that_it_shows(host):
    setup = Setup(host.controller, "intrusion")
    setup.answer({"system": f"Hackers: Acid 7, Burn 5\nRules: last-roll-free\n{STAT_BLOCK}"})
    assert ("Acid, Burn (12 dice)" in shown(setup), setup.answers["rules"]) == (
        True,
        "last-roll-free",
    )
    setup.answer({"hackers": "", "pool": "6", "rules": ""})
    run = start(host, setup)
    assert ("Hacker (6 dice)" in shown(setup), run.pool, run.options) == (True, 6, frozenset())


def test_a_hand_out_takes_nothing_over_from_the_last_one_or_from_the_gm(host):
    controller = host.controller
    controller.handouts.address = lambda: "http://table/"
    controller.change_settings(d10_owned=5)
    controller.library.save_character(Character("Acid", (("", 12),)))
    first = Setup(controller, "intrusion")
    first.answer({"saved": "Acid"})
    host.screen().viewer.send(HandOut("intrusion", first.view().answers))
    assert Setup(controller, "intrusion").answers["saved"] == ""
    host.begin(RUN)
    host.screen().viewer.send(HandOver())
    assert [run.terms.owned for run in controller.handouts.now.values()] == [0, 0]


def test_a_seat_takes_back_only_its_own_moves(host):
    game = host.begin(f"{GAME}documents 4\nhack")
    ada, bo = (as_role(host, Role("player", name)) for name in ("Ada", "Bo"))
    for screen, command in [
        (ada, Undo()),
        (bo, Undo(2)),
        (bo, CorrectEvent(0, "password 4")),
    ]:
        with pytest.raises(Illegal, match="only their own moves"):
            screen.do(command)
    bo.do(Undo())
    assert (bo.viewer.view.can_undo, ada.viewer.view.can_undo) == (False, True)
    assert (bo.viewer.view.can_redo, ada.viewer.view.can_redo) == (True, False)
    assert events(game) == ["documents 4"]


def test_a_seat_cannot_set_its_way_to_a_win_and_its_corrections_are_named(host):
    game = host.begin(GAME)
    ada, bo = (as_role(host, Role("player", name)) for name in ("Ada", "Bo"))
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
    assert ada.shows("(by Ada)")
    with pytest.raises(GameError):
        bo.do(Undo())


def test_tapping_the_name_whose_turn_it_is_changes_nothing(host):
    game = host.begin(f"{GAME}hack")
    correct(screen := host.screen())
    screen.do(next(b.action for b in screen.shown(blocks.Button) if b.solid))
    assert events(game) == ["hack"]


def test_the_library_and_the_gms_screen_give_one_chance_with_its_margin(host):
    host.controller.handouts.address = lambda: "http://table/"
    setup = Setup(host.controller, "intrusion")
    mainframe = PreparedSystem(shipped_systems()[-1]).stat_block()
    setup.answer({"search": "mainframe", "pool": "12", "system": mainframe})
    host.screen().viewer.send(HandOut("intrusion", setup.view().answers))
    host.idle()
    listed = set(re.findall(r"about \d+% ±\d+", shown(setup)))
    assert [f"Chance: {chance}" in overview(host) for chance in listed] == [True]


def players(host):
    return sorted(name for game in history.played(host.controller.journal) for name in game.people)


def test_a_restore_does_not_bring_back_a_merge_that_was_undone(host, tmp_path):
    for name in ("Bo", "Bobby"):
        host.begin(won_by(name, "Ada"))
    page = ask(host, RenamePlayer("Bobby", "Bo", merge=True))
    host.controller.journal.back_up(tmp_path / "backup")
    page.tap("Undo")
    host.controller.restore(tmp_path / "backup")
    assert players(host) == ["Ada", "Ada", "Bo", "Bobby"]


def test_each_machines_renames_hold_for_its_own_games_alone(host, tmp_path):
    other = Host(tmp_path / "other")
    for machine in (host, other):
        machine.begin(won_by("Sam", "Al"))
    ask(host, RenamePlayer("Al", "Alan"))
    ask(other, RenamePlayer("Sam", "Samantha"))
    other.controller.journal.back_up(tmp_path / "backup")
    other.controller.stop()
    said = host.controller.restore(tmp_path / "backup").news()
    assert players(host) == ["Al", "Alan", "Sam", "Samantha"]
    assert "In the restored games alone, Sam is now Samantha." in map(str, said)
