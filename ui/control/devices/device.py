"""One device: the app's window, a phone that has joined, or a browser that runs all by itself."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from gettext import NullTranslations
from typing import Any, Literal, NamedTuple, TypeVar

from calibration.camera_setup import CameraSetup
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.messages import Message, msg
from companion.core.text import number
from ui import language
from ui.commands import Answer, Back, Command, DismissNotice, OpenDialog, Stamp, Submit, Typed
from ui.control.access.roles import HOST, HackerRole, Role
from ui.control.access.terms import Terms
from ui.control.cameras.camera import CameraController
from ui.control.cameras.page_camera import PageCamera
from ui.control.controller import Controller, problem_of
from ui.control.devices.handlers import HANDLERS
from ui.control.devices.notices import Notices
from ui.control.devices.screen import OpenScreen, Sheet
from ui.control.devices.stack import ScreenStack, blocks_of
from ui.control.scheduling.clock import Call
from ui.control.scheduling.signal import Signal
from ui.stored.settings import Preferences
from ui.stored.table_state import Loan
from ui.view.blocks import Dialog, Field, actions_in, walk
from ui.view.blocks.walking import key_of
from ui.view.screen import View

S = TypeVar("S", bound=OpenScreen)
DeviceKind = Literal["app", "phone", "browser"]
NOT_ON_SCREEN = msg("That is no longer on the screen.")
MOST_SCREENS = 16  # open at once; the oldest sheet or page above the first two then closes
MOST_ANSWERS, LONGEST_ANSWERS = 500, 500_000  # on one screen, and the letters in all of them


class OfferedFile(NamedTuple):
    """A file for the front end to save, through the system's dialog or as a download."""

    name: str
    data: bytes


