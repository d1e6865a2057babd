"""Setting In Security up, and playing it by hand from there."""

import threading

import pytest

from companion.core import record
from companion.core.errors import Illegal
from companion.core.game import Source
from tests.ui.control.harness import PATIENCE
from tests.ui.control.test_in_security_view import play
from ui.commands import Answer
from ui.commands.starting import ShowSetup
from vision.camera import Feed, frames

WON = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 13 1 1\nPool: 3\n"


def setting_up(host, like=""):
    screen = host.screen()
    screen.send(ShowSetup("in-security", like))
    return screen


def test_a_whole_game_with_typed_names_and_rolls_read_from_video(host, film, tmp_path):
    script = [
        ([6], ["Office Party", "[b]Bo", "Lucky", "Hack"]),
        ([2, 3, 5], ["Password Database", "Encryption", "Turn no die", 2, "Lucky", "Hack"]),
        ([2, 2, 4], ["Password Database", "Two-Man Job", "Hack"]),
        (
            [1, 3, 5],
            ["Menu", "Other choices", "Identical", "Password", "Encryption", "Lucky", "Hack"],
        ),
        ([2, 2, 4], ["Classified Documents", "Two-Man Job", "Hack"]),
        ([2, 3, 5], ["Back Door Deal", "Classified Documents", "Two-Man Job", "Hack"]),
        ([1, 4, 5], ["Password Database", "Back Door Deal"]),
    ]
    scene, pauses, may_throw = film(seed=7, size=(480, 270)), [], threading.Semaphore(0)
    scene.wait(0.5)
    for dice, _ in script:
        pauses.append(len(scene.frames))
        scene.wait(0.1)
        scene.throw(scene.spread(dice), 0.3)
        scene.wait(1.8)  # a picture that freezes in full motion may only have stalled
        scene.dice = []
    scene.save(tmp_path / "game.mp4")

    def between_turns(source):
        """The video, paused before each throw until the players have made their moves."""
        for number, frame in enumerate(frames(source)):
            if number in pauses:
                may_throw.acquire(timeout=PATIENCE)
            yield frame

    host.controller.camera.choose(str(tmp_path / "game.mp4"))
    host.controller.camera.connect = lambda source: Feed(source, between_turns, paced=False)
    host.controller.change_settings(follow_moves=False)
    (screen := host.screen(kind="app")).tap("In Security")
    for seat, name in enumerate(["Ada", "[b]Bo", " 小明 "], 1):
        screen.type(f"Player {seat}", name)
    screen.tap("Ada", "Start")
    for dice, taps in script:
        may_throw.release()
        host.until(lambda: screen.position.awaiting == "move")
        roll = screen.game.table.steps[-1].event
        assert (list(roll.dice), roll.source) == (dice, Source.CAMERA)
        play(screen, *taps)
    assert (screen.shows("Ada is promoted"), screen.shows("小明")) == (True, True)


def test_a_name_that_will_not_do_is_pointed_out_and_nothing_typed_is_lost(open_host):
    screen = setting_up(open_host())
    screen.type("Player 2", "Player 1")
    screen.type("Player 3", "Cy")
    with pytest.raises(Illegal):
        screen.tap("Start")
    assert (screen.shows("used twice"), screen.field("Player 3").value) == (True, "Cy")
    screen.type("Player 2", "Bo")
    screen.tap("Start")
    screen.tap_die("keys", 5)
    position = screen.position
    assert position.names == ["Player 1", "Bo", "Cy"]
    assert open_host().screen().position == position


def test_the_last_players_are_offered_and_the_roster_seats_and_unseats_them(host):
    host.begin(WON.replace("Ada", "Di") + "documents 3")
    host.begin(WON + "Goal: 20\nRules: party-steals\nComputers: Cy hard")
    screen = setting_up(host)
    screen.tap(
        "Ada", "Di", "Move Player 3 up", "Add a computer", "Steady", "Easy computer", "Start"
    )
    start = screen.position
    assert (start.names, start.goal, start.options) == (
        ["Bo", "Di", "Cy", "Player 4"],
        20,
        {"party-steals"},
    )
    assert start.computers == ((2, "hard"), (3, "easy"))


def test_whoever_starts_and_a_typed_name_follow_their_seat(host):
    screen = setting_up(host)
    screen.type("Player 3", "Cy")
    screen.tap("Cy", "Move Player 3 up", "Remove Player 1", "Start")
    assert (screen.position.names, screen.position.turn) == (["Cy", "Player 2"], 0)


def test_a_game_under_way_is_picked_up(host):
    screen = setting_up(host)
    screen.tap("Pick up a game", "Raise Secrets", "Player 2", "Private Stash counts")
    screen.tap_die("keys", 4)
    screen.tap("Office Party: no Scavenging this turn", "Start")
    headers = "Secrets: 2 1 1\nTurn: Player 2\nPool: 4\nEffect: party\nRules: stash-twins"
    players = "Players: Player 1, Player 2, Player 3"
    assert screen.position == record.parse(f"Game: In Security\n{players}\n{headers}").start


def test_start_works_after_another_phone_has_begun_a_game(host):
    first, second = setting_up(host), setting_up(host)
    first.type("Player 1", "Ada")
    stamp = first.scene.stamp
    second.tap("Start")
    first.device.send(first.view.body.blocks[-1].blocks[0].action, stamp)
    assert first.position.names[0] == "Ada"


def test_a_rematch_with_changes_begins_from_that_game_and_not_the_latest(host):
    old = host.begin(WON + "documents 3")
    host.begin("Game: In Security\nPlayers: X, Y")
    screen = host.screen(old)
    screen.tap("More", "Rematch with", "Remove Player 2", "Start")
    assert screen.position.names == ["Ada", "Cy"]


def test_the_action_card_is_one_tap_away(host):
    (screen := setting_up(host)).tap("Print the action card")
    assert screen.title == "Action card"


@pytest.mark.parametrize(
    "name", ["seats", "goal", "first", "pool", "computer.0", "secrets.0", "rules"]
)
def test_an_answer_that_makes_no_sense_gives_way_to_the_usual_one(host, name):
    screen = setting_up(host)
    screen.tap("Pick up a game")
    screen.send(Answer(name, "99 x"))
    screen.tap("Start")
    assert (screen.position.players[0], screen.position.goal) == (("Player 1", 1, 1), 14)
