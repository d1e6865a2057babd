"""What the screen of any game does: its sheets while others move, and the ways to get a roll in."""

import threading

import pytest

from companion.core import record
from companion.core.errors import Outdated
from companion.core.game import Source
from tests.ui.control.test_corrections import events
from ui.commands.play import Correct, Play, ShowCorrections, ShowLog, ShowMenu
from ui.commands.starting import OpenSavedGame
from ui.control.access.roles import Role
from ui.control.screens.play.screen import PlayScreen
from ui.view.blocks import Dice
from ui.view.drawing.checks import faults
from vision import images
from vision.settled import Change, SettledDice, TrackedDie

GAME = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nPool: 2 4 6\n"
RUN = (
    "Game: Intrusion\nHackers: Acid 30\nKernel CPU: 4\nKernel Memory: 3\n"
    "Firewall #1 Encryption: 9\nFirewall #1 Authentication: 2\n"
)


@pytest.mark.parametrize(
    ("taps", "title"),
    [
        (["Menu"], "Menu"),
        (["Menu", "Log"], "Log"),
        (["Menu", "Rules"], "Rules of In Security"),
        (["Menu", "Correct the game"], "Correct the game"),
        (["Menu", "Correct the game", "Someone joins", "Bo"], "Someone joins"),
        (["Menu", "Log", "1 Ada"], "What should it have been?"),
    ],
)
def test_an_open_sheet_survives_the_moves_of_others(host, taps, title):
    host.begin(GAME + "password 4")
    screen, other = host.screen(), host.screen()
    screen.tap(*taps)
    other.send(Play("hack"))
    assert screen.title == title


def test_an_open_log_takes_in_the_computers_moves_and_pages_back(host):
    game = host.begin(GAME + "Goal: 30\nComputers: Ada easy, Bo easy, Cy easy")
    (screen := host.screen()).tap("Menu", "Log")
    host.wait(34)
    screen.tap("Older")
    assert len(screen.buttons()) == 1 + len(events(game)) > 26
    screen.tap("Close")
    assert screen.title == "In Security"


def test_the_log_follows_an_undo_from_elsewhere_and_two_dice_are_corrected_at_once(host):
    game = host.begin(GAME + "hack\nroll 1 2 3 4 4 6\npassword 4\nparty Cy")
    (screen := host.screen()).tap("Menu", "Log")
    host.screen().tap("Undo")
    assert not screen.shows("Office Party")
    screen.tap("2 Ada rolled")
    for _ in range(2):
        screen.tap_die("roll", 4)
        screen.tap_die("keys", 1)
    assert screen.shows("1 later move no longer fits")
    screen.tap("Correct it")
    assert (events(game), screen.title) == (["hack", "roll 1 1 1 2 3 6"], "Log")


def test_a_half_typed_name_survives_moves_and_a_change_of_seats(host):
    game = host.begin(GAME)
    screen, other = host.screen(), host.screen()
    screen.tap("Cy")
    screen.type("Name", "Cyr")
    stamp, rename = screen.scene.stamp, screen.field("Name").submit
    other.send(Play("password 4"))
    other.send(Correct("leave Ada"))
    assert (screen.title, screen.field("Name").value) == ("Cy", "Cyr")
    screen.device.send(rename, stamp)
    assert (events(game)[-1], screen.title) == ("rename Cy, Cyr", "In Security")


def test_only_what_depends_on_the_position_is_outdated(host):
    host.begin(GAME)
    screen = host.screen()
    stamp = screen.scene.stamp
    host.screen().send(Play("password 4"))
    for command in (ShowMenu(), ShowLog(), ShowCorrections(), Correct("seat Cy easy")):
        screen.device.send(command, stamp)
    for command in (Play("hack"), Correct("set secrets Bo 9")):
        with pytest.raises(Outdated):
            screen.device.send(command, stamp)


def test_opening_an_old_game_moves_no_other_device(host):
    old, live = host.begin(GAME).table.id, host.begin(GAME + "hack")
    screen, other = host.screen(), host.screen()
    screen.send(OpenSavedGame(old))
    assert (screen.game.table.id, other.game, host.controller.current) == (old, live, live)
    screen.tap("Menu", "Put it on the table")
    assert other.game.table.id == old


def test_after_a_typed_roll_is_undone_the_keypad_types_another(host):
    game = host.begin("Game: In Security\nPlayers: A, B, C\nPool: none\nhack\nroll 1 2 3")
    (screen := host.screen()).tap("Undo")
    for value in (4, 5, 5):
        screen.tap_die("keys", value)
    assert events(game) == ["hack", "roll 4 5 5"]


def test_an_undone_roll_has_one_die_changed_and_is_used(host):
    game = host.begin("Game: In Security\nPlayers: A, B, C\nPool: none\nhack\nroll 1 2 3")
    (screen := host.screen()).tap("Undo")
    screen.tap_die("roll", 2)
    screen.tap_die("keys", 6)
    screen.tap("Use these")
    assert events(game) == ["hack", "roll 1 3 6"]


