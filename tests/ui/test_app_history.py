import json
import urllib.request
import wave

import cv2

from companion import record
from tests.conftest import IN_SECURITY, INTRUSION
from ui.app import sounds
from ui.app.screens.phone import qr_code
from ui.app.widgets import NeonButton


def begin(app, text):
    read = record.parse(text)
    app.app.begin(read.start, read.events)


def test_a_roll_is_corrected_from_the_log_after_a_preview(open_app):
    app = open_app()
    begin(app, IN_SECURITY)
    app.tap("Menu")
    app.tap("Log")
    app.touch(next(b for b in app.widgets(NeonButton) if "rolled" in str(b.detail)))
    for _ in range(2):
        app.tap_die(4)
        app.tap_die(1)
    app.tap("Preview")
    assert app.shows("1 later event no longer holds")
    assert app.shows("Password Database")
    app.tap("Correct it")
    app.tap("Back")
    assert app.position.pool == (1, 1, 2, 5, 5)


def test_stepping_through_statistics_and_a_rematch(open_app):
    app = open_app(size=(360, 640))
    begin(app, INTRUSION)
    for text in ("Back", "Saved games", "More", "Step through", "Next", "Next"):
        app.tap(text)
    assert app.shows("Firewall 1: [5 5 . . .]")
    app.press(27)
    app.tap("Statistics")
    app.until(lambda: app.shows("d10, 60 dice: too few to tell. Roll 40 more."))
    for text in ("Back", "More", "Rematch"):
        app.tap(text)
    assert app.position == record.parse(INTRUSION).start


def test_a_move_from_a_phone_shows_in_the_app(open_app, monkeypatch):
    monkeypatch.setattr("ui.phone.network.addresses", lambda: ["127.0.0.1"])
    app = open_app()
    begin(app, IN_SECURITY)
    assert app.app.phones.server is None
    for text in ("Menu", "Connect a phone", "Back"):
        app.tap(text)
    url = app.app.phones.server.url
    assert cv2.QRCodeDetector().detectAndDecode(qr_code(url))[0] == url
    move = json.dumps(
        {"version": app.app.phones.host.version, "do": "move", "move": "hack"}
    ).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    app.app.eye.worker.submit(lambda: direct.open(url + "act", move).close(), print)
    app.until(lambda: app.shows("Chloe: Roll 6 dice"))


def test_the_language_changes_with_the_game_kept(open_app):
    app = open_app()
    begin(app, IN_SECURITY)
    for text in ("Menu", "Settings", "繁體中文", "返回"):
        app.tap(text)
    assert {"侵入", "機密文件", "黑箱交易"} <= set(app.buttons())
    assert "侵入" in open_app().buttons()


def test_the_state_outlasts_a_rotation_and_a_pause(open_app):
    app = open_app(size=(360, 640))
    begin(app, IN_SECURITY + "hack")
    app.tap_die(3)
    app.app.dispatch("on_pause")
    app.resize((640, 360))
    app.app.dispatch("on_resume")
    app.tap_die(4)
    assert (app.app.wide, app.screen.desk.draft.values) == (True, (3, 4))


def test_the_two_sounds_differ(tmp_path):
    lengths = set()
    for name in sounds.NOTES:
        sounds.write(name, tmp_path / name)
        with wave.open(str(tmp_path / name)) as file:
            lengths.add(file.getnframes())
    assert len(lengths) == 2
