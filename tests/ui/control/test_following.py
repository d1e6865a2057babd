"""What the screens show, and what their taps do, while a camera follows the table."""

from itertools import combinations

import numpy as np
import pytest

from companion.core.messages import msg
from ui.commands.play import PreviewCorrection, Redo, Undo
from ui.commands.settings import SetFollowing
from ui.view.blocks import Mark, Picture
from ui.view.camera.picture import picture_view
from vision.detect import area, shared_area

START = "Game: In Security\nPlayers: A, B, C\nSecrets: 3 4 5\nPool: none"


@pytest.fixture
def game(host):
    return host.begin(START)


@pytest.fixture
def screen(host, game):
    return host.screen(game)


@pytest.fixture
def camera(host, game):
    """It has a score die in view."""
    return host.camera(game).start(2)


def events(game):
    return [str(step.event) for step in game.table.steps]


def said(screen):
    return [str(line) for line in screen.device.notices.announcement.lines]


def picture(screen):
    """Returns the picture in the pool's place, or else the one beside the seats."""
    return screen.shown(Picture)[-1]


def test_a_throw_enters_the_hack_is_said_and_is_undone_with_one_tap(game, screen, camera):
    camera.throw(1, 3, 6, keep=1)
    assert events(game) == ["hack", "roll 1 3 6"]
    assert said(screen) == ["A hacked, −1", "A rolled 1 3 6", "A, take a die"]
    assert screen.device.notices.announcement.sound == "read"
    assert screen.shows("The camera saw: A hacked")
    screen.tap("Undo")
    assert (events(game), screen.shows("undid: A hacked")) == ([], True)


def test_the_picture_marks_the_pool_and_a_tap_on_a_die_picks_it(game, screen, camera):
    camera.throw(1, 3, 6, keep=1)
    marks = picture(screen).marks
    assert [(mark.label, mark.in_play) for mark in marks] == [
        ("2", False),
        *((label, True) for label in "136"),
    ]
    screen.do(marks[2].action)
    assert screen.buttons()[-2:] == [
        "Classified Documents · +1 Secret",
        "Password Database · Access 2",
    ]
    screen.do(marks[1].action)
    camera.take(1)
    assert events(game)[2:] == ["stash different"]


def test_a_taken_six_offers_the_targets_with_their_secrets(game, screen, camera):
    camera.throw(1, 3, 6, keep=1)
    camera.take(6)
    assert screen.shows("Who loses a Secret?")
    assert {"B", "C", "C: 5 Secrets, Access Level 1"} <= set(screen.buttons())
    assert said(screen) == ["Which move was that?"]
    screen.tap("C")
    assert events(game)[2:] == ["party C"]


def play_on_unanswered(camera):
    """Picks a 4, which needs an answer, and plays three more turns."""
    camera.throw(1, 4, 1, keep=1)
    camera.take(4)
    camera.take(1)
    camera.throw(1, 2, 5, 6, keep=1)
    camera.take(2, 5)
    camera.take(1)


def test_a_question_that_waits_counts_the_turns_shows_its_moment_and_sounds_once(
    game, screen, camera
):
    sounds = {}
    game.changed.connect(lambda: sounds.update({game.announcer.latest.number: said(screen)}))
    play_on_unanswered(camera)
    moment, heard = picture(screen), screen.device.notices.announcement
    assert screen.shows("3 later turns wait")
    assert (moment.newest, "moment in question" in str(moment.label)) == (None, True)
    assert [(m.label, m.tone) for m in moment.marks[1:]] == [
        ("1", "dim"),
        ("4", "warning"),
        ("1", "dim"),
    ]
    assert moment.pixels is picture(screen).pixels
    assert sum("Later turns are waiting" in " ".join(lines) for lines in sounds.values()) == 1
    assert (heard.sound, heard.number) == ("question", max(sounds))
    screen.tap("Password Database")
    assert (len(events(game)), screen.shows("later turn")) == (8, False)
    assert picture(screen).newest


