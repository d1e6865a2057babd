"""The app: a stack of screens in a window, in front of one Controller."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.textinput import TextInput
from kivy.utils import platform

from companion.core.messages import Message, msg
from ui.app import keys, scaling, theme
from ui.app.clock import KivyClock
from ui.app.device_camera import device_frames
from ui.app.display import display
from ui.app.files import Files
from ui.app.notices import Notices
from ui.app.refusals import attempt, refused
from ui.app.screens.base import Screen
from ui.app.screens.home import HomeScreen
from ui.app.screens.locked import LockedScreen
from ui.app.screens.play import PlayScreen
from ui.app.screens.runs import RunsScreen
from ui.app.sheets import Sheet
from ui.app.shell import SCREEN
from ui.app.trouble import TroubleAlert, ask_before_losing
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.control.storage import report_of
from ui.control.viewer import Viewer
from ui.phone.hosting import Hosting
from ui.view.blocks import Dialog
from vision.camera import Feed
from vision.sources import is_index

ESCAPE = 27  # also Android's back button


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
        self.notices, self.phones = Notices(), Hosting(self.controller)
        self.files = Files(self.controller, self.notices)
        self.screens: list[Screen] = []

    def build(self) -> BoxLayout:
        Window.clearcolor, Window.softinput_mode = theme.NIGHT, "below_target"
        self._window_events = {
            "on_keyboard": self._key,
            "on_drop_file": self._dropped,
            "on_request_close": self._closing,
            "size": self._resized,
        }
        Window.bind(**self._window_events)
        keys.install()
        self._resized()
        self._apply_settings()
        refused.connect(self.notices.show)
        self.controller.notices.connect(self._tell)
        self.controller.settings_changed.connect(self._apply_settings)
        self.phones.game_opened.connect(self._started_by_phone)
        return BoxLayout(orientation="vertical", padding=dp(8), spacing=dp(8))

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: Any) -> bool:
        return False

    def on_start(self) -> None:
        self.push(HomeScreen(self))
        self.controller.start()
        with closing(Viewer(self.controller, follows=True, name=SCREEN)) as viewer:
            if viewer.game:
                self.play(viewer.game)
            elif self.lent:
                self.push(LockedScreen(self))
        attempt(self.phones.resume)
        if notice := self.controller.storage_notice:
            self.notices.show(notice)
        TroubleAlert(self)

    def on_pause(self) -> bool:
        """Lets go of the camera, which a phone takes away from an app in the background."""
        self.controller.camera.close()
        return True

    def on_resume(self) -> None:
        self._go(self.screens)

    def on_stop(self) -> None:
        if self.screens:
            Window.unbind(**self._window_events)
            refused.disconnect(self.notices.show)
            self._go([])
            self.phones.stop()
            if lost := self.controller.stop():
                print(report_of(lost), file=sys.stderr)
            self._clock.stop()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def lent(self) -> bool:
        return self.controller.table_state.loan(SCREEN) is not None

    def push(self, screen: Screen) -> None:
        self._go([*self.screens, screen])

    def back(self) -> None:
        """Goes to the screen behind. A Hacker who has been handed the device cannot leave the run."""
        screen = self.screen
        if not (self.lent and isinstance(screen, PlayScreen | LockedScreen)):
            self._go(self.screens[:-1] or self.screens)
        elif isinstance(screen, PlayScreen) and screen.viewer.game:
            screen.ask_pin()
        else:
            self._go([self.screens[0], LockedScreen(self)])

    def play(self, game: OpenGame) -> None:
        behind = [RunsScreen(self)] if game.terms else []
        kept = self.screens[:1] if game.trial is None else self.screens
        self._go([*kept, *behind, PlayScreen(self, game)])

    def show_runs(self, first: Dialog | None) -> None:
        self._go([self.screens[0], RunsScreen(self, first)])

    def _go(self, screens: list[Screen]) -> None:
        if self.screens:
            self.screen.leave()
        Window.release_all_keyboards()
        gone, self.screens = [screen for screen in self.screens if screen not in screens], screens
        for screen in gone:
            screen.close()
        self.root.clear_widgets()
        if screens:
            self.root.add_widget(self.screen)
            self._direct_camera()
            self.screen.enter()

    def _direct_camera(self) -> None:
        """Gives the camera to the screen in front if that uses it, or else to the game behind it."""
        camera, own = self.controller.camera, self.screen.uses_camera
        games = [s.viewer.game for s in self.screens[::-1] if isinstance(s, PlayScreen)]
        game = games[0] if games and games[0] and not games[0].demo and not own else None
        self.controller.watch(game)
        if game or own:
            camera.start()
        else:
            camera.close()

    def _started_by_phone(self, game: OpenGame) -> None:
        """Shows a phone's new game, unless someone is in the middle of something else here."""
        if self.lent:
            return
        if self.screen.gives_way:
            self.play(game)
        else:
            started, id = msg("A phone has opened another game."), game.table.id
            self.notices.offer(
                started, msg("Tap here to open it."), lambda: self.play(self.controller.open(id))
            )

    def _tell(self, notice: Message) -> None:
        """Shows a notice, except to a Hacker, since it may be about another run."""
        if not self.lent:
            self.notices.show(notice)

    def _closing(self, *_: Any, **__: Any) -> bool:
        """Keeps the window open, and asks first, while something has not been saved."""
        losses = self.controller.storage.losses()
        if any(loss.text for loss in losses) and not self.lent:
            ask_before_losing(self, losses, self.stop)
            return True
        return False

    def _apply_settings(self) -> None:
        display.zoom = 1.2 if self.controller.settings.now.large_text else 1.0
        display.language = self.controller.language

    def _resized(self, *_: Any) -> None:
        if scaling.magnify() and self.screens:
            self._go(self.screens)
        display.wide = Window.width >= dp(620) and Window.width > Window.height * 1.1
        display.roomy = display.wide and Window.height > dp(520)

    def _key(
        self, _window: Any, key: int, _scancode: Any, text: str | None, modifiers: list[str]
    ) -> bool:
        if any(isinstance(child, Sheet) for child in Window.children):
            return False
        if key == ESCAPE and platform == "android" and len(self.screens) == 1:
            return False  # Kivy sends the app to the background
        if key == ESCAPE:
            attempt(self.back)
            return True
        if not any(
            isinstance(widget, TextInput) and widget.focus
            for widget in self.screen.walk(restrict=True)
        ):
            attempt(lambda: self.screen.key(key, text or "", modifiers))
        return False

    def _dropped(self, _window: Any, name: bytes, *_: Any) -> None:
        attempt(lambda: self.screen.dropped(Path(os.fsdecode(name))))


def survive_faults(app: DiceApp) -> None:
    """Keeps the window open after a fault in the app, which the Controller reports."""

    class Survivor(ExceptionHandler):
        def handle_exception(self, error: BaseException) -> Any:
            if not isinstance(error, Exception):
                return ExceptionManager.RAISE
            app.controller.report_fault(error)
            return ExceptionManager.PASS

    ExceptionManager.add_handler(Survivor())
