"""Setting up the camera: which one, which way up, the rolling area, and whether it sees well."""

from dataclasses import replace
from typing import Any

from kivy.clock import Clock

from calibration.check import check
from companion.core.messages import msg
from ui.app import theme
from ui.app.camera_chooser import CameraChooser
from ui.app.camera_view import AreaView
from ui.app.display import words
from ui.app.screens.base import Screen
from ui.app.screens.phone import PhoneScreen
from ui.app.screens.teach import TeachScreen
from ui.app.shell import Shell
from ui.app.widgets import load_layout
from ui.view.camera.wording import HINTS
from ui.view.play.marks import table_picture
from vision.settled import WHOLE, Area

CARD_SEEN = msg("The action card is in view.")
CARD_UNSEEN = msg("Lay the action card beside the rolling area, where the camera sees it.")


class CameraScreen(Screen):
    uses_camera = True

    def __init__(self, shell: Shell, kind: str | None = None) -> None:
        super().__init__(shell)
        self.kind, self._camera = kind, shell.controller.camera
        self.view: AreaView = self.ids.view
        self.view.marked = self.mark
        self._checking = Clock.create_trigger(self._check, 0.5, interval=True)

    def enter(self) -> None:
        self._camera.kind = self.kind
        self._camera.reported.connect(self._check)
        self._checking()
        self._check()

    def leave(self) -> None:
        self._camera.reported.disconnect(self._check)
        self._checking.cancel()
        self.view.present(None, None)

    def _check(self, *_: Any) -> None:
        camera, verdict, card = self._camera, self.ids.verdict, self.ids.card
        self.view.present(table_picture(camera.settled) if camera.settled else None, camera)
        self.ids.setup.disabled = not camera.live
        card.say, card.color = (CARD_SEEN, theme.GREEN) if camera.card else (CARD_UNSEEN, theme.DIM)
        if not camera.live or camera.frame is None:
            verdict.say, verdict.color = camera.status, theme.AMBER
        elif camera.settled and not camera.moving:
            reading = camera.settled.reading
            hints = check(camera.frame, reading, camera.setup.area)
            good = (
                msg("The picture is good.")
                if reading.dice
                else msg("Put a few dice in view to check the picture.")
            )
            verdict.say = "\n".join(words(HINTS[hint]) for hint in hints) or good
            verdict.color = theme.AMBER if hints else theme.GREEN
        elif hints := check(camera.frame, None, camera.setup.area):
            verdict.say, verdict.color = HINTS[hints[0]], theme.AMBER

    def choose(self) -> None:
        CameraChooser(self._camera, self.shell.files, self._use_phone)

    def _use_phone(self) -> None:
        self.shell.push(PhoneScreen(self.shell, as_camera=True))

    def mark(self, area: Area = WHOLE) -> None:
        self._camera.set_up(replace(self._camera.setup, area=area))

    def turn(self) -> None:
        self._camera.set_up(self._camera.setup.turned())

    def flip(self) -> None:
        self._camera.set_up(self._camera.setup.flipped())

    def teach(self) -> None:
        self.shell.push(TeachScreen(self.shell, self.kind or "d6"))


load_layout(__file__)
