"""No tap on the page plays a move that nobody chose."""

import pytest
from playwright.sync_api import expect

from benchmarks.served import served
from tests.conftest import INTRUSION
from tests.ui.phone.browser import until
from tests.ui.phone.conftest import events, on_table
from ui.commands.play import AddDie, Arrange, Play
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nSecrets: 5 5 5\nPool: 5 6\n"


def elsewhere(server, *commands):
    """Plays as another device would."""
    for command in commands:
        on_table(server, lambda controller, command=command: controller.current.apply(command))


def typed(server):
    return on_table(server, lambda c: [slot.value for slot in c.current.entry.typed.slots])


def double_tap(phone, target, gap, answered):
    """With `answered`, the table's answer to the first tap is painted before the second."""
    spot = phone.spot(target)
    phone.touch(spot)
    if answered:
        phone.settle()
    phone.touch(spot, gap)
    phone.settle()


@pytest.mark.parametrize(("gap", "delay"), [(380, 0), (900, 0.15)])
def test_a_double_tap_acts_once(serve, network, join, gap, delay):
    server = serve(START)
    phone = join(link := network(server))
    link.delay = delay
    double_tap(phone, "Hack", gap, not delay)
    assert (events(server), typed(server)) == (["hack"], [])
    double_tap(phone, "Menu", gap, not delay)
    double_tap(phone, "Close", gap, not delay)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    elsewhere(server, Play("roll 1 2 5 6 6"))
    double_tap(phone.settle(), "Undo", gap, not delay)
    assert events(server) == ["hack"]
    assert "moved on" not in phone.text


def test_on_a_slow_network_quick_taps_all_arrive_once_and_in_order(serve, network, join):
    server = serve(INTRUSION.split("roll")[0].split("throw")[0])
    on_table(server, lambda controller: controller.change_settings(d10_owned=5))
    phone = join(link := network(server))
    keys = {die: phone.spot(str(die)) for die in (1, 2, 3)}
    link.passing.clear()
    phone.wait(500)
    for die in (1, 1, 2, 2, 3) * 2 + (3, 3):
        phone.touch(keys[die], 120)
    link.passing.set()
    phone.settle()
    assert events(server) == ["throw 1 1 2 2 3", "throw 1 1 2 2 3", "roll 3 3"]


def test_two_phones_that_type_the_same_roll_enter_it_once(serve, network, join):
    server = serve(START + "hack")
    slow = join(link := network(server))
    spots = slow.spot("2"), slow.spot("4")
    link.passing.clear()
    elsewhere(server, AddDie(2))
    for spot in spots:
        slow.touch(spot)
    link.passing.set()
    slow.settle().shows("The game has moved on")
    assert typed(server) == [2]


def test_just_after_anothers_move_a_move_does_not_count_but_the_menu_opens(serve, join):
    phone = join(server := serve(START))
    hack, menu = phone.spot("Hack"), phone.spot("Menu")
    phone.wait(1000)
    elsewhere(server, Play("deal none"))
    phone.settle().touch(hack, 150)
    phone.touch(menu, 10)
    phone.settle().shows("Export the record")
    assert events(server) == ["deal none"]


def test_nothing_is_painted_under_a_finger_and_its_tap_is_for_what_it_saw(serve, join):
    phone = join(server := serve(START))
    phone.page.mouse.move(*phone.spot("Hack"))
    phone.wait(500)
    phone.page.mouse.down()
    before = phone.text
    elsewhere(server, Play("deal none"))
    assert phone.settle().text == before
    phone.page.mouse.up()
    phone.settle().shows("The game has moved on")
    assert events(server) == ["deal none"]


def test_a_photo_that_comes_late_is_not_another_players_roll(serve, join, photo):
    phone = join(server := serve(START + "hack"))

    def others_play():
        elsewhere(server, *map(Play, ("roll 3 3 3 3 3", "documents 3", "hack")))
        phone.settle()

    phone.choose_file("Photo", images.jpeg(photo), meanwhile=others_play)
    until(lambda: "The game has moved on" in phone.settle().text)
    assert events(server)[-1] == "hack"


def test_a_tap_made_offline_is_sent_when_the_table_is_back(serve, join):
    phone = join(server := serve(START))
    answer_lost, request_lost = (lambda r: r.fetch() and r.abort()), (lambda r: r.abort())
    for target, loss in (("Hack", answer_lost), ("4", request_lost), ("4", answer_lost)):
        phone.page.route("**/command*", loss, times=1)
        phone.touch(phone.spot(target))
        until(lambda: phone.page.evaluate("!pending"))
        phone.wait(1100)
        phone.settle()
    assert (events(server), typed(server)) == (["hack"], [4, 4])
    expect(phone.page.locator("#trouble")).to_be_empty()


def test_confirm_tapped_while_the_server_is_stopped_plays_the_placement(tmp_path, join):
    rolled, placed = INTRUSION.split("place")[0], "place 1:5"
    with served(tmp_path, rolled) as server:
        phone = join(server)
        phone.on_device(lambda session: session.device.send(Arrange(placed)))
        phone.settle()
    phone.touch(phone.spot("Confirm"))
    phone.shows("Trying again")
    with served(tmp_path, port=None) as server:
        until(lambda: phone.wait(500) or events(server)[-1] == placed)
