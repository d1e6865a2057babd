import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import cv2
from ui.app.blocks import TapCard
from ui.app.display import display
from ui.app.picture import Picture
from ui.control.viewer import Viewer

from companion.core import record
from tests.conftest import IN_SECURITY, INTRUSION
from ui.commands import Stamp
from ui.commands.phones import Join
from ui.commands.play import Undo
from ui.control.access.roles import TABLE
from ui.phone.guard import Entrance
from ui.phone.wire import Request
from vision import images


def from_phone(app, command):
    stamp = asdict(app.controller.current.stamp) if app.controller.current else {}
    server = app.app.phones.server
    device = server.sessions.register(Entrance())
    server.sessions[device].set_role(TABLE)
    body = json.dumps({"command": command, "stamp": stamp}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(direct.open, f"{server.url}command?device={device}", body)
        app.until(sent.done)
    sent.result().close()


def test_a_roll_is_corrected_from_the_log_after_a_preview(open_app):
    app = open_app()
    app.begin(IN_SECURITY)
    app.tap("Menu")
    app.tap("Log")
    for _ in range(2):
        app.tap_die(4)
        app.tap_die(1)
    assert app.shows("1 later event no longer holds")
    assert app.shows("Password Database")
    app.tap("Correct it")
    app.tap("Back")
    assert app.position.pool == (1, 1, 2, 5, 5)


def test_a_review_statistics_and_a_rematch(open_app):
    app = open_app(size=(360, 640))
    app.begin(INTRUSION)
    for text in ("Back", "Saved games", "More", "Review"):
        app.tap(text)
    app.press(27)
    app.tap("Statistics")
    app.until(lambda: app.shows("d10, 60 dice: too few to tell. Roll 40 more."))
    for text in ("Back", "More", "Rematch"):
        app.tap(text)
    assert app.position == record.parse(INTRUSION).start


def test_a_move_from_a_phone_shows_in_the_app(open_app, monkeypatch):
    monkeypatch.setattr("ui.phone.network.addresses", lambda: ["127.0.0.1"])
    app = open_app()
    app.begin(IN_SECURITY)
    assert app.app.phones.server is None
    for text in ("Menu", "Connect a phone"):
        app.tap(text)
    code, _ = app.widgets(Picture)[0]._shown
    assert cv2.QRCodeDetector().detectAndDecode(code)[0] == app.app.phones.server.url
    app.tap("Back")
    from_phone(app, {"type": "Play", "move": "hack"})
    assert app.shows("Chloe: Roll 6 dice")


def test_a_phones_new_game_waits_for_the_gm_to_leave_the_editor(open_app):
    app = open_app()
    app.app.phones.start("127.0.0.1", port=0)
    for text in ("Intrusion", "Build one"):
        app.tap(text)
    app.type(0, "Half done")
    from_phone(
        app,
        {
            "type": "StartGame",
            "game": "in-security",
            "answers": {"seats": "2", "name.0": "X", "name.1": "Y"},
        },
    )
    assert app.screen.system.name == "Half done"
    app.touch(app.app.notices.banner)
    assert app.shows("Roll 1 die")


def test_a_phone_is_chosen_as_the_camera_and_is_served_again_after_a_restart(open_app, monkeypatch):
    monkeypatch.setattr("ui.phone.network.addresses", lambda: ["127.0.0.1"])
    app = open_app()
    app.begin(IN_SECURITY)
    for text in ("Menu", "Camera", "Choose a camera", "A phone"):
        app.tap(text)
    server = app.app.phones.server
    assert (server.https, app.shows("tap Live camera")) == (True, True)
    server.sessions.send(
        server.sessions.register(Entrance()), Request(Join("player", "Chloe"), Stamp(), "")
    )
    app = open_app()
    assert app.app.phones.server.url == server.url
    for text in ("Menu", "Connect a phone", "Free the seat of Chloe"):
        app.tap(text)
    assert app.app.phones.devices.seats() == {}
    app.tap("Stop serving phones")
    assert open_app().app.phones.server is None


def test_the_log_follows_an_undo_from_elsewhere(open_app):
    app = open_app()
    app.begin(IN_SECURITY)
    for text in ("Menu", "Log"):
        app.tap(text)
    Viewer(app.controller, follows=True).send(Undo())
    app.touch(app.widgets(TapCard)[1])
    assert app.shows("What should it have been?")
    assert "Hack" in app.buttons()


def test_the_language_changes_with_the_game_kept(open_app):
    app = open_app()
    app.begin(IN_SECURITY)
    for text in ("Menu", "Settings", "繁體中文", "返回"):
        app.tap(text)
    assert {"侵入", "機密文件", "黑箱交易"} <= set(app.buttons())
    assert "侵入" in open_app().buttons()


def test_the_state_outlasts_a_rotation_and_a_pause(open_app):
    app = open_app(size=(360, 640))
    app.begin(IN_SECURITY + "hack")
    app.tap_die(3)
    app.app.dispatch("on_pause")
    app.resize((640, 360))
    app.app.dispatch("on_resume")
    app.tap_die(4)
    assert (display.wide, app.game.entry.draft.values) == (True, (3, 4))


def test_a_read_roll_and_one_to_check_are_sounded_and_spoken(open_app, photo, monkeypatch):
    played, said = [], []
    monkeypatch.setattr("ui.app.sounds.play", played.append)
    monkeypatch.setattr("ui.speech.Speaker.say", lambda _, *spoken: said.append(spoken))
    app = open_app()
    app.controller.change_settings(sounds=True, speak=True, language="en")
    for pool in ("2 2", "2"):
        app.begin(f"Game: In Security\nPlayers: A, B, C\nPool: {pool}\nhack")
        app.screen.viewer.read_photo(images.jpeg(photo))
        app.until(lambda: not app.controller.photo_worker.busy)
    assert played == ["read", "check"]
    assert said == [
        ("A rolled 1 3 4 6 6\nA: Pick a die", "en"),
        ("I see 5 dice, expected 4.", "en"),
    ]
