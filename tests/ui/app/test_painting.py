"""The app paints every screen of the gallery, and a finger reaches each of its commands."""

from dataclasses import replace

import numpy as np
import pytest

from tests.ui import window  # noqa: F401  (it configures Kivy)
from tests.ui.control.harness import Host
from tests.ui.gallery import all_situations, scenes_of
from ui.app.painting import runs_of
from ui.app.snapshot import snapshot
from ui.app.sprites import SceneLook, Sprite
from ui.app.touches import Stroke
from ui.view.drawing.scene import Lines, Node, Photo


def too_wide(scene):
    """Yields each line that Kivy's fonts draw so wide that it must be narrowed visibly."""
    for node, _, _ in scene.root.placed():
        for line in node.content.lines if isinstance(node.content, Lines) else ():
            drawn = sum(label.width for _, label, _ in runs_of(line, node.content, scene.scale))
            if drawn > (node.width * 1.05 + 2) * scene.scale:
                yield node.content.text, drawn, node.width


def unreachable(scene):
    """Yields each control that no touch on it carries out."""
    root, sent = Sprite(), []
    root.show(scene.root, SceneLook(scene.scale, True, {}))
    for sprite, _, _ in list(root.placed()):
        node, sent[:] = sprite.node, []
        if node.control and node.control.tap and node.role != "backdrop":
            root.reveal(sprite)
            x, y = next((x, y) for one, x, y in root.placed() if one is sprite)
            for across, down in ((0.5, 0.5), (0.04, 0.1), (0.96, 0.9)):
                point = x + node.width * across, y + node.height * down
                Stroke(root, point, None, lambda tap, _: sent.append(tap)).lift(point)
            if node.control.tap not in sent:
                yield node.name


@pytest.mark.parametrize("name", all_situations())
def test_every_text_fits_as_painted_and_every_command_can_be_touched(name, tmp_path):
    screen = all_situations()[name](host := Host(tmp_path))
    screen.device.notices.dismiss()
    board = screen.scene.stamp is not None
    scenes = list(scenes_of(screen) if board else scenes_of(screen, [(360, 640)]))
    assert [line for scene in scenes for line in too_wide(scene)] == []
    assert list(unreachable(scenes[0])) == []
    host.controller.stop()


def test_photos_and_glows_are_the_right_way_up():
    pixels = np.zeros((40, 40, 3), np.uint8)
    pixels[:20] = 255
    photo = Photo("", (0, 0, 1, 1), False, pixels, None)
    for node in (Node(0, 0, 40, 40, content=photo, radius=8), Node(0, 0, 40, 40, glow="#ffffff")):
        for radius in (0, 8):
            painted = snapshot(replace(node, radius=radius), 1).convert("L")
            assert painted.getpixel((20, 8)) > 150 > painted.getpixel((20, 34)), node
