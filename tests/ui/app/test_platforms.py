"""The app on screens, keyboards and cameras other than the developer's."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.conftest import ROOT

GAME = "Game: In Security\nPlayers: A, B\nSecrets: 2 2\nPool: 3 4\n\nhack"
KEY_3, KEY_Z = 32, 29  # scancodes

AS_ON_WINDOWS = """
import pathlib, sys
from ui.app.launch import configure
configure()
import kivy.metrics
kivy.metrics.platform = "win"  # macOS takes the same branch
from tests.ui.driver import Driver
app = Driver(pathlib.Path(sys.argv[1]))
print(app.app.root.k)
app.close()
"""


def test_text_has_its_size_where_kivy_takes_the_density_from_the_window(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", AS_ON_WINDOWS, tmp_path], cwd=ROOT)
    assert float(output) >= 1


@pytest.mark.parametrize(("top", "maximised"), [(170, False), (14, True), (-10, True)])
def test_a_window_too_tall_for_the_screen_is_maximised(open_app, monkeypatch, top, maximised):
    from ui.app import scaling

    monkeypatch.setattr(scaling, "Window", window := Mock(top=top, left=90))
    scaling.fit_screen()
    assert window.maximize.called == maximised


def test_a_held_key_counts_once_and_digits_need_no_shift(open_app):
    app = open_app()
    app.begin(GAME)
    app.press(ord("3"), KEY_3, repeats=9)
    assert len(app.game.entry.draft.slots) == 1
    app.press(ord('"'), KEY_3, repeats=9)  # the same key in France
    assert len(app.game.entry.draft.slots) == 2


@pytest.mark.parametrize(("letter", "scancode"), [("я", KEY_Z), ("ζ", KEY_Z), ("z", 28)])
def test_ctrl_z_undoes_on_russian_greek_and_german_keyboards(open_app, letter, scancode):
    app = open_app()
    app.begin(GAME)
    app.press(ord(letter), scancode, ["ctrl"])
    assert app.position.awaiting == "move"


ON_ANDROID = """
import os
os.environ.update(KIVY_NO_CONFIG="1", KIVY_NO_ARGS="1", KIVY_NO_FILELOG="1")
from kivy.config import Config
Config.remove_option("input", "mouse")  # as python-for-android's Kivy does
from ui.app.launch import configure
configure()
print(Config.has_option("input", "mouse"), os.environ["SDL_IME_SHOW_UI"])
"""


def test_no_mouse_is_added_where_kivy_has_none_and_input_methods_show_their_candidates():
    assert subprocess.check_output([sys.executable, "-c", ON_ANDROID], cwd=ROOT).split() == [
        b"False",
        b"1",
    ]


def test_android_and_macos_are_asked_for_their_language(monkeypatch):
    from ui import language
    from ui.app.launch import system_language

    java, cocoa = Mock(), Mock()
    java.autoclass().getDefault().toString.return_value = "zh_TW_#Hant"
    cocoa.autoclass().preferredLanguages().objectAtIndex_().UTF8String.return_value = "zh-Hant-TW"
    monkeypatch.setitem(sys.modules, "jnius", java)
    monkeypatch.setitem(sys.modules, "pyobjus", cocoa)
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    found = [system_language()]
    monkeypatch.setenv("ANDROID_ARGUMENT", "app")
    for name in [*found, system_language()]:
        monkeypatch.setenv("LANG", name)
        assert language.code("") == "zh_TW"