def test_a_roll_that_waits_for_its_check_keeps_its_picture_and_sounds_when_play_goes_on(
    game, screen, camera
):
    camera.throw(1, 1, 3, keep=1, doubtful=[2])
    camera.take(1)
    camera.take(1)
    assert said(screen) == ["Later turns are waiting for the answer."]
    for _ in range(6):
        camera.place(6)
        camera.take(6)
    assert [mark.label for mark in screen.shown(Picture)[0].marks] == ["1", "1", "3?"]
    assert screen.shows("1 later turn waits")


def test_undo_and_redo_keep_the_turns_that_wait(game, screen, camera):
    play_on_unanswered(camera)
    screen.do(Undo(2))
    camera.place(6)
    screen.do(Redo())
    screen.do(Redo())
    screen.tap("Classified Documents")
    assert events(game)[-3:] == ["roll 1 2 5 6", "job 5", "stash identical"]


def test_a_corrected_answer_explains_the_later_turns_again_and_one_undo_reverts_it(host):
    game = host.begin("Game: In Security\nPlayers: A, B, C\nSecrets: 3 1 5\nPool: 6")
    screen, camera = host.screen(game), host.camera(game).start(6)
    camera.throw(1, 3, 4)
    screen.tap("C")
    camera.take(3)
    screen.tap("Password Database")
    camera.take(1)
    before = events(game)
    screen.do(PreviewCorrection(0, "party B"))
    assert screen.shows("Every later move still fits")
    screen.tap("Correct it")
    assert events(game) == ["party B", "lucky", *before[1:]]
    screen.do(Undo())
    assert events(game) == before


@pytest.mark.parametrize("following", [True, False])
def test_dice_of_another_kind_are_named_and_marked_until_they_go(game, screen, camera, following):
    screen.do(SetFollowing(following))
    camera.throw(None, None, None, keep=1)
    assert screen.shows("I see 3 dice that are not d6")
    assert screen.device.notices.announcement.sound == "question"
    assert [mark.tone for mark in picture(screen).marks].count("danger") == 3
    camera.take(None, None, None)
    assert (screen.shows("not d6"), events(game)) == (False, [])


def test_a_table_that_differs_is_pointed_out_and_can_be_taken(host):
    game = host.begin(START.replace("none", "2 5 5"))
    screen = host.screen(game)
    host.camera(game).start(2, 5, 6)
    assert screen.shows("The table has 2 5 6, the game 2 5 5")
    screen.tap("The table has", "Use the dice on the table")
    assert game.table.position.pool == (2, 5, 6)


def test_with_following_off_only_rolls_are_read(game, screen, camera):
    screen.tap("Camera", "Follow the moves")
    screen.tap("Hack")
    camera.throw(1, 3, 6, keep=1)
    camera.take(1)
    assert events(game) == ["hack", "roll 1 3 6"]


def test_a_computers_virtual_roll_says_how_to_set_the_pool(host):
    game = host.begin(START + "\nComputers: A easy")
    screen = host.screen(game)
    host.camera(game).start()
    host.wait(5)
    assert screen.shows(f"Set the pool to {' '.join(map(str, game.table.position.pool))}")


def test_labels_lie_beside_the_dice_in_a_picture_cropped_to_them():
    boxes = [
        (600 + 42 * x, 300 + 42 * y, 640 + 42 * x, 340 + 42 * y) for x in range(3) for y in (0, 1)
    ]
    marks = [Mark(box, "5", "gain") for box in boxes]
    view = picture_view(np.zeros((720, 1280, 3)), marks, msg("The table"))
    everything = [*boxes, *(mark.label_box for mark in view.marks)]
    assert max(shared_area(a, b) for a, b in combinations(everything, 2)) < 1
    assert all(shared_area(box, view.crop) == pytest.approx(area(box)) for box in everything)
    assert area(view.crop) < 1280 * 720 / 8
