import json

from tests.ui.driver import Window
from vision import images


def test_teaching_a_profile_and_keeping_corrected_photos(open_app, photo, tmp_path):
    (tmp_path / "roll.jpg").write_bytes(images.jpeg(photo))
    app = open_app()
    app.tap("Settings")
    app.tap("Keep corrected photos")
    for text in ("Back", "Camera", "Teach it my dice", "New profile"):
        app.tap(text)
    app.type(0, "Bone")
    app.tap("Save")
    Window.dispatch("on_drop_file", bytes(tmp_path / "roll.jpg"), 0, 0)
    app.until(lambda: "These are right" in app.buttons())
    app.tap_die(3)
    app.tap_die(2)
    app.tap("These are right")
    assert app.shows("Taught so far: 5 dice")
    assert app.shows("Still needed: more of 1, 2, 3, 4, 5, 6.")
    app.until(lambda: app.shows("Teaching has"))
    assert sorted(e.value for e in app.controller.recognition.profiles.open("Bone")) == [
        1,
        2,
        4,
        6,
        6,
    ]
    kept = json.loads((tmp_path / "corrected-photos/labels.jsonl").read_text())
    assert sorted(die["value"] for die in kept["dice"]) == [1, 2, 4, 6, 6]
    app.tap("Reset")
    assert app.shows("Taught so far: 0 dice")
