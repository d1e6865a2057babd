"""The rules on screen, and the guided first games."""

import random

import pytest

from ui.commands.play import (
    ConfirmMove,
    Play,
    Rematch,
    ResumeComputer,
    RollVirtually,
    ShowRules,
    Undo,
)
from ui.commands.starting import ShowRulesOf, StartGuidedGame
from ui.control.access.roles import Role
from ui.view import blocks


def lesson(screen):
    return str(screen.viewer.view.panel[0].blocks[0].say)


def guided(host, game):
    screen = host.screen()
    screen.viewer.send(StartGuidedGame(game))
    return screen


def test_the_rules_explain_the_pool_with_pictures_before_any_game(host):
    screen = host.screen()
    screen.viewer.set_role(Role("watcher"))
    page = screen.viewer.send(ShowRulesOf("in-security"))
    text = " ".join(str(block.say) for block in page.blocks if isinstance(block, blocks.Text))
    assert all(idea in text for idea in ("Reach 14", "the reserve", "the next player's pool"))
    assert sum(isinstance(block, blocks.Grid) for block in page.blocks) == 4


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
    camera = host.camera(screen.viewer.game).start()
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
    moves = Play | RollVirtually | ResumeComputer | ConfirmMove
    while screen.position.awaiting:
        seen += [lesson(screen)] * (lesson(screen) not in seen)
        offered = [b.action for b in screen.shown(blocks.Button) if isinstance(b.action, moves)]
        offered += [field.command for field in screen.shown(blocks.NumberField)]
        screen.do(rng.choice(offered)) if offered else host.wait(2)
    assert (seen[: len(first)], lesson(screen)) == (first, "That is the whole game")
    assert len(seen) >= 7
    screen.do(Rematch())
    assert (lesson(screen), host.controller.journal.games()) == (first[0], [])
