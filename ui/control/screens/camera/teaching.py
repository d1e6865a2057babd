"""Teaches the reader a person's own dice: they roll a few times, and confirm or correct what is read."""

from calibration.profiles import Example
from companion.core.errors import GameError, Outdated
from companion.core.game import Source, check_names
from companion.core.messages import msg
from companion.core.text import tidy
from ui.commands.camera import (
    EndThrow,
    ForgetProfile,
    NameDie,
    NewProfile,
    RestoreProfile,
    ShowTeaching,
    TeachPhoto,
    UseProfile,
)
from ui.control.cameras.camera import CameraController
from ui.control.devices.device import NOT_ON_SCREEN, Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.view.blocks import Button, Picture
from ui.view.camera import teaching
from ui.view.camera.draft import Draft
from ui.view.screen import View
from ui.view.theme import Room
from vision.crops import Pixels
from vision.reading import FACES, Reading

_ProfileCommand = UseProfile | NewProfile | ForgetProfile | RestoreProfile
_ThrowCommand = TeachPhoto | NameDie | EndThrow


@handles(ShowTeaching)
class TeachingScreen(Screen):
    commands = _ProfileCommand | _ThrowCommand
    uses_camera = True

    def __init__(self, device: Device, command: ShowTeaching) -> None:
        super().__init__(device)
        self._recognition, self._camera = self.controller.recognition, device.camera
        self.answers["kind"] = command.kind
        self._draft: Draft | None = None  # the throw that is being checked
        self._forgotten: tuple[str, list[Example]] | None = None
        self.listen(self._camera.reported, self._reported)
        self.listen(self._camera.changed)
        self.listen(self._recognition.changed)

    @property
    def _kind(self) -> str:
        return self.answers["kind"] if self.answers["kind"] in FACES else "d6"

    def use_camera(self, camera: CameraController | None) -> None:
        if camera:
            camera.kind, camera.settled = self._kind, None

    def answered(self, name: str) -> None:
        if name == "kind":
            self._draft = None
            self.use_camera(self._camera if self.device.camera_user is self else None)

    def view(self, room: Room) -> View:
        recognition, camera, kind = self._recognition, self._camera, self._kind
        if self._draft:
            return teaching.checking(self._draft, kind, room)
        try:
            fitted = recognition.teacher.progress.get(kind) if recognition.teacher else None
            lines = teaching.progress_lines(recognition.examples(), kind, fitted)
        except GameError as error:
            lines = [error.message]
        live = None
        if camera.live and camera.frame is not None:
            live = Picture(camera.frame, msg("The table"), newest=lambda: camera.frame)
        return teaching.waiting(
            recognition.profiles.names(), recognition.profile, kind, lines, live, room
        )

    def carry_out(self, command: _ProfileCommand | _ThrowCommand) -> None:
        recognition, draft = self._recognition, self._draft
        match command:
            case UseProfile(name) if not name or name in recognition.profiles.names():
                recognition.use(name)
            case NewProfile(name):
                check_names([tidy(name)])
                recognition.use(tidy(name))
            case ForgetProfile(delete) if recognition.profile:
                self._forget(delete)
            case RestoreProfile() if self._forgotten:
                recognition.profiles.save(*self._forgotten)
                recognition.use(self._forgotten[0])
            case TeachPhoto(data=data):
                recognition.read(data, self._kind, self._read, attempt=self.device.attempt)
            case NameDie(at, value) if (
                draft and 0 <= at < len(draft.slots) and value in (None, *FACES[self._kind])
            ):
                self._draft = draft.setting(at, value)
            case EndThrow(right) if draft:
                if right:
                    recognition.learn(draft, self._kind, whole=True)
                self._draft = None
            case _:
                raise Outdated(NOT_ON_SCREEN)

    def _forget(self, delete: bool) -> None:
        recognition, name = self._recognition, self._recognition.profile
        self._forgotten = name, recognition.examples()
        recognition.profiles.delete(name)
        recognition.use("" if delete else name)
        forgotten = msg("What {name} was taught is forgotten.", name=name)
        self.device.notices.show(forgotten, offer=Button(msg("Undo"), RestoreProfile()))

    def _reported(self, camera: CameraController) -> None:
        if camera.settled and camera.settled.thrown.dice:
            self._read(camera.settled.thrown, camera.settled.frame)
        self.refresh()

    def _read(self, reading: Reading, picture: Pixels) -> None:
        if self._recognition.profile:
            self._draft = Draft.of(reading, picture, Source.CAMERA)
            self.refresh()
