"""The rules on screen, and the guided first games."""

import random

import pytest

from companion.core.game import Source
from ui.commands.play import (
    BeginMove,
    ConfirmMove,
    Play,
    PlayNumber,
    Rematch,
    ResumeComputer,
    RollVirtually,
    ShowRules,
    Undo,
)
from ui.commands.starting import ShowLearning, StartDemo, StartGuidedGame
from ui.control.access.roles import Role
from ui.view import blocks
from ui.view.drawing.checks import faults


def lesson(screen):
    """Returns the title of the lesson, which must be on the screen."""
    title = str(screen.game.lesson.title)
    assert screen.shows(title)
    return title


def guided(host, game):
    screen = host.screen()
    screen.send(StartGuidedGame(game))
    return screen


def test_the_rules_explain_the_pool_with_pictures_before_any_game(host):
    screen = host.screen(role=Role("watcher"))
    screen.send(ShowLearning())
    screen.tap("Rules")
    assert all(map(screen.shows, ("Reach 14", "the reserve", "the next player's pool")))
    assert len(screen.shown(blocks.Grid)) == 4


def test_the_rules_on_the_set_up_screen_have_its_house_rules(host):
    screen = host.screen()
    screen.tap("In Security", "Private Stash counts every die that has a twin", "Rules")
    assert screen.shows("Identical dice: 4")


def test_a_seated_newcomer_learns_on_their_own_phone_and_comes_back_to_their_seat(host):
    live = host.begin("Game: In Security\nPlayers: Ada, Bo\nPool: 3")
    bo, table = host.screen(role=Role("player", "Bo")), host.screen()
    bo.tap("Back", "Learn", "Learn to play", "Hack", "Roll for me")
    heard = bo.device.notices.announcement
    table.send(Play("password 3"))
    assert (lesson(bo), bo.device.notices.announcement) == ("Take one die", heard)
    assert table.game is host.controller.current is live
    bo.tap("Back", "Continue")
    assert (bo.game, bo.scene.your_turn) == (live, True)


def test_a_demo_says_what_it_shows_reads_its_throws_and_is_not_saved(host):
    screen = host.screen()
    screen.send(StartDemo("intrusion"))
    assert screen.shows("Demo: filmed throws")
    host.until(lambda: host.wait(0.1) or screen.position.rolled)
    assert screen.game.table.steps[-1].event.source is Source.DEMO
    assert host.controller.journal.games() == []


@pytest.mark.parametrize(("kind", "demos"), [("app", 2), ("browser", 0)])
def test_the_demos_are_offered_where_video_can_be_played(host, kind, demos):
    screen = host.screen(kind=kind)
    screen.tap("Learn")
    assert sum(name.startswith("Watch the demo") for name in screen.buttons()) == demos


@pytest.mark.parametrize(
    ("headers", "said", "not_said"),
    [
        ("In Security\nPlayers: A, B\nGoal: 20", "Reach 20 Secrets", "14"),
        ("In Security\nPlayers: A, B\nRules: stash-twins", "Identical dice: 4", "largest set"),
        ("In Security\nPlayers: A, B\nRules: party-steals", "gain nothing if", "who loses 1"),
        (
            "Intrusion\nHackers: A 5\nRules: last-roll-free\nKernel CPU: 2\nKernel Memory: 3\n"
            "Firewall #1 Encryption: 3\nFirewall #1 Authentication: 2",
            "even after a last-chance",
            "except between",
        ),
    ],
)
def test_the_rules_on_screen_are_those_in_force(host, headers, said, not_said):
    screen = host.screen(host.begin(f"Game: {headers}"))
    screen.do(ShowRules())
    assert (screen.shows(said), screen.shows(not_said)) == (True, False)


def test_a_guided_game_follows_real_dice_and_waits_while_a_lesson_is_read(host):
    screen = guided(host, "in-security")
    camera = host.camera(screen.game).start()
    assert lesson(screen) == "First to 9 Secrets wins"
    camera.throw(1, 3, 6)
    assert lesson(screen) == "Take one die"
    camera.take(1)
    host.wait(20)
    assert (lesson(screen), screen.position.turn) == ("Your leftovers pass on", 1)
    screen.tap("Let the computer play on")
    assert screen.position.turn == 0
    screen.do(Undo(2))
    assert lesson(screen) == "Take one die"


@pytest.mark.parametrize(
    ("game", "first"),
    [
        ("in-security", ["First to 9 Secrets wins", "The pool and the reserve", "Take one die"]),
        ("intrusion", ["Fill both Firewalls", "A Firewall takes one number"]),
    ],
)
def test_a_guided_game_is_played_to_its_end_with_no_dice_and_leaves_nothing_saved(
    host, game, first
):
    rng, screen, seen = random.Random(0), guided(host, game), []
    moves = Play | PlayNumber | BeginMove | RollVirtually | ResumeComputer | ConfirmMove
    screen.size = 360, 640
    while screen.position.awaiting:
        if str(screen.game.lesson.title) not in seen:
            seen.append(lesson(screen))
            assert faults(screen.scene.root, may_scroll=False) == []
        offered = [one for one in blocks.actions_in([screen.view.body]) if isinstance(one, moves)]
        screen.device.send(rng.choice(offered)) if offered else host.wait(2)
    assert (seen[: len(first)], lesson(screen)) == (first, "That is the whole game")
    assert len(seen) >= 7
    screen.do(Rematch())
    assert (lesson(screen), host.controller.journal.games()) == (first[0], [])
