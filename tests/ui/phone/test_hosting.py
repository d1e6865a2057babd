"""The GM's Phones screen, and the server behind it."""

import cv2
import numpy as np
import pytest

from companion.core.errors import GameError
from ui.commands import Back
from ui.commands.phones import ServePhones, ShowPhones, StopServing
from ui.commands.play import Play
from ui.commands.settings import ShowSettings
from ui.commands.starting import StartGame
from ui.control.access.roles import Role
from ui.phone import network
from ui.phone.devices import Devices
from ui.phone.guard import Refusal
from ui.phone.hosting import Hosting
from ui.view.blocks import Drawing


def code_on(screen):
    """Reads the QR code on a screen, as a phone would."""
    (drawing,) = [one for one in screen.shown(Drawing) if len(one.shapes) > 100]
    picture = np.zeros([int(8 * side) for side in drawing.size], np.uint8)
    for shape in drawing.shapes:
        (left, top), (right, bottom) = (map(int, point) for point in shape.points)
        picture[8 * top : 8 * bottom, 8 * left : 8 * right] = int(shape.fill[1:3], 16)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


@pytest.fixture
def addresses(monkeypatch):
    """This machine's addresses, which a test may change. Whatever they are, it listens on loopback."""
    from ui.phone import server

    found, listen = ["127.0.0.1"], server._listen
    monkeypatch.setattr(network, "addresses", lambda: list(found))
    monkeypatch.setattr(server, "_listen", lambda _, port, usual: listen("127.0.0.1", port, 0))
    monkeypatch.setattr(network, "address_for_phones", lambda _: found[0])
    return found


def test_the_phones_screen_serves_until_it_is_stopped_and_again_after_a_restart(table, addresses):
    table.hosting.stop()
    app = table.app()
    app.send(ShowPhones(as_camera=True))
    assert (code_on(app), app.shows("prop the phone")) == (table.hosting.server.url, True)
    assert table.hosting.serving.plain_root.startswith("http://127.0.0.1:")
    table.phone()
    assert app.shows("1 phone has joined.")
    table.hosting.stop()
    table.hosting = Hosting(table.controller)
    table.hosting.resume()
    assert table.hosting.serving.https
    (app := table.app()).send(ShowPhones())
    app.tap("Let a phone be a live camera")
    assert code_on(app).startswith("http://")
    app.tap("Stop serving phones")
    table.hosting.resume()
    assert (app.title, table.hosting.serving) == ("Dice Companion", None)


def test_each_code_is_replaced_by_itself_and_a_phone_cannot_stop_the_server(table):
    player, gm, app = table.phone(), table.phone("host"), table.app()
    gm.send(ShowPhones())
    for command in (StopServing(), ServePhones(https=True)):
        with pytest.raises(GameError, match="only on the computer"):
            gm.send(command)
    before = code_on(gm)
    gm.tap("Replace the code", "Replace the code")
    assert (player.ended, gm.ended, code_on(gm) != before) == (True, False, True)
    app.send(ShowPhones())
    app.tap("The GM's code", "Replace the GM's code", "Replace the GM's code")
    assert (gm.ended, code_on(app)) == (True, table.hosting.server.host_url)
    for phone in (player, gm):
        with pytest.raises(Refusal):
            phone.connect()


def test_when_https_cannot_start_plain_serving_goes_on(table, addresses, monkeypatch):
    def fails_to_load(_):
        raise RuntimeError("dlopen failed")

    monkeypatch.setattr(network, "make_certificate", fails_to_load)
    addresses.insert(0, "192.168.1.9")
    (app := table.app()).send(ShowPhones(as_camera=True))
    assert (code_on(app).startswith("http://192.168.1.9:"), app.shows("HTTPS cannot")) == (
        True,
        True,
    )
    assert table.hosting.serving.host_url.startswith("http://127.0.0.1:")


def test_the_code_follows_a_network_that_comes_up_later_and_waits_out_a_gap(table, addresses):
    table.hosting.stop()
    (app := table.app()).send(ShowPhones())
    assert app.shows("Only this computer can open")
    for found, shown in (("192.168.1.9",) * 2, ("127.0.0.1", "192.168.1.9"), ("10.0.0.7",) * 2):
        addresses[:] = dict.fromkeys([found, "127.0.0.1"])
        table.host.wait(4)
        assert code_on(app).startswith(f"http://{shown}:")


def test_seats_are_freed_only_when_phones_must_come_by_another_address(tmp_path):
    devices = Devices(tmp_path)
    devices.note_address("192.168.1.9", 8737, False)
    devices.set_role(devices.register(), Role("player", "Ada"))
    for address in ("127.0.0.1", "192.168.1.9"):
        devices.note_address(address, 8737, False)
        assert [*devices.seats().values()] == ["Ada"]
    devices.note_address("192.168.1.9", 8737, True)
    assert devices.seats() == {}


def test_the_app_shows_a_phones_move_but_is_not_pulled_off_its_screen_by_a_new_game(table):
    app, phone = table.app(), table.phone()
    table.host.begin("Game: In Security\nPlayers: Ada, Bo, Cy\nPool: 3")
    before = app.scene.stamp
    phone.send(Play("hack"))
    assert before != app.scene.stamp == phone.scene.stamp
    app.send(ShowSettings())
    phone.send(StartGame("free-roll", {}))
    assert app.title == "Settings"
    app.send(Back())
    assert app.game is phone.game
