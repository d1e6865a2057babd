"""Sets up a device's camera: its rolling area, which way up it is, and whether it reads a throw."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from calibration.camera_setup import CameraSetup
from calibration.check import Hint, check
from companion.core.errors import Illegal
from companion.core.messages import Message, msg
from ui.commands.camera import GoToStep, MarkArea, ShowCameraSetup, TurnPicture
from ui.control.access.roles import FOR_THE_TABLE
from ui.control.cameras.camera import CameraController
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.control.screens.filming import lens_button
from ui.view.blocks import DrawnDie, Mark, Picture
from ui.view.camera.setup import STEPS, CameraCheck, setup_view
from ui.view.camera.wording import HINTS
from ui.view.play.marks import table_picture
from ui.view.screen import View
from ui.view.theme import Room
from vision.reading import ANY, SIDES
from vision.settled import WHOLE, Area

CHECK_EVERY = 0.7  # seconds between looks at the light


@handles(ShowCameraSetup)
class CameraSetupScreen(Screen):
    commands = GoToStep | MarkArea | TurnPicture
    uses_camera = True

    def __init__(self, device: Device, command: ShowCameraSetup) -> None:
        if not (device.role.runs_table or device.run):  # only these are ever a game's own camera
            raise Illegal(FOR_THE_TABLE)
        super().__init__(device)
        self._camera, self._step, self._kind = device.camera, 0, command.kind
        self._dragged: Area | None = None  # while a finger marks the area
        self._thrown: list[DrawnDie] = []
        self._hints: list[Message] = []
        self._shape: tuple[int, ...] = ()  # of the last frame
        self._timer = self.controller.clock.call_later(0, self._check)
        self.listen(self._camera.changed)
        self.listen(self._camera.reported, self._reported)

    def close(self) -> None:
        self._timer.cancel()
        super().close()

    def use_camera(self, camera: CameraController | None) -> None:
        if camera:
            camera.kind, camera.settled = ANY, None

    def view(self, room: Room) -> View:
        camera, device = self._camera, self.device
        state = CameraCheck(
            camera.status,
            self._picture(),
            self._hints,
            self._thrown,
            self._kind,
            bool(camera.card),
            device.kind == "app",
            lens_button(device),
            device.filming,
        )
        return setup_view(self._step, state, room)

    def carry_out(self, command: GoToStep | MarkArea | TurnPicture) -> None:
        setup = self._camera.setup
        match command:
            case GoToStep(step):
                self._step = min(max(step, 0), len(STEPS) - 1)
                if self._step == len(STEPS) - 1:  # a camera with a stored set-up counts as ready
                    self.device.set_up_camera(setup)
            case TurnPicture(mirror):
                self.device.set_up_camera(setup.flipped() if mirror else setup.turned())
            case MarkArea(path=(x0, y0, x1, y1), lifted=lifted):
                area = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
                self._dragged = None if lifted else area
                with suppress(ValueError):  # an area that is too small was only a tap
                    marked: CameraSetup = replace(setup, area=area)
                    if lifted:
                        self.device.set_up_camera(marked)

    def _picture(self) -> Picture | None:
        camera = self._camera
        if not camera.live or camera.frame is None:
            return None
        still = camera.settled and camera.settled.frame.shape == camera.frame.shape
        marks = table_picture(camera.settled).marks if camera.settled and still else ()
        if (area := self._dragged or camera.setup.area) != WHOLE:
            tall, wide = camera.frame.shape[:2]
            box = area[0] * wide, area[1] * tall, area[2] * wide, area[3] * tall
            marks = (*marks, Mark(box, "", "action"))
        return Picture(camera.frame, msg("The table"), marks=marks, newest=lambda: camera.frame)

    def _reported(self, camera: CameraController) -> None:
        if camera.settled and (thrown := camera.settled.thrown.dice):
            self._thrown = [
                DrawnDie(
                    die.value,
                    "text" if die.sure else "warning",
                    "" if die.sure else "?",
                    sides=SIDES.get(die.kind, 100),
                )
                for die in thrown
                if die.value is not None
            ]
        self.refresh()

    def _check(self) -> None:
        """Has the light and the distance judged, and redraws if the picture's shape has changed."""
        camera, worker = self._camera, self.controller.photo_worker
        self._timer = self.controller.clock.call_later(CHECK_EVERY, self._check)
        if camera.frame is None:
            return
        if self._step == 1 and not (camera.moving or worker.busy):
            reading = camera.settled.reading if camera.settled else None
            worker.submit(partial(check, camera.frame, reading, camera.setup.area), self._judged)
        if (
            self._shape != camera.frame.shape or self.device.kind != "app"
        ):  # a page needs a newer frame
            self._shape = camera.frame.shape
            self.refresh()

    def _judged(self, hints: list[Hint]) -> None:
        self._hints = [HINTS[hint] for hint in hints]
        self.refresh()
