import pytest

from companion.core.errors import Illegal, Outdated
from companion.core.game import Source
from tests.conftest import STAT_BLOCK
from ui.commands.play import AddDie, EnterRoll, Play, ReadPhoto, SetDiceOwned, SetDie, Undo
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nSecrets: 5 5 5\nPool: 2 2\n"


@pytest.fixture
def game(host):
    return host.begin(START + "hack")


@pytest.fixture
def screen(host, game):
    return host.screen(game)


@pytest.fixture
def camera(host, game):
    return host.camera(game).start(2, 2)


def last_roll(game):
    event = game.table.steps[-1].event
    return event.dice, event.source


def test_a_sure_roll_of_the_right_size_needs_no_tap_and_undo_opens_it(game, screen, camera):
    camera.throw(1, 2, 3, 4, 5)
    assert last_roll(game) == ((1, 2, 3, 4, 5), Source.CAMERA)
    screen.send(Undo())
    assert game.entry.draft.close_up(0) is not None
    screen.tap_die("roll", 1)
    screen.tap_die("keys", 6)
    screen.tap("Use these")
    assert last_roll(game) == ((2, 3, 4, 5, 6), Source.CORRECTED)


def test_a_wrong_count_is_said_and_can_be_mended(game, screen, camera):
    camera.throw(1, 2, 3, 4)
    assert screen.shows("I see 4 dice, expected 5.")
    screen.send(EnterRoll())
    assert game.table.position.dice_wanted == 5
    screen.tap_die("keys", 6)
    screen.tap("Use these")
    assert last_roll(game) == ((1, 2, 3, 4, 6), Source.CORRECTED)


def test_only_doubtful_dice_are_asked_about(game, screen, camera):
    camera.throw(1, 2, 3, 4, 5, doubtful=(1, 3))
    assert game.entry.draft.doubtful == [1, 3]
    screen.send(SetDie(1, 2))
    assert game.table.position.dice_wanted == 5
    screen.send(SetDie(3, 4))
    assert last_roll(game) == ((1, 2, 3, 4, 5), Source.CAMERA)


def test_reserve_dice_beside_leftovers_are_not_entered(game, camera):
    camera.place(3, 4, 5)
    assert game.table.position.dice_wanted == 5


def test_the_camera_does_not_wipe_what_is_being_typed(game, screen, camera):
    screen.send(AddDie(6))
    camera.throw(1)
    for _ in range(4):
        screen.send(AddDie(6))
    assert last_roll(game) == ((6,) * 5, Source.TYPED)


def test_a_correction_of_a_draft_that_has_changed_is_refused(screen):
    screen.send(AddDie(6))
    seen = screen.scene.stamp
    screen.send(SetDie(0, None))
    screen.send(AddDie(1))
    with pytest.raises(Outdated):
        screen.device.send(SetDie(0, None), seen)


def test_a_large_pool_is_gathered_over_throws_without_counting_a_die_twice(host):
    game = host.begin("Hackers: Acid 12\n" + STAT_BLOCK)
    screen, camera, asked = host.screen(game), host.camera(game).start(), []
    screen.send(SetDiceOwned(5))
    for values, keep in (((1, 2, 3, 4, 5), 0), ((6, 7, 8, 9, 10), 0), ((1, 1), 3)):
        asked.append(game.entry.expected)
        camera.throw(*values, keep=keep)
    assert asked == [5, 5, 2]
    assert game.table.position.dice == (1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
    screen.send(Undo())
    assert (game.entry.expected, game.entry.draft.values) == (2, (1, 1))


def test_the_same_photo_sent_again_is_not_entered_by_itself(host, photo):
    game = host.begin(START + "hack")
    screen = host.screen(game)
    screen.send(ReadPhoto(data=images.jpeg(photo)))
    host.idle()
    assert last_roll(game) == ((1, 3, 4, 6, 6), Source.PHOTO)
    with pytest.raises(Illegal, match="No roll is wanted"):
        screen.send(ReadPhoto(data=images.jpeg(photo)))
    for move in ("password 3", "documents 4", "stash", "hack"):
        screen.send(Play(move))
    screen.send(ReadPhoto(data=images.jpeg(photo, 60)))
    host.idle()
    assert game.table.position.dice_wanted == 5
    assert screen.shows("This throw has been entered already.")


def test_a_photo_that_is_read_after_the_game_has_moved_on_is_refused(host, game, screen, photo):
    screen.send(ReadPhoto(data=images.jpeg(photo)))
    screen.send(Undo())
    host.idle()
    assert (game.table.steps, screen.notice) == ([], "The game has moved on since that was chosen.")


def test_dice_may_be_typed_ahead_of_the_views_until_someone_cuts_in(host):
    game = host.begin("Hackers: Acid 6\n" + STAT_BLOCK)
    one, other = host.screen(game), host.screen(game)
    one.send(SetDiceOwned(2))
    seen = game.stamp
    for die in (1, 2, 3):
        one.device.send(AddDie(die), seen)
    with pytest.raises(Outdated):
        other.device.send(AddDie(1), seen)
    other.send(AddDie(4))
    with pytest.raises(Outdated):
        one.device.send(AddDie(5), seen)
    assert (game.table.position.dice, game.entry.draft) == ((1, 2, 3, 4), None)