class Device:
    """Holds one device's screens, and carries out its commands. No device moves another's screens.

    `name` tells it from the others after a restart. `first_screens` returns the screens that it starts
    on. A phone that was handed a `run` is shown that game alone.
    """

    def __init__(
        self,
        controller: Controller,
        kind: DeviceKind,
        name: str,
        first_screens: "Callable[[Device], list[OpenScreen]]",
        role: Role | None = HOST,
        run: str = "",
    ) -> None:
        self.controller, self.kind, self.name, self.run = controller, kind, name, run
        self.chosen_role = role  # None until a phone has said what it is
        self.own_preferences: dict[str, Any] = {}  # a phone's, in place of the table's
        self.changed: Signal[[]] = Signal()  # what it shows has changed
        self.files: Signal[[OfferedFile]] = Signal()
        self.notices = Notices(controller.clock, self.changed.emit)
        self.stack = ScreenStack(self.allows, self.changed.emit, self.direct_camera)
        self.camera: CameraController = controller.camera
        if kind != "app":
            self.camera = PageCamera(controller.clock, lambda: controller.recognition.teacher)
            self.camera.setup = controller.camera.cameras.setup_of(self._camera_name)
        self.filming = kind == "app"  # whether its camera may be used
        self.camera_user: OpenScreen | None = None
        self._first_screens = first_screens
        controller.settings_changed.connect(self.stack.redraw)
        controller.notices.connect(self._tell_host)
        self.start_over()

    def close(self) -> None:
        self.controller.settings_changed.disconnect(self.stack.redraw)
        self.controller.notices.disconnect(self._tell_host)
        self.stack.arrange([])
        self.notices.dismiss()

    @property
    def loan(self) -> Loan | None:
        """Returns the run that the device is held to, while the GM has handed it to a player."""
        return self.controller.table_state.loan(self.name)

    @property
    def role(self) -> Role:
        if held_to := self.run or (self.loan and self.loan.game):
            handout = self.controller.handouts.now.get(held_to)
            usual = Terms(advice=self.controller.settings.now.advice != "off")
            return HackerRole(terms=handout.terms if handout else usual)
        return self.chosen_role or Role("watcher")

    def set_role(self, role: Role | None) -> None:
        """Gives the device another role. It starts over, since it may lose the right to its screens."""
        self.chosen_role = role
        self.start_over()

    @property
    def preferences(self) -> Preferences:
        return replace(self.controller.settings.now, **self.own_preferences)

    def change_preferences(self, **changes: Any) -> None:
        """Changes how this device looks and sounds. A phone keeps its own preferences."""
        if self.kind == "phone":
            self.own_preferences |= changes
            self.stack.redraw()
        else:
            self.controller.change_settings(**changes)

    @property
    def language(self) -> NullTranslations:
        return language.load(self.preferences.language)

    @property
    def screens(self) -> list[OpenScreen]:
        return self.stack.screens

    def find(self, kind: type[S]) -> S | None:
        """Returns the foremost open screen of a kind."""
        return next((one for one in reversed(self.screens) if isinstance(one, kind)), None)

    def start_over(self) -> None:
        """Goes to the first screens. What it was last told goes too, since it may have changed hands."""
        self.notices.clear()
        self.stack.arrange(self._first_screens(self))

    def open(self, opened: OpenScreen | Dialog) -> None:
        """Puts a screen or a dialog in front. A whole screen takes the place of transient sheets."""
        screen = self._sheet(lambda: opened) if isinstance(opened, Dialog) else opened
        if len(self.screens) >= MOST_SCREENS:
            self.close_screen(self.screens[2])
        self.stack.arrange([*self.screens, screen])
        if isinstance(self.stack.view_of(screen), View):
            self.stack.arrange([one for one in self.screens if not one.transient])

    def close_screen(self, screen: OpenScreen) -> None:
        """Closes a screen, and the transient sheets that lie directly on it."""
        self.swap(screen, None)

    def swap(self, old: OpenScreen, new: OpenScreen | None) -> None:
        if old in self.screens:
            at = self.screens.index(old)
            above = self.screens[at + 1 :]
            while above and (above[0].transient or isinstance(above[0], Sheet)):
                above.pop(0)
            self.stack.arrange([*self.screens[:at], *([new] if new else []), *above])

    def direct_camera(self) -> None:
        """Gives the camera to the foremost screen that uses one, and closes it if none does."""
        users = (one for one in reversed(self.screens) if one.uses_camera and self.filming)
        before, self.camera_user = self.camera_user, next(users, None)
        if before is not self.camera_user:
            if before:
                before.use_camera(None)
            if self.camera_user:
                self.camera_user.use_camera(self.camera)
                self.camera.start()
            else:
                self.camera.close()
            self.changed.emit()

    def set_up_camera(self, setup: CameraSetup) -> None:
        """Changes the rolling area of the device's camera or which way up it is, and remembers that."""
        self.camera.set_up(setup)
        if self.kind != "app":
            self.controller.camera.cameras.set_up(self._camera_name, setup)

    @property
    def _camera_name(self) -> str:
        """Returns what a page's camera is stored under. A phone's own name is a secret."""
        return f"page://{zlib.crc32(self.name.encode()):x}"

    def allows(self, command: Command) -> bool:
        screen = self._screen_for(command)
        return not self.role.outranked(command) and (screen is None or screen.allows(command))

    def perform(self, command: Command, stamp: Stamp | None = None) -> bool:
        """Sends a command, and shows why if it is refused. Says whether it was done."""
        return self.attempt(lambda: self.send(command, stamp))

    def attempt(self, action: Call) -> bool:
        """Runs something that this device asked for, and shows its refusal there."""
        try:
            action()
        except (GameError, OSError) as error:
            self.notices.show(problem_of(error))
            return False
        return True

    def send(self, command: Command, stamp: Stamp | None = None) -> None:
        """Carries out a command that was chosen from the view with this stamp. Raises GameError."""
        if not isinstance(command, Typed):
            self.notices.dismiss()
        try:
            self._send(command, stamp)
        finally:
            self.stack.redraw()

    def _send(self, command: Command, stamp: Stamp | None) -> None:
        self.role.require_rank(command)
        front, view = self.stack.visible()[-1]
        match command:
            case Back() if len(self.screens) > 1:
                self.close_screen(front)
            case Back() | DismissNotice():
                pass
            case OpenDialog(key):
                self._open_offered(front, key)
            case Typed(name, value) if _field(view, name):
                self._answer(front, name, value)
            case Typed():  # its screen has closed meanwhile
                pass
            case Answer(name, value):
                self._answer(front, name, value)
                self._close_transient(self.screens)
            case Submit(name):
                self._submit(front, _field(view, name), stamp)
            case _ if command != front.opened_by:  # or a second tap would open it twice
                self._carry_out(command, stamp)

    def _carry_out(self, command: Command, stamp: Stamp | None) -> None:
        before = list(self.screens)
        if screen := self._screen_for(command):
            screen.admit(command, stamp)
            opened = screen.carry_out(command)
        elif type(command) in HANDLERS:
            opened = HANDLERS[type(command)](self, command)
        else:
            raise Outdated(NOT_ON_SCREEN)
        if opened:
            self.open(opened)
            self.screens[-1].opened_by = command
        else:
            self._close_transient(before)

    def _screen_for(self, command: Command) -> OpenScreen | None:
        return next((s for s in reversed(self.screens) if isinstance(command, s.commands)), None)

    def _close_transient(self, among: list[OpenScreen]) -> None:
        """Closes the sheets in which something has just been chosen."""
        kept = list(self.screens)
        while kept[-1].transient and kept[-1] in among:
            kept.pop()
        self.stack.arrange(kept)

    def _answer(self, screen: OpenScreen, name: str, value: str) -> None:
        changed = screen.answers | {name: value}
        if (
            len(changed) > MOST_ANSWERS
            or sum(map(len, (*changed, *changed.values()))) > LONGEST_ANSWERS
        ):
            raise Illegal(msg("That is more text than a screen can hold."))
        screen.answers[name] = value
        screen.problems.pop(name, None)
        screen.answered(name)

    def _submit(self, screen: OpenScreen, field: Field | None, stamp: Stamp | None) -> None:
        """Sends a field's command. If that is refused, the reason stands beside what was typed."""
        if not (field and field.command):
            raise Outdated(NOT_ON_SCREEN)
        text = screen.answers.get(field.name, field.value)
        try:
            filled: dict[str, Any] = {field.fills: number(text) if field.kind == "number" else text}
            self._send(replace(field.command, **filled), stamp)
        except GameError as error:
            screen.problems[field.name] = error.message
        if field.name not in screen.problems or field.kind == "secret":
            screen.answers.pop(field.name, None)

    def _open_offered(self, owner: OpenScreen, key: str) -> None:
        def offered() -> Dialog | None:
            actions = actions_in(blocks_of(self.stack.view_of(owner)))
            return next((a for a in actions if isinstance(a, Dialog) and key_of(a) == key), None)

        if offered() is None:
            raise Outdated(NOT_ON_SCREEN)
        self.open(self._sheet(offered))

    def _sheet(self, draw: Callable[[], Dialog | None]) -> Sheet:
        """Returns a sheet over the screen in front. Unless its dialog lasts, it ends when the game moves."""
        owner, first = self.screens[-1], draw()
        stamp = self.stack.stamp_behind(owner)

        def current() -> Dialog | None:
            dialog = draw()
            holds = dialog and (dialog.lasting or self.stack.stamp_behind(owner) == stamp)
            return dialog if holds else None

        return Sheet(current, owner, bool(first and first.stays))

    def _tell_host(self, notice: Message) -> None:
        """Passes on news of work that nobody is waiting for. It may name the GM's secrets."""
        if self.role == HOST:
            self.notices.show(notice)


def _field(view: View | Dialog, name: str) -> Field | None:
    fields = (block for block in walk(blocks_of(view)) if isinstance(block, Field))
    return next((field for field in fields if field.name == name), None)
