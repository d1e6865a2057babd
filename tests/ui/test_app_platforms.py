"""The app on screens, keyboards and cameras other than the developer's."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.conftest import ROOT
from tests.vision.test_webcams import BUILT_IN, OVERHEAD, plugged  # noqa: F401

GAME = "Game: In Security\nPlayers: A, B\nSecrets: 2 2\nPool: 3 4\n\nhack"
KEY_3, KEY_Z = 32, 29  # scancodes

AS_ON_WINDOWS = """
import pathlib, sys
from ui.app.launch import configure
configure()
import kivy.metrics
kivy.metrics.platform = "win"  # macOS takes the same branch
from tests.ui.driver import Driver, Text
app = Driver(pathlib.Path(sys.argv[1]))
print(min(text.font_size for text in app.widgets(Text)), kivy.metrics.sp(17))
app.close()
"""


def test_text_has_its_size_where_kivy_takes_the_density_from_the_window(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", AS_ON_WINDOWS, tmp_path], cwd=ROOT)
    smallest, usual = map(float, output.split())
    assert smallest >= 12
    assert usual >= 17


@pytest.mark.parametrize(("top", "maximised"), [(170, False), (14, True), (-10, True)])
def test_a_window_too_tall_for_the_screen_is_maximised(open_app, monkeypatch, top, maximised):
    from ui.app import scaling

    monkeypatch.setattr(scaling, "Window", window := Mock(top=top, left=90))
    scaling.fit_screen()
    assert window.maximize.called == maximised


def hold(app, character, scancode, modifiers=(), repeats=0):
    """Presses and releases a key with the events that Kivy's window sends."""
    from kivy.core.window import Window

    press = ord(character), scancode, character, list(modifiers)
    for _ in range(1 + repeats):
        if not Window.dispatch("on_key_down", *press):
            Window.dispatch("on_keyboard", *press)
    Window.dispatch("on_key_up", *press[:2])
    app.settle()


def test_a_held_key_counts_once_and_digits_need_no_shift(open_app):
    app = open_app()
    app.begin(GAME)
    hold(app, "3", KEY_3, repeats=9)
    assert len(app.game.entry.draft.slots) == 1
    hold(app, '"', KEY_3, repeats=9)  # the same key in France
    assert len(app.game.entry.draft.slots) == 2


@pytest.mark.parametrize(("letter", "scancode"), [("я", KEY_Z), ("ζ", KEY_Z), ("z", 28)])
def test_ctrl_z_undoes_on_russian_greek_and_german_keyboards(open_app, letter, scancode):
    app = open_app()
    app.begin(GAME)
    hold(app, letter, scancode, ["ctrl"])
    assert app.position.awaiting == "move"


def test_the_chooser_names_cameras_and_sees_one_being_plugged_in(open_app, plugged):  # noqa: F811
    from ui.app.camera_chooser import Preview

    plugged[:] = [BUILT_IN]
    app = open_app()
    app.tap("Camera")
    app.tap("Choose a camera")
    app.until(lambda: app.shows("Built-in"))
    plugged.insert(0, OVERHEAD)
    app.until(lambda: app.shows("C920"))
    app.touch(app.widgets(Preview)[1])
    assert app.controller.camera.cameras.source == "camera:C920"
