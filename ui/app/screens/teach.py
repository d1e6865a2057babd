"""Teach it my dice: roll a few times, and confirm or correct what is read."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.core.game import Source, check_names
from companion.core.messages import msg
from companion.core.text import tidy
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.refusals import attempt
from ui.app.screens.base import Screen
from ui.app.sheets import Sheet
from ui.app.shell import Shell
from ui.app.widgets import Aside, Field, Heading, NeonButton, Text, fill, grid, load_layout
from ui.commands import SetDie
from ui.control.cameras.camera import CameraController
from ui.view.camera.teaching import progress_lines
from ui.view.play.draft import Draft
from ui.view.play.entry import checking
from ui.view.play.marks import draft_picture
from vision.crops import Pixels
from vision.reading import SIDES, Reading


class TeachScreen(Screen):
    uses_camera = True

    def __init__(self, shell: Shell, kind: str) -> None:
        super().__init__(shell)
        self.kind, self._camera = kind, shell.controller.camera
        self._recognition = shell.controller.recognition
        self.draft: Draft | None = None
        self._painter = Painter(
            self._correct, lambda slot: self.draft.close_up(slot) if self.draft else None
        )
        self.ids.view.tapped = self._painter.perform

    def enter(self) -> None:
        self._camera.kind = self.kind
        self._camera.reported.connect(self._reported)
        self._camera.changed.connect(self._show_status)
        self._recognition.changed.connect(self._draw)
        self._show_status(self._camera)
        self._show(None)

    def leave(self) -> None:
        self._camera.reported.disconnect(self._reported)
        self._camera.changed.disconnect(self._show_status)
        self._recognition.changed.disconnect(self._draw)
        self.ids.view.present(None, None)

    def _show_status(self, camera: CameraController) -> None:
        self.ids.status.say = None if camera.live else camera.status

    def _reported(self, camera: CameraController) -> None:
        if camera.settled and camera.settled.thrown.dice:
            self._read(camera.settled.thrown, camera.settled.frame)

    def _read(self, reading: Reading, picture: Pixels) -> None:
        if self._recognition.profile:
            self._show(Draft.of(reading, picture, Source.CAMERA))

    def dropped(self, path: Path) -> None:
        self.job = self._recognition.read(path, self.kind, self._read)

    def _correct(self, action: object) -> None:
        if self.draft and isinstance(action, SetDie):
            self._show(self.draft.setting(action.at, action.value))

    def _show(self, draft: Draft | None) -> None:
        self.draft = draft
        self._painter.close_dialog()
        self.ids.view.present(
            draft_picture(draft, SIDES[self.kind]) if draft else None, self._camera
        )
        self._draw()

    def _draw(self) -> None:
        widgets = self._throw(self.draft) if self.draft else self._between()
        attempt(lambda: fill(self.ids.panel, widgets))

    def _throw(self, draft: Draft) -> Iterator[Widget]:
        yield Text(say=msg("Tap any die that is wrong, then confirm."), bold=True)
        yield from self._painter.draw(checking(draft, SIDES[self.kind], 0))
        confirm = NeonButton(
            say=msg("These are right"),
            solid=True,
            tone=theme.GREEN,
            once=True,
            action=partial(self._confirm, draft),
        )
        skip = NeonButton(say=msg("Skip"), tone=theme.DIM, action=partial(self._show, None))
        yield grid([confirm if draft.values else None, skip])

    def _confirm(self, draft: Draft) -> None:
        self._recognition.learn(draft, self.kind, whole=True)
        self._show(None)

    def _between(self) -> Iterator[Widget]:
        recognition = self._recognition
        yield Heading(say=msg("Whose dice?"))
        names = {"": msg("No profile"), **{name: name for name in recognition.profiles.names()}}
        choices = [
            NeonButton(say=say, solid=name == recognition.profile, action=partial(self._use, name))
            for name, say in names.items()
        ]
        new = NeonButton(say=msg("New profile"), tone=theme.PINK, action=self._ask_name)
        yield grid([*choices, new], 140)
        if not recognition.profile:
            yield Aside(
                say=msg(
                    "A profile remembers how your dice look. Corrections during play teach it too."
                )
            )
            return
        kinds = [
            NeonButton(say=kind, solid=kind == self.kind, action=partial(self._set_kind, kind))
            for kind in SIDES
        ]
        yield grid(kinds, 80)
        yield Text(say=msg("Roll a handful of your dice."), bold=True, points=21, color=theme.CYAN)
        progress = recognition.teacher.progress.get(self.kind) if recognition.teacher else None
        for line in progress_lines(recognition.examples(), self.kind, progress):
            yield Text(say=line)
        photo = partial(self.shell.files.pick, msg("Read a photo"), self.dropped)
        buttons = [
            NeonButton(say=msg("Read a photo"), action=photo),
            NeonButton(
                say=msg("Reset"), tone=theme.RED, action=partial(self._forget, recognition.profile)
            ),
            NeonButton(say=msg("Delete"), tone=theme.RED, action=partial(self._forget, "")),
        ]
        yield grid(buttons, 105)

    def _set_kind(self, kind: str) -> None:
        self.kind = self._camera.kind = kind
        self._show(None)

    def _use(self, name: str) -> None:
        self._recognition.use(name)
        self._show(None)

    def _forget(self, then: str) -> None:
        """Deletes the profile in use, and goes on with `then`: the same name afresh, or none."""
        recognition = self._recognition
        name, examples = recognition.profile, recognition.examples()
        recognition.profiles.delete(name)
        self._use(then)

        def restore() -> None:
            recognition.profiles.save(name, examples)
            recognition.use(name)

        forgotten = msg("What {name} was taught is forgotten.", name=name)
        self.shell.notices.offer_undo(forgotten, restore)

    def _ask_name(self) -> None:
        sheet, field = Sheet(say=msg("New profile")), Field(hint=msg("Name"))

        def create() -> None:
            check_names([tidy(field.text)])
            self._use(tidy(field.text))
            sheet.dismiss()

        sheet.show([field, NeonButton(say=msg("Save"), solid=True, action=create)])


load_layout(__file__)
