"""No tap on the page plays a move that nobody chose."""

import pytest
from playwright.sync_api import expect

from tests.conftest import INTRUSION, STAT_BLOCK
from tests.ui.phone.conftest import events
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nSecrets: 5 5 5\nPool: 5 6\n"
PLACING = INTRUSION.split("place")[0]


def double_tap(phone, target, gap, answered):
    """With `answered`, the table's answer to the first tap is drawn before the second."""
    spot = phone.spot(target)
    phone.touch(spot)
    if answered:
        phone.settle()
    phone.touch(spot, gap)
    phone.settle()


@pytest.mark.parametrize(("gap", "delay"), [(200, 0), (380, 0), (300, 0.25)])
def test_a_double_tap_acts_once(serve, network, join, gap, delay):
    server = serve(START + "hack")
    phone = join(link := network(server))
    phone.type(5, 6, 6, 1)
    link.delay = delay
    double_tap(phone, phone.die("keys", 2), gap, not delay)
    assert events(server) == ["hack", "roll 1 2 5 6 6"]
    double_tap(phone, "Encryption", gap, not delay)
    double_tap(phone, "Turn no die", gap, not delay)
    assert events(server)[2:] == ["encrypt"]
    phone.tap("Advice").shows("Best:")
    double_tap(phone, "Best:", gap, not delay)
    phone.tap("Close")
    double_tap(phone, "Undo", gap, not delay)
    assert events(server) == ["hack", "roll 1 2 5 6 6"]
    expect(phone.page.locator("#notice")).to_be_hidden()


def test_on_a_slow_network_quick_taps_all_arrive_once_and_in_order(serve, network, join):
    server = serve(PLACING)
    phone = join(link := network(server))
    walls = phone.page.locator(".board .card")
    spots = [
        phone.spot(target) for target in (walls.first, phone.die("groups", 5), "Place nothing")
    ]
    link.delay = 0.2
    for spot, after in ((spots[1], 500), (spots[0], 150), (spots[0], 250), (spots[2], 150)):
        phone.touch(spot, after)
    phone.settle()
    assert events(server)[1:] == ["place 1:5,5"]
    phone.top.get_by_label("How many d10s").fill("5")
    phone.tap("That many")
    phone.spot(phone.die("keys", 1))
    boxes = {die: phone.die("keys", die).bounding_box() for die in (1, 2, 3)}
    link.passing.clear()
    phone.wait(500)
    for die in (1, 1, 2, 2, 3) * 2 + (3, 3):
        phone.touch((boxes[die]["x"] + 24, boxes[die]["y"] + 24), 120)
    link.delay = 0.05
    link.passing.set()
    phone.settle()
    assert events(server)[2:] == ["throw 1 1 2 2 3", "throw 1 1 2 2 3", "roll 3 3"]


def test_two_phones_that_type_the_same_roll_enter_it_once(serve, network, join):
    server = serve(START + "hack")
    quick, slow = join(server), join(link := network(server))
    for die in (2, 4):
        spot = slow.spot(slow.die("keys", die))
        link.passing.clear()
        quick.type(die)
        slow.touch(spot)
        link.passing.set()
        slow.settle().shows("The game has moved on")
    slow.shows("2 of 5 dice so far")


def test_a_tap_just_after_another_phones_move_does_not_count(serve, join):
    server = serve(START)
    one, other = join(server), join(server)
    spot = other.spot("Hack")
    other.wait(1000)
    one.tap("Back Door Deal")
    other.settle().touch(spot, 150)
    other.settle()
    assert events(server) == ["deal none"]


def test_nothing_is_redrawn_under_a_finger_and_its_tap_is_for_what_it_saw(serve, join):
    server = serve(START)
    one, other = join(server), join(server)
    other.page.mouse.move(*other.spot("Hack"))
    other.wait(500)
    other.page.mouse.down()
    one.tap("Back Door Deal")
    other.settle()
    assert "A: Your move" in other.text
    other.page.mouse.up()
    other.settle().shows("The game has moved on")
    assert events(server) == ["deal none"]


def test_a_photo_that_comes_late_is_not_another_players_roll(serve, join, photo):
    server = serve(START + "hack")
    late, other = join(server), join(server)
    with late.page.expect_file_chooser():
        late.tap("Take a photo")
    other.type(3, 3, 3, 3, 3)
    other.tap("Classified Documents", "Hack")
    assert late.settle().send_photo(images.jpeg(photo)).status == 409
    assert events(server)[-1] == "hack"


def test_the_keypad_stays_put_after_a_photo(serve, join, film):
    server, scene = serve("Hackers: Acid 9\n" + STAT_BLOCK), film("d10", size=(960, 540))
    phone = join(server)
    phone.top.get_by_label("How many d10s").fill("3")
    phone.tap("That many").send_photo(images.jpeg(scene.picture(scene.spread([2, 7, 8]))))
    assert events(server) == ["throw 2 7 8"]
    spot = phone.spot(phone.die("keys", 3))
    for after in (500, 200, 200):
        phone.touch(spot, after)
        phone.settle()
    assert events(server)[1:] == ["throw 3 3 3"]


def test_a_tap_made_offline_is_sent_when_the_table_is_back(serve, join):
    server = serve(START)
    phone = join(server)
    phone.page.route("**/command*", lambda route: route.fetch() and route.abort(), times=1)
    phone.touch(phone.spot("Hack"))
    phone.shows("Trying again")
    phone.wait(1100)
    phone.settle()
    phone.page.route("**/command*", lambda route: route.abort(), times=1)
    phone.touch(phone.spot(phone.die("keys", 4)))
    phone.shows("Trying again")
    phone.wait(1100)
    phone.shows("1 of 5 dice so far")
    assert events(server) == ["hack"]
    expect(phone.page.locator("#notice")).to_be_hidden()
