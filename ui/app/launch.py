"""Configures Kivy, which must happen before its window is imported, and opens the app."""

import os
import sys
from pathlib import Path

from companion.core.messages import msg

ICON = Path(__file__).with_name("icon.png")


def configure() -> None:
    """Stops Kivy from taking the arguments, stderr, Escape and the right mouse button."""
    for name in ("NO_ARGS", "NO_CONFIG", "NO_FILELOG", "NO_CONSOLELOG"):
        os.environ.setdefault(f"KIVY_{name}", "1")
    os.environ.setdefault("KIVY_LOG_MODE", "PYTHON")
    os.environ.setdefault("KIVY_IMAGE", "sdl2,tex")
    os.environ.setdefault("KIVY_CLIPBOARD", "android,sdl2")
    os.environ.setdefault("KIVY_WINDOW", "sdl2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides an input method's candidates
    import logging

    logging.getLogger("kivy").addHandler(logging.NullHandler())
    logging.getLogger("kivy").propagate = False
    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    Config.set("kivy", "window_icon", str(ICON))
    if Config.has_option("input", "mouse"):  # Android has none, and with one each tap comes twice
        Config.set("input", "mouse", "mouse,disable_multitouch")
    Config.remove_option("input", "%(name)s")  # on Linux it takes a touchpad for a touch screen
    graphics = {"width": 1180, "height": 740, "minimum_width": 360, "minimum_height": 360}
    for key, value in (graphics | {"allow_screensaver": 0, "multisamples": 0}).items():
        Config.set("graphics", key, str(value))


def system_language() -> str:
    """Returns the language of Android or macOS, which give an app that is opened by its icon no LANG."""
    if "ANDROID_ARGUMENT" in os.environ:
        from jnius import autoclass

        return str(autoclass("java.util.Locale").getDefault().toString())
    if sys.platform == "darwin":
        from pyobjus import autoclass

        return str(autoclass("NSLocale").preferredLanguages().objectAtIndex_(0).UTF8String())
    return ""


def launch(folder: Path, camera: str | None) -> int:
    """Runs the app until it is closed, and returns the exit status."""
    no_window = msg("No window can be opened here. For commands that need none, see --help.")
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        print(no_window, file=sys.stderr)
        return 1
    if sys.platform == "linux" and "ANDROID_ARGUMENT" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")  # never "offscreen"
    if language := system_language():
        os.environ.setdefault("LANG", language)
    configure()
    from kivy.core.window import Window

    if Window is None:
        print(no_window, file=sys.stderr)
        return 1
    from ui.app.app import DiceApp, survive_faults
    from ui.app.scaling import fit_screen

    if "ANDROID_ARGUMENT" not in os.environ:
        fit_screen()
    app = DiceApp(folder, camera)
    survive_faults(app)
    app.run()
    return 0
