"""The app in a real window, worked by touches and keys."""

from unittest.mock import Mock

import pytest

from companion.core.messages import verbatim
from tests.conftest import INTRUSION
from tests.ui.driver import Window
from ui.commands.camera import MarkArea, ShowCameraSetup
from ui.commands.play import PlaceDice, ShowRules
from ui.control.storage import Loss
from ui.view.drawing.scene import ShareNode
from vision import images

GAME = "Game: In Security\nPlayers: Ada, Bo\nSecrets: 2 2\nPool: 3 4\n"
TAB, ENTER, ESCAPE = 9, 13, 27


@pytest.fixture
def dialog(monkeypatch):
    """Stands in for the system's file dialog."""
    monkeypatch.setattr("plyer.filechooser", chooser := Mock())
    return chooser


def test_a_game_is_played_by_touch_and_reopens_where_it_was(open_app):
    app = open_app(size=(390, 664))
    app.begin(GAME)
    app.tap("Hack")
    for value in (1, 2, 3, 4, 5, 6)[: app.position.dice_wanted]:
        app.tap_die("keys", value)
    played = app.position
    assert played.pool[:3] == (1, 2, 3)
    assert open_app().position == played


def test_a_tap_is_refused_if_the_game_moves_under_the_finger(open_app):
    from kivy.base import EventLoop

    from tests.ui.driver import Finger
    from ui.commands.play import Play

    app = open_app()
    app.begin(GAME)
    finger = Finger(*app.point(next(n for n in app.controls() if n.name.startswith("Hack"))))
    EventLoop.post_dispatch_input("begin", finger)
    app.game.apply(Play("documents 3"))
    app.settle()
    EventLoop.post_dispatch_input("end", finger)
    assert len(app.game.table.steps) == 1
    assert "moved on" in app.notice


def test_what_is_typed_outlives_a_refusal_and_names_stay_text(open_app):
    app = open_app()
    app.begin(GAME)
    app.tap("Ada")
    app.type("Name", "Bo", enter=True)
    assert (app.field("Name").value, app.position.names) == ("Bo", ["Ada", "Bo"])
    app.type("Name", "[b]阿達&", enter=True)
    assert app.position.names == ["[b]阿達&", "Bo"]
    assert app.shows("[b]阿達&")


def test_the_keyboard_alone_reaches_a_button_and_closes_a_sheet(open_app):
    app = open_app()
    app.begin(GAME)
    while not (app.app.root.focused and app.app.root.focused.node.name == "Menu"):
        app.press(TAB)
    app.press(ENTER)
    assert app.title == "Menu"
    app.press(ESCAPE)
    assert app.title == "In Security"


def test_a_long_sheet_scrolls_under_a_finger_without_tapping(open_app):
    app = open_app(size=(390, 664))
    app.begin(GAME)
    app.send(ShowRules())
    app.settle()
    app.drag((200, 100), (200, 200), (200, 400))
    assert max(sprite.scroll for sprite, _, _ in app.app.root.root.placed()) >= 300
    assert app.title.startswith("Rules")


def test_dice_are_dragged_to_a_firewall(open_app):
    app = open_app()
    app.begin(INTRUSION, 1)
    group = next(node for node in app.nodes() if node.control and node.control.drops)
    key, command = group.control.drops[0]
    assert isinstance(command, PlaceDice)
    before, target = app.view, next(node for node in app.nodes() if node.key == key)
    app.drag(app.point(group), app.point(target, 0.4), app.point(target))
    assert app.view != before
    assert not app.notice


def test_the_rolling_area_is_dragged_out_and_remembered(open_app, photo, tmp_path):
    (still := tmp_path / "table.jpg").write_bytes(images.jpeg(photo))
    app = open_app(camera=str(still))
    app.send(ShowCameraSetup())
    app.until(lambda: "Next" in app.buttons())
    app.tap("Next")
    picture = next(node for node in app.nodes() if node.control and node.control.drag == MarkArea())
    app.drag(*(app.point(picture, *at) for at in ((0.2, 0.1), (0.5, 0.5), (0.8, 0.6))))
    again = open_app(camera=str(still))
    assert again.controller.camera.setup.area == pytest.approx((0.2, 0.1, 0.8, 0.6), abs=0.01)


def test_a_photo_comes_from_the_systems_dialog_or_is_dropped(open_app, dialog, photo, tmp_path):
    (path := tmp_path / "roll.jpg").write_bytes(images.jpeg(photo))
    app = open_app()
    app.begin("Game: In Security\nPlayers: Ada, Bo\nSecrets: 2 2\nAccess: 2 2\nPool: 3 4 4\n\nhack")
    dialog.open_file.return_value = [str(tmp_path / "gone.jpg")]
    app.tap("Photo")
    app.until(lambda: "cannot be read" in app.notice)
    Window.dispatch("on_drop_file", bytes(path), 0, 0)
    app.until(lambda: app.position.pool == (1, 3, 4, 6, 6) or app.game.entry.draft)


def test_a_record_and_a_picture_are_saved_where_the_dialog_says(open_app, dialog, tmp_path):
    app = open_app()
    app.begin(GAME)
    dialog.save_file.return_value = [str(saved := tmp_path / "saved")]
    app.tap("Menu", "Export", "Save to a file")
    app.until(saved.exists)
    assert saved.read_text().startswith("Game: In Security")
    app.app._perform(ShareNode(app.scene.root, "win"), None)
    app.until(lambda: saved.read_bytes().startswith(b"\x89PNG"))
    assert app.controller.settings.now.folder == str(tmp_path)


def test_a_system_with_no_file_dialog_says_what_to_install(open_app, dialog):
    app = open_app()
    app.begin(GAME)
    dialog.save_file.side_effect = OSError
    app.tap("Menu", "Export", "Save to a file")
    app.until(lambda: "zenity" in app.notice)


def test_a_sheet_and_what_is_typed_in_it_outlast_a_rotation_and_a_pause(open_app):
    app = open_app()
    app.begin(GAME)
    app.tap("Ada")
    app.type("Name", "Adele")
    app.resize((400, 800))
    assert app.app.dispatch("on_pause")
    app.app.dispatch("on_resume")
    app.settle()
    assert (app.scene.root.width, app.app.root.entry.text) == (400, "Adele")


def test_the_window_asks_before_it_closes_on_a_game_that_is_not_saved(open_app, monkeypatch):
    app = open_app()
    assert not Window.dispatch("on_request_close")
    monkeypatch.setattr(app.controller.storage, "losses", lambda: [Loss(verbatim("A game"), GAME)])
    monkeypatch.setattr(app.app, "stop", stop := Mock())
    assert Window.dispatch("on_request_close")
    app.settle()
    app.tap("Close the app anyway")
    assert stop.called
