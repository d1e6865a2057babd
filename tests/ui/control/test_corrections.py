"""Correcting a game from a screen, and what the rest of the table makes of it."""

import shutil

import pytest

from companion.core.errors import Illegal
from companion.history import played as history
from companion.history.review import review
from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.conftest import FIXTURES
from ui.commands.play import ChooseCorrection, Correct
from ui.control.access.roles import Role

START = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nPool: 2 4 6\n"


def events(game):
    return [str(step.event) for step in game.table.steps]


def correct(screen, *labels):
    screen.tap("Menu", "Correct the game", *labels)


def give_name(screen, name):
    screen.type("Name", name, enter=True)


def test_every_correction_is_reached_from_the_menu_and_logged(host):
    game = host.begin(START)
    screen = host.screen(game)
    correct(screen, "Bo", "9")
    correct(screen, "Bo")
    screen.tap_die("keys", 3)
    correct(screen, "Set the pool")
    screen.tap_die("pool", 4)
    screen.tap_die("keys", 1)
    screen.tap("Use these dice")
    correct(screen, "Office Party")
    correct(screen, "Cy", "Steady")
    correct(screen, "Ada")
    give_name(screen, " Ada  L. ")
    correct(screen, "Someone joins", "Bo")
    give_name(screen, "Di")
    correct(screen, "Ada L.", "Ada L. leaves")
    correct(screen, "Bo", "9")  # which changes nothing
    assert events(game) == [
        "set secrets Bo 9",
        "set access Bo 3",
        "repair 1 2 6",
        "set effect party",
        "seat Cy steady",
        "rename Ada, Ada L.",
        "join 3 Di",
        "leave Ada L.",
    ]
    assert "Cy: 5 Secrets, Access Level 1 · Steady computer" in screen.buttons()
    assert screen.shows("Ada L. left the game")
    assert "Format: 2" in game.table.record()


def test_computers_wait_while_a_correction_is_chosen_and_play_a_seat_that_they_are_given(host):
    game = host.begin(START + "Computers: Ada easy, Bo easy, Cy easy")
    screen = host.screen(game)
    correct(screen, "Ada")
    host.wait(10)
    screen.tap("Person")
    host.wait(10)
    assert events(game) == ["seat Ada person"]
    correct(screen, "Ada", "Easy")
    host.wait(10)
    assert len(events(game)) > 3


def test_computers_play_on_when_a_correction_is_given_up(host):
    game = host.begin(START + "Computers: Ada easy")
    (screen := host.screen()).tap("Bo")
    host.wait(10)
    assert events(game) == []
    screen.tap("Close")
    host.wait(10)
    assert screen.position.turn == 1


def test_a_player_may_rename_themselves_out_of_turn_and_a_watcher_may_not(host):
    game = host.begin(START)
    bo, watcher = host.screen(role=Role("player", "Bo")), host.screen(role=Role("watcher"))
    correct(bo, "Bo")
    give_name(bo, "Bob")
    assert events(game) == ["rename Bo, Bob"]
    with pytest.raises(Illegal, match="not a correction"):
        host.screen().do(Correct("hack"))
    with pytest.raises(Illegal):
        watcher.do(Correct("set turn Bo"))
    assert watcher.buttons() == ["Back", "Menu"]


def test_the_camera_follows_on_from_a_correction(host):
    game = host.begin(START.replace("2 4 6", "none"))
    screen, camera = host.screen(game), host.camera(game).start()
    camera.throw(1, 3, 6)
    for move in ("leave Ada", "join 1 Di", "rename Bo, Bob", "set secrets Cy 7"):
        screen.do(Correct(move))
    camera.take(1)
    camera.throw(2, 2, 3, 4, 5)
    assert events(game)[6:] == ["stash different", "hack", "roll 2 2 3 4 5"]
    assert game.table.position.players == (("Di", 1, 1), ("Bob", 6, 1), ("Cy", 6, 1))


def test_the_log_previews_the_scores_and_one_undo_brings_back_what_was_dropped(host):
    game = host.begin(START + "hack\nroll 1 2 3 4 5 6\ndocuments 4\nparty Ada")
    screen, played = host.screen(game), events(game)
    screen.tap("Menu", "Log", "2 Ada rolled")
    screen.tap_die("roll", 4)
    screen.tap_die("keys", 1)
    assert [text for text in screen.texts() if text.startswith("Bo: ")] == [
        "Bo: 5 Secrets, Access Level 1",
        "Bo: 4 Secrets, Access Level 1",
    ]
    screen.tap("Correct it")
    assert events(game) == ["hack", "roll 1 1 2 3 5 6"]
    screen.tap("Close", "Undo")
    assert events(game) == played
    assert screen.shows("undid: the correction in the Log")
    assert "Redo" in screen.buttons()


def test_a_correction_is_removed_from_the_log(host):
    game = host.begin(START + "set secrets Ada 9\ndocuments 4")
    screen = host.screen(game)
    screen.do(ChooseCorrection(0))
    screen.tap("Remove this correction", "Correct it")
    assert (events(game), screen.position.players[0].secrets) == (["documents 4"], 4)


def test_a_corrected_game_is_advised_reviewed_counted_and_played_again(host):
    moves = "documents 4\nrename Ada, Eve\njoin 1 Di\nset secrets Eve 19\nleave Bo\nseat Cy hard\n"
    game = host.begin(START.replace("Pool", "Goal: 20\nPool") + moves + "set turn Eve")
    screen = host.screen()
    screen.tap("Advice")
    host.idle()
    screen.tap("Best:")
    assert screen.shows("assumes a game to 14")
    screen.tap("Close", "Two-Man Job")
    reviewed = review(game.game.adviser(), game.table.steps)
    assert [line.name for line in reviewed.lines] == ["Eve", "Bo", "Cy", "Di"]
    assert [swing.step for swing in reviewed.swings] == [0, 7]
    games = history.played(host.controller.journal)
    wins = {career.name: career.wins for career in history.Statistics(games).players.values()}
    assert wins == {"Di": 0, "Eve": 1, "Cy": 0}
    screen.tap("Rematch")
    again = screen.position
    assert (again.names, again.goal, len(again.computers)) == (["Di", "Eve", "Cy"], 20, 1)


def test_a_saved_game_with_every_kind_of_correction_opens_whole(tmp_path):
    """The fixture's last entry is a correction in the Log, which dropped a move."""
    fixtures = FIXTURES.with_name("format-2")
    journal = Journal(shutil.copy(fixtures / "corrections.sqlite3", tmp_path / "journal.sqlite3"))
    table = Table.resume(journal, journal.games()[0].id)
    assert table.record() == (fixtures / "corrections.txt").read_text("utf-8")
    table.undo()
    assert str(table.steps[-1].event) == "party Eve"
