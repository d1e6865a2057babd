"""The app: one window that shows one device of one Controller."""

import sys
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Window
from kivy.utils import platform

from ui.app import keys
from ui.app.clock import KivyClock
from ui.app.device_camera import device_frames
from ui.app.surface import Surface
from ui.commands import Command, Stamp
from ui.control.connecting import connect
from ui.control.controller import Controller
from ui.control.storage import report_of
from ui.view.drawing.scene import Tap
from vision.camera import Feed
from vision.sources import is_index


def open_feed(source: str) -> Feed:
    """Opens a source in the way that this platform needs."""
    if platform == "android" and is_index(source):
        return Feed(source, device_frames)
    return Feed(source)


class DiceApp(App):
    title = "Dice Companion"
    use_kivy_settings = False

    def __init__(self, folder: Path, camera: str | None = None) -> None:
        super().__init__()
        self._clock = KivyClock()
        self.controller = Controller(folder, self._clock, camera)
        self.controller.camera.connect = open_feed
        self.controller.start()
        self.device = connect(self.controller, "app")

    def build(self) -> Surface:
        Window.softinput_mode = "below_target"
        keys.install()
        return Surface(self.device, self._perform)

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: Any) -> bool:
        return False

    def on_stop(self) -> None:
        self.device.close()
        if lost := self.controller.stop():
            print(report_of(lost), file=sys.stderr)
        self._clock.stop()

    def _perform(self, tap: Tap, stamp: Stamp | None) -> None:
        if isinstance(tap, Command):
            self.device.perform(tap, stamp)


def survive_faults(app: DiceApp) -> None:
    """Keeps the window open after a fault in the app, which the Controller reports."""

    class Survivor(ExceptionHandler):
        def handle_exception(self, error: BaseException) -> Any:
            if not isinstance(error, Exception):
                return ExceptionManager.RAISE
            app.controller.report_fault(error)
            return ExceptionManager.PASS

    ExceptionManager.add_handler(Survivor())
