"""The app: what is stored, the camera, the stack of screens, and notices."""

import contextlib
import os
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import Metrics, dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.textinput import TextInput
from kivy.utils import platform

from calibration.camera_setup import Cameras
from companion.adviser import Adviser
from companion.errors import GameError
from companion.game import Event, Position
from companion.history import Played, played
from companion.in_security.rules import InSecurity
from companion.intrusion.library import Library
from companion.journal import Journal
from companion.messages import Message, msg
from companion.table import Table
from ui import language
from ui.app import theme
from ui.app.demo import Projector, demo_start
from ui.app.eye import Eye
from ui.app.learning import Learning
from ui.app.phones import Phones
from ui.app.screens.base import Screen
from ui.app.screens.home import HomeScreen
from ui.app.screens.in_security import InSecurityScreen
from ui.app.screens.intrusion import IntrusionScreen
from ui.app.screens.play import PlayScreen
from ui.app.sheets import Sheet
from ui.app.widgets import NeonButton
from ui.app.worker import Worker
from ui.settings import JOURNAL, Settings

ESCAPE = 27  # also Android's back button
NOTICE_SECONDS = 7
T = TypeVar("T")


class DiceApp(App):
    title = "Dice Companion"
    use_kivy_settings = False
    wide = BooleanProperty(True)
    zoom = NumericProperty(1.0)

    def __init__(self, folder: Path, camera: str | None = None) -> None:
        super().__init__()
        self.folder = folder
        self.journal = Journal(folder / JOURNAL)
        self.library = Library(self.journal)
        self.preferences = Settings(folder)
        self.eye = Eye(Cameras(folder), camera)
        self.learning = Learning(folder, self.eye, self.preferences)
        self.adviser, self.thinker = Adviser(), Worker("adviser")
        self.phones = Phones(self)
        self.screens: list[Screen] = []
        self._magnified = 1.0
        self.notice: NeonButton | None = None
        self._notice_timer = Clock.create_trigger(lambda _: self.notify(None), NOTICE_SECONDS)

    def build(self) -> BoxLayout:
        Window.clearcolor, Window.softinput_mode = theme.NIGHT, "below_target"
        self._window_events = {
            "on_keyboard": self._key,
            "on_drop_file": self._dropped,
            "size": self._resized,
        }
        Window.bind(**self._window_events)
        self._resized()
        self.apply_preferences()
        return BoxLayout(orientation="vertical", padding=dp(8), spacing=dp(8))

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: Any) -> bool:
        return False

    def on_start(self) -> None:
        self.push(HomeScreen())
        self.attempt(self._reopen)
        self.attempt(self.learning.refresh)
        if self.journal.notice:
            self.notify(self.journal.notice, lasting=True)
        elif self.preferences.file.unreadable or self.eye.cameras.file.unreadable:
            self.notify(msg("Some saved settings could not be read, so the defaults are in use."))

    def on_pause(self) -> bool:
        """A phone takes the camera away from an app that is in the background."""
        self.eye.close()
        return True

    def on_resume(self) -> None:
        self._go(self.screens)

    def on_stop(self) -> None:
        Window.unbind(**self._window_events)
        self.screen.leave()
        self.eye.close(wait=0.5)
        self.eye.worker.close()
        self.learning.worker.close()
        self.thinker.close()
        self.phones.stop()
        self.journal.close()

    def apply_preferences(self) -> None:
        self.zoom = 1.2 if self.preferences.now.large_text else 1.0
        self.language = language.load(self.preferences.now.language)
        self.phones.host.configure(self.language, self.preferences.now)

    def words(self, say: object) -> str:
        """A Message in the user's language, or anything else as it is."""
        text = say.render(self.language) if isinstance(say, Message) else str(say or "")
        return text.encode("utf-8", "replace").decode()

    def attempt(self, action: Callable[[], object]) -> None:
        """Does something on a person's behalf, and tells them if it is refused."""
        try:
            action()
        except GameError as error:
            self.notify(error.message)
        except OSError as error:
            self.notify(msg("That could not be saved: {why}.", why=error.strerror or str(error)))

    def notify(
        self, say: Message | None, tone: theme.Colour = theme.AMBER, lasting: bool = False
    ) -> None:
        """A banner over everything, until it is tapped or, unless `lasting`, for a few seconds."""
        self._notice_timer.cancel()
        if self.notice:
            Window.remove_widget(self.notice)
            self.notice = None
        if say:
            placing = {"size_hint_x": 0.96, "pos_hint": {"center_x": 0.5, "top": 0.99}}
            self.notice = NeonButton(
                say=say, tone=tone, solid=True, action=lambda: self.notify(None), **placing
            )
            Window.add_widget(self.notice)
            if not lasting:
                self._notice_timer()

    def study(self, work: Callable[[Iterator[Played]], T], done: Callable[[T], object]) -> None:
        """Goes through every saved game off the UI thread, which needs a connection of its own."""
        path = self.journal.path
        if path is None:
            done(work(played(self.journal)))
            return

        def job() -> T:
            with contextlib.closing(Journal(path)) as journal:
                return work(played(journal))

        self.thinker.submit(job, done)

    def offer_undo(self, done: Message, undo: Callable[[], object]) -> None:
        self.notify(done, theme.CYAN)
        assert self.notice
        self.notice.detail = msg("Tap here to undo.")
        self.notice.action = undo
        self.notice.bind(on_release=lambda _: self.notify(None))

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self._go([*self.screens, screen])

    def back(self) -> None:
        self._go(self.screens[:-1] or self.screens)

    def begin(self, start: Position, events: tuple[Event, ...] = ()) -> None:
        self.play(Table.begin(self.journal, start, events))

    def resume(self, id: str) -> None:
        self.play(Table.resume(self.journal, id))

    def demo(self, game: str, projector: Projector | None = None) -> None:
        """A demo is not saved."""
        self.play(Table.begin(Journal(None), demo_start(game)), projector or Projector())

    def play(self, table: Table, projector: Projector | None = None) -> None:
        screen = InSecurityScreen if isinstance(table.start, InSecurity) else IntrusionScreen
        playing = screen(table, projector)
        self._go([self.screens[0], playing])
        self.phones.host.attach(playing.desk)

    def start_afresh(self, front: Screen) -> None:
        """Builds the screens again, as a change of language needs."""
        games = [type(s)(s.table, s.projector) for s in self.screens if isinstance(s, PlayScreen)]
        self._go([HomeScreen(), *games, front])
        for game in games:
            self.phones.host.attach(game.desk)

    def _go(self, screens: list[Screen]) -> None:
        if self.screens:
            self.screen.leave()
        Window.release_all_keyboards()
        self.screens = screens
        self.root.clear_widgets()
        self.root.add_widget(self.screen)
        if not self.screen.watches:
            self.eye.close()
        self.screen.enter()

    def _reopen(self) -> None:
        for game in self.journal.games(limit=1):
            if not game.over:
                self.resume(game.id)

    def _resized(self, *_: Any) -> None:
        """A window far larger than a tablet's draws everything larger."""
        plain = Metrics.density / self._magnified
        fit = min(max(Window.size) / 1280, min(Window.size) / 760) / plain
        if (magnified := max(1.0, int(fit * 4) / 4)) != self._magnified:
            self._magnified, Metrics.density = magnified, plain * magnified
            if self.screens:
                self._go(self.screens)
        self.wide = Window.width >= dp(620) and Window.width > Window.height * 1.1

    def _key(
        self, _window: Any, key: int, _scancode: Any, text: str | None, modifiers: list[str]
    ) -> bool:
        if any(isinstance(child, Sheet) for child in Window.children):
            return False
        if key == ESCAPE and platform == "android" and len(self.screens) == 1:
            return False  # Kivy sends the app to the background
        if key == ESCAPE:
            self.attempt(self.back)
            return True
        if not any(
            isinstance(widget, TextInput) and widget.focus
            for widget in self.screen.walk(restrict=True)
        ):
            self.attempt(lambda: self.screen.key(key, text or "", modifiers))
        return False

    def _dropped(self, _window: Any, name: bytes, *_: Any) -> None:
        self.attempt(lambda: self.screen.dropped(Path(os.fsdecode(name))))


def survive_faults(app: DiceApp) -> None:
    """A fault in the app is written to a file and reported, and the window stays open."""

    class Survivor(ExceptionHandler):
        def handle_exception(self, error: BaseException) -> Any:
            if not isinstance(error, Exception):
                return ExceptionManager.RAISE
            log = app.folder / "last-fault.txt"
            with contextlib.suppress(OSError):
                log.write_text("".join(traceback.format_exception(error)), "utf-8")
            app.notify(
                msg("Something went wrong in the app. The details are in {file}.", file=str(log))
            )
            return ExceptionManager.PASS

    ExceptionManager.add_handler(Survivor())