def test_thirty_dice_are_typed_and_corrected_on_a_phone_under_a_keypad_that_stays_put(host):
    host.controller.change_settings(d10_owned=30)
    game = host.begin(RUN)
    screen = host.screen()
    screen.size = 360, 640

    def keys():
        dice = (one for one in screen.scene.root.placed() if one[0].role == "image")
        return [(x, y) for node, x, y in dice if node.control and node.control.keys]

    first = keys()
    for value in [7] * 28 + [10]:
        screen.tap_die("keys", value)
    assert (len(first), keys(), faults(screen.scene.root, may_scroll=False)) == (10, first, [])
    screen.tap("Correct the dice")
    screen.tap_die("roll", 10)
    screen.tap_die("keys", 1)
    screen.tap_die("keys", 2)
    assert events(game) == ["roll 1 2" + " 7" * 28]


def test_a_doubtful_die_is_shown_close_up_and_a_misread_one_is_corrected_afterwards(host):
    game = host.begin("Game: In Security\nPlayers: A, B, C\nPool: none\nhack")
    screen = host.screen()
    host.camera(game).start().throw(1, 3, 6, doubtful=[1])
    assert screen.shows("What does this die show?")
    assert screen.device.notices.announcement.sound == "question"
    assert "The die" in [node.label for node in screen.nodes()]
    screen.tap_die("keys", 3)
    assert "A rolled 1 3 6" in screen.scene.utterance.text
    screen.tap("Correct the roll")
    screen.tap_die("read", 6)
    screen.tap_die("keys", 5)
    assert events(game) == ["hack", "roll 1 3 5"]
    assert game.table.steps[-1].event.source is Source.CORRECTED


def test_a_photo_is_said_to_be_read_however_long_it_takes_and_a_wrong_count_is_corrected(
    host, photo
):
    host.begin("Game: In Security\nPlayers: A, B, C\nPool: 2\nhack")
    screen, slow = host.screen(), threading.Event()
    screen.pick_file("Photo", b"{}")
    host.idle()
    assert ("not a picture" in screen.notice, screen.shows("Reading")) == (True, False)
    host.controller.photo_worker.submit(slow.wait, lambda _: None)
    screen.pick_file("Photo", images.jpeg(photo))
    host.wait(60)
    assert screen.shows("Reading the photo")
    slow.set()
    host.idle()
    assert screen.shows("I see 5 dice")
    said = screen.device.notices.announcement
    assert (str(said.lines[0]), said.sound) == ("I see 5 dice, expected 4.", "question")
    screen.tap_die("roll", 6)
    screen.tap("Remove it", "Use these")
    assert [die.value for die in screen.shown(Dice)[3].dice] == [1, 3, 4, 6]


def test_play_goes_on_when_the_camera_stops_and_the_board_says_so(host):
    game = host.begin("Game: In Security\nPlayers: A, B, C\nPool: none\nhack")
    screen, camera = host.screen(), host.camera(game).start(1, 3, 6).controller
    camera.frame, camera.live = camera.settled.frame, False
    camera.changed.emit(camera)
    assert screen.shows(str(camera.status))
    screen.tap("Use these")
    assert screen.position.pool == (1, 3, 6)


def test_a_deleted_game_closes_with_its_sheets_and_leaves_other_screens_open(host):
    game = host.begin("Game: Free roll")
    typing, reading = host.screen(), host.screen()
    typing.tap("Tap in")
    reading.tap("Menu", "Settings")
    host.controller.set_deleted(game.table.id, True)
    assert (len(typing.device.screens), reading.game, reading.title) == (1, None, "Settings")


def test_anyone_copies_a_roll_from_the_log(host):
    host.begin("Game: In Security\nPlayers: Ada, Bo\nroll 4")
    (screen := host.screen(role=Role("watcher"))).tap("Menu", "Log", "Copy as text")
    assert screen.last_tap.text == "Ada rolled 4 (typed)"


def test_the_record_is_copied_or_saved_from_the_menu(host):
    host.begin(GAME + "hack")
    (screen := host.screen()).tap("Menu", "Export the record", "Copy as text")
    copied = screen.last_tap.text
    screen.tap("Save to a file")
    assert screen.files[0].data.decode() == copied
    assert record.parse(copied).position == screen.position


def test_dice_of_the_wrong_kind_are_named_in_a_photo_and_under_the_camera(host, film, reader):
    screen = host.screen(host.begin("Game: In Security\nPlayers: A, B, C\nPool: none\nhack"))
    picture = (scene := film("d10")).picture(scene.spread([2, 7, 9]))
    reading, said = reader.read(picture, "d6"), "I see 3 d10, but this game is played with d6."
    screen.device.find(PlayScreen).photo_read(reading, picture, screen.game.stamp)
    assert screen.shows(said)
    thrown = tuple(TrackedDie(id, die, Change.THROWN) for id, die in enumerate(reading.dice))
    screen.game.observe(SettledDice(1, picture, thrown))
    assert str(screen.game.wrong_kind_note) == said
