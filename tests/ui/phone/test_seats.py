"""Each device's role, the seat that stays with its person, and the GM's Phones screen."""

import cv2
import numpy as np
import pytest

from companion.core.errors import GameError, Illegal
from companion.history.played import played
from companion.history.roster import Roster
from ui.commands import Back
from ui.commands.history import ShowReview, TryFromHere
from ui.commands.phones import Join, ServePhones, ShowPhones, ShowRoles, StopServing
from ui.commands.play import Correct, Play, Rematch, Undo
from ui.commands.settings import ShowSettings
from ui.control.access.roles import Role
from ui.phone import network
from ui.phone.devices import Devices
from ui.phone.guard import Refusal
from ui.phone.hosting import Hosting
from ui.view.blocks import Drawing

START = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 5 5 5\nPool: 3 5\n"
WON = "Game: In Security\nPlayers: Ada, Bo\nSecrets: 13 5\nPool: 3 5\ndocuments 3"
WHO = "Who is this device?"


def seated(table):
    table.host.wait(0.1)
    return sorted(role.name for role in table.controller.seated)


def keeps_seat(table, phone, name):
    assert (seated(table), phone.device.role) == ([name], Role("player", name))
    assert (phone.title != WHO, [*table.hosting.held_seats().values()]) == (True, [name])


def test_a_players_phone_plays_its_own_turns_and_has_its_advice_to_itself(table):
    table.host.begin(START)
    table.controller.change_settings(advice="always")
    ada, bo, gm = table.phone("player", "Ada"), table.phone(None), table.phone("host")
    assert (bo.title, bo.shows("Taken"), bo.shows("The GM")) == (WHO, True, False)
    for refused in (Join("player", "Ada"), Join("player", "Zed"), Join("host")):
        with pytest.raises(Illegal):
            bo.send(refused)
    bo.tap("Bo")
    table.host.idle()
    advised = [
        bool(one.device.screens[-1].state(one.device.stack.room).advice) for one in (ada, bo, gm)
    ]
    assert (advised, ada.scene.your_turn, bo.scene.your_turn) == ([True, False, False], True, False)
    assert (bo.request(Play("hack")), ada.request(Play("documents 3"))) == (False, True)
    assert bo.scene.your_turn
    ada.disconnect()
    assert seated(table) == ["Bo"]


def test_the_gm_frees_a_seat_and_a_phone_changes_its_role(table):
    table.host.begin(START)
    ada, gm = table.phone("player", "Ada"), table.phone("host")
    gm.send(ShowPhones())
    gm.tap("Free the seat of Ada")
    assert (ada.title, seated(table)) == (WHO, [])
    ada.tap("Watch")
    ada.send(ShowRoles())
    ada.tap("Cy")
    keeps_seat(table, ada, "Cy")


@pytest.mark.parametrize("connected", [True, False])
def test_a_seat_follows_a_rename_and_its_undoing(table, connected):
    table.host.begin(START)
    bo, app = table.phone("player", "Bo"), table.app()
    bo.send(ShowSettings())
    for command, name in ((Correct("rename Bo,", "<b>Bob"), "<b>Bob"), (Undo(), "Bo")):
        if not connected:
            bo.disconnect()
        app.send(command)
        table.host.wait(0.1)
        keeps_seat(table, bo if connected else bo.connect(), name)
        assert bo.title == "Settings"


def test_a_seat_follows_a_rename_while_no_phones_are_served_and_then_a_restart(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    table.hosting.stop()
    table.app().send(Correct("rename Bo,", "Bob"))
    table.host.wait(0.1)
    table.restart()
    keeps_seat(table, bo.connect(), "Bob")


def test_a_seat_follows_a_rename_in_the_roster_into_the_next_game(table):
    first = table.host.begin(WON)
    bo, journal = table.phone("player", "Bo"), table.controller.journal
    Roster(journal, played(journal)).rename("Bo", "Bob")
    keeps_seat(table, bo, "Bo")
    table.app().send(Rematch())
    keeps_seat(table, bo, "Bob")
    table.controller.open(first.table.id)
    keeps_seat(table, bo, "Bo")


def test_a_seat_is_kept_in_a_trial_and_after_a_restart_on_a_finished_game(table):
    game = table.host.begin(WON)
    bo = table.phone("player", "Bo")
    bo.send(ShowReview())
    bo.send(TryFromHere(game.table.id, 0))
    assert bo.game.trial is not None
    keeps_seat(table, bo, "Bo")
    table.restart()
    keeps_seat(table, bo.connect(), "Bo")


def test_a_seat_is_kept_while_the_computer_plays_it(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    bo.send(Correct("seat Bo easy"))
    assert "Bo" not in bo.game.game.players(bo.position)
    keeps_seat(table, bo, "Bo")


def test_a_phone_whose_person_is_not_in_a_new_game_is_asked_over_that_game(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    table.host.begin("Game: In Security\nPlayers: Di, Ed")
    table.host.wait(0.1)
    assert (bo.title, bo.shows("Di")) == (WHO, True)
    bo.send(Back())
    keeps_seat(table, bo, "Bo")


def test_a_game_with_no_turns_is_joined_under_any_name(table):
    table.host.begin("Game: Free roll")
    phone = table.phone(None)
    phone.type("Your name", "Zed, Jr", enter=True)
    assert phone.shows("cannot hold a comma")
    phone.type("Your name", " Zed ", enter=True)
    table.restart()
    keeps_seat(table, phone.connect(), "Zed")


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
