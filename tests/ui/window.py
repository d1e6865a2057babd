"""Opens Kivy's window, off the screen where there is no display. Import it before anything of Kivy's."""

import os
import sys

from ui.app.launch import configure

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
configure()

from kivy.core.window import Window  # noqa: E402, F401

from ui.app.snapshot import snapshot  # noqa: E402


def painted(scene):
    """Returns a scene as the app paints it."""
    return snapshot(scene.root, scene.scale)
