import itertools
import threading
import time

import pytest
from ui.app.blocks import TapScoreRow
from ui.app.camera_chooser import Preview
from ui.app.widgets import NeonButton, Tappable

from companion.core import record
from companion.core.game import Roll, Source
from tests.conftest import IN_SECURITY
from tests.ui.driver import Window
from ui.view.in_security import wording as view
from vision import images
from vision.camera import Feed, Frame, frames

# Each roll, and then the taps that follow it.
SCRIPT = [
    ([6], ["Office Party", "[b]Bo", "Lucky", "Hack"]),
    ([2, 3, 5], ["Password Database", "Encryption", "Turn no die", "Two-Man Job", "Lucky", "Hack"]),
    ([2, 2, 4], ["Password Database", "Two-Man Job", "Hack"]),
    (
        [1, 3, 5],
        ["Other choices", "Identical dice", "Password Database", "Encryption", "Lucky", "Hack"],
    ),
    ([2, 2, 4], ["Classified Documents", "Two-Man Job", "Hack"]),
    ([2, 3, 5], ["Back Door Deal", "Classified Documents", "Two-Man Job", "Hack"]),
    ([1, 4, 5], ["Password Database", "Back Door Deal"]),
]


def test_a_whole_game_with_rolls_read_from_video(open_app, film, tmp_path):
    scene, landed = film(seed=7, size=(480, 270)), []
    scene.wait(0.5)
    for values, _ in SCRIPT:
        scene.wait(0.1)
        scene.throw(scene.spread(values), 0.3)
        scene.wait(1.8)  # a picture that freezes in full motion may only have stalled
        landed.append(len(scene.frames))
        scene.dice = []
    scene.save(tmp_path / "game.mp4")

    may_throw = threading.Semaphore(0)

    def between_turns(source):
        """The video, paused before each throw until the players have made their moves."""
        for number, frame in enumerate(frames(source)):
            if number in [0, *landed]:
                may_throw.acquire()
            yield frame

    app = open_app(camera=str(tmp_path / "game.mp4"))
    app.controller.camera.connect = lambda source: Feed(source, between_turns)
    app.controller.change_settings(follow_moves=False)
    app.tap("In Security")
    for seat, name in enumerate(["Ada", "[b]Bo", "小明"]):
        app.type(seat, name)
    app.tap("Ada")
    app.tap("Start")
    for values, taps in SCRIPT:
        assert app.shows(f"Roll {len(values)} di")
        may_throw.release()
        app.until(lambda: app.position.awaiting == "move")
        assert list(app.position.pool) == values
        for text in taps:
            app.tap(text)
    assert app.shows("Ada wins")
    rolls = [step.event for step in app.game.table.steps if isinstance(step.event, Roll)]
    assert [roll.source for roll in rolls] == [Source.CAMERA] * len(SCRIPT)
    app.tap("Undo")
    assert app.position.awaiting == "move"


def test_typed_play_offers_only_legal_moves_and_reopens_where_it_was(open_app):
    app = open_app(size=(360, 640))
    app.tap("In Security")
    app.type(1, "Player 1")
    app.tap("Start")
    assert app.shows("used twice")
    app.type(1, "Bo")
    app.tap("Start")
    assert app.shows("No camera is chosen")
    app.tap_die(5)
    assert app.buttons() == [
        "Back",
        "Undo",
        "Menu",
        "Hack",
        "Back Door Deal",
        "Encryption",
        "Advice",
        "Rules",
        "Log",
    ]
    assert app.shows("Office Party: Needs a 6.")
    app.tap("Hack")
    for key in "2255":
        app.press(ord(key))
    app.tap("Encryption")
    app.tap_die(6, 0)
    assert app.shows("Turn a 2 to 6")
    assert app.shows("Encryption: this Hack costs 2")
    position = app.position
    assert position.pool == (2, 5, 6)
    app = open_app()
    assert app.position == position
    app.press(27)
    assert "Continue" in app.buttons()


def test_picking_up_a_game_under_way(open_app):
    app = open_app()
    for text in (
        "In Security",
        "Pick up a game under way",
        "+",
        "Player 2",
        str(view.HOUSE_RULES["stash-twins"]),
    ):
        app.tap(text)
    app.tap_die(4, 0)
    app.tap("Office Party: no Scavenging this turn")
    app.tap("Start")
    headers = "Secrets: 2 1 1\nTurn: Player 2\nPool: 4\nEffect: party\nRules: stash-twins"
    assert (
        app.position
        == record.parse(
            f"Game: In Security\nPlayers: Player 1, Player 2, Player 3\n{headers}"
        ).start
    )


def test_a_photo_with_the_wrong_count_is_corrected_by_taps(open_app, photo, tmp_path):
    (tmp_path / "roll.jpg").write_bytes(images.jpeg(photo))
    app = open_app()
    app.begin("Game: In Security\nPlayers: A, B, C\nPool: 2")
    app.tap("Hack")
    app.tap("Read a photo")
    app.type(0, str(tmp_path / "camera.json"))
    app.tap("Open")
    app.until(lambda: app.shows("This is not a picture"))
    Window.dispatch("on_drop_file", bytes(tmp_path / "roll.jpg"), 0, 0)
    app.until(lambda: app.shows("I see 5 dice, expected 4."))
    app.tap_die(6, 0)
    app.tap("Remove it")
    app.tap("Use these")
    assert app.position.pool == (1, 3, 4, 6)


