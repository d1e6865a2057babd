"""The app: one window that shows one device of one Controller."""

import io
import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Window
from kivy.utils import get_color_from_hex, platform

from companion.core.messages import msg
from ui.app import keys
from ui.app.clock import KivyClock
from ui.app.device_camera import device_frames
from ui.app.files import Files
from ui.app.snapshot import snapshot
from ui.app.speaking import Loudspeaker
from ui.app.surface import Surface
from ui.commands import Answer, Stamp
from ui.commands.storage import AskBeforeClosing, CloseApp
from ui.control.connecting import connect
from ui.control.controller import Controller
from ui.control.devices.device import OfferedFile
from ui.control.storage import report_of
from ui.phone.hosting import Hosting
from ui.view.blocks import Link, Paste, PickFile
from ui.view.drawing.scene import CopyText, ShareNode, Tap
from ui.view.theme import COLOURS
from vision.camera import Feed
from vision.sources import is_index

NO_VOICE = msg("No voice for this language is installed, so nothing is said aloud.")
SHARED_SCALE = 2  # pixels for each point of a picture to share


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
        if platform == "android":
            self.controller.camera.fixed = {"0": msg("Back camera"), "1": msg("Front camera")}
        self.phones = Hosting(self.controller)
        self.controller.start()
        self.device = connect(self.controller, "app")
        self.files, self._loudspeaker = Files(self.device), Loudspeaker(self._voice_missing)
        self._open = True

    def build(self) -> Surface:
        Window.clearcolor = get_color_from_hex(COLOURS["ground"])
        Window.softinput_mode = "below_target"
        self._window_events = {
            "on_keyboard": self._key,
            "on_drop_file": self._dropped,
            "on_request_close": self._closing,
        }
        Window.bind(**self._window_events)
        keys.install()
        self.device.files.connect(self.files.save)
        surface = Surface(self.device, self._perform)
        surface.shown.connect(self._loudspeaker.utter)
        return surface

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: Any) -> bool:
        return False

    def on_start(self) -> None:
        self.device.attempt(self.phones.resume)

    def on_pause(self) -> bool:
        """Lets go of the camera, which a phone takes away from an app in the background."""
        self.controller.camera.close()
        return True

    def on_resume(self) -> None:
        if self.device.camera_user:
            self.controller.camera.start()

    def on_stop(self) -> None:
        if self._open:
            self._open = False
            Window.unbind(**self._window_events)
            self.root.close()
            self._loudspeaker.close()
            self.device.close()
            self.phones.stop()
            if lost := self.controller.stop():
                print(report_of(lost), file=sys.stderr)
            self._clock.stop()

    def _perform(self, tap: Tap, stamp: Stamp | None) -> None:
        from kivy.core.clipboard import Clipboard

        match tap:
            case CopyText(text):
                Clipboard.copy(text)
                self.device.notices.show(msg("Copied."), "gain")
            case Paste(name):
                with suppress(UnicodeError):  # the clipboard holds a picture
                    self.device.perform(Answer(name, str(Clipboard.paste() or "")))
            case CloseApp():
                self.stop()
            case Link(url):
                webbrowser.open(url)
            case PickFile(command):
                self.files.pick(command, stamp)
            case ShareNode(node, name):
                snapshot(node, SHARED_SCALE).save(picture := io.BytesIO(), "png")
                self.files.save(OfferedFile(f"{name}.png", picture.getvalue()))
            case _:
                self.device.perform(tap, stamp)

    def _key(self, _window: Any, key: int, _code: Any, _text: Any, modifiers: list[str]) -> bool:
        """Leaves a key that means nothing here to Kivy. On Android, Back then leaves the app."""
        return self.root.press(keys.name_of(key, modifiers))

    def _dropped(self, _window: Any, name: bytes, *_: Any) -> None:
        scene, path = self.root.scene, Path(os.fsdecode(name))
        if command := scene.dropped:
            self.device.attempt(lambda: self.files.send(command, path, scene.stamp))

    def _closing(self, *_: Any, **__: Any) -> bool:
        """Keeps the window open, and asks first, while something has not been saved."""
        unsaved = any(loss.text for loss in self.controller.storage.losses())
        return (
            unsaved
            and self.device.allows(AskBeforeClosing())
            and self.device.perform(AskBeforeClosing())
        )

    def _voice_missing(self) -> None:
        self._clock.call_soon(lambda: self.device.notices.show(NO_VOICE))


def survive_faults(app: DiceApp) -> None:
    """Keeps the window open after a fault in the app, which the Controller reports."""

    class Survivor(ExceptionHandler):
        def handle_exception(self, error: BaseException) -> Any:
            if not isinstance(error, Exception):
                return ExceptionManager.RAISE
            app.controller.report_fault(error)
            return ExceptionManager.PASS

    ExceptionManager.add_handler(Survivor())