def test_the_demo_reads_its_throws_and_is_not_saved(open_app):
    app = open_app()
    app.demo("intrusion")
    app.until(lambda: app.position.rolled)
    assert app.game.table.steps[-1].event.source is Source.DEMO
    assert app.controller.journal.games() == []


def test_a_record_is_imported_exported_deleted_and_restored(open_app, tmp_path):
    (tmp_path / "in.txt").write_text(IN_SECURITY)
    app = open_app()
    for text in ("Saved games", "Import a record"):
        app.tap(text)
    app.type(0, str(tmp_path / "in.txt"))
    for text in ("Open", "Menu", "Export the record", "Save to a file"):
        app.tap(text)
    app.type(0, str(tmp_path / "out.txt"))
    app.tap("Save")
    assert record.read(tmp_path / "out.txt") == record.parse(IN_SECURITY)
    for text in ("Back", "Saved games", "More", "Delete"):
        app.tap(text)
    assert app.shows("No games yet.")
    app.touch(app.app.notices.banner)
    assert app.shows("Edward 3, Bradley 3, Chloe 2")


def test_the_rolling_area_is_dragged_out_and_remembered(open_app, film, tmp_path):
    scene = film()
    scene.wait(0.3)
    scene.save(tmp_path / "table.mp4")
    app = open_app()
    for text in ("Camera", "Choose a camera", "A video file"):
        app.tap(text)
    app.type(0, str(tmp_path / "table.mp4"))
    app.tap("Open")
    app.until(lambda: app.controller.camera.live)
    left, top, width, height = app.screen.ids.view.placing()
    app.drag((left + width * 0.2, top - height * 0.1), (left + width * 0.7, top - height * 0.9))
    camera = open_app().controller.camera
    assert camera.source == str(tmp_path / "table.mp4")
    assert [round(edge, 1) for edge in camera.setup.area] == [0.2, 0.1, 0.7, 0.9]


def test_touch_targets_are_48_dp_and_on_screen_on_a_phone(open_app):
    app = open_app(size=(360, 640))
    for text in (
        "In Security",
        "Add a player",
        "Pick up a game under way",
        "Start",
        "Hack",
        "Menu",
    ):
        app.tap(text)
        # A row of the scoreboard is only a shortcut to a button in the menu.
        targets = [one for one in app.widgets(Tappable) if not isinstance(one, TapScoreRow)]
        assert min(min(target.size) for target in targets) >= 48
        assert max(target.to_window(target.right, 0)[0] for target in targets) <= 360


def test_a_camera_is_picked_from_previews_and_play_goes_on_when_it_is_gone(
    open_app, photo, monkeypatch
):
    plugged = {"camera:Two"}
    monkeypatch.setattr("vision.webcams.connected", lambda: {0: "camera:Busy", 2: "camera:Two"})

    def only_camera_two(source):
        for n in itertools.count():
            time.sleep(0.05)
            if source not in plugged:
                raise images.PictureError(images.Problem.NO_CAMERA)
            yield Frame(photo + n % 2, n / 20)

    for module in ("app", "camera_chooser"):
        monkeypatch.setattr(f"ui.app.{module}.Feed", lambda source: Feed(source, only_camera_two))
    app = open_app()
    app.tap("Camera")
    app.tap("Choose a camera")
    app.until(lambda: app.shows("Two"))
    app.touch(*app.widgets(Preview))
    app.until(lambda: app.shows("The picture is good."))
    app.begin("Game: In Security\nPlayers: A, B, C\nPool: 1 1\nhack")
    app.until(lambda: "Use these" in app.buttons())
    plugged.clear()
    app.until(lambda: app.shows("The camera has stopped"))
    app.tap("Use these")
    assert app.position.pool == (1, 3, 4, 6, 6)


@pytest.mark.parametrize("screen", ["Camera", "In Security"])
def test_the_action_card_is_one_tap_away(open_app, tmp_path, screen):
    app = open_app()
    for text in (screen, "Print the action card", "Save for Letter"):
        app.tap(text)
    app.type(0, str(tmp_path / "card.pdf"))
    app.tap("Save")
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")


def test_four_rows_of_actions_are_in_view_at_800_by_480_under_every_notice(open_app):
    app = open_app(size=(800, 480))
    headers = "Players: A, B, C, D, E, F\nComputers: F easy\nTurn: F\nAccess: 2 1 1 1 1 1"
    app.begin(f"Game: In Security\n{headers}\nPool: 2 3 4 5 5 6\nencrypt 2>1")
    app.settle(6)
    buttons = [b for b in app.widgets(NeonButton) if b.say in view.TITLES.values()]
    assert len(buttons) == 7
    assert min(button.to_window(*button.pos)[1] for button in buttons) >= app.screen.ids.scroll.y


def test_a_game_that_was_left_does_not_answer_a_change_of_size(open_app):
    app = open_app(size=(800, 480))
    for _ in range(2):
        app.begin(IN_SECURITY)
    playing = app.screen
    app.resize((360, 640))
    app.settle()
    assert app.screen is playing
