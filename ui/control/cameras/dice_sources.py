"""Chooses the one camera that a game believes, so that no throw is entered twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.game import Source
from companion.core.messages import Message
from companion.following.follower import SeenDie
from ui.control.cameras.album import Album
from ui.control.cameras.camera import CameraController
from ui.control.scheduling.clock import Clock
from ui.view.camera.draft import Draft, Slot
from ui.view.camera.wording import MISSED_FRAMES
from vision.reading import Doubt, Reading
from vision.settled import SURELY, SettledDice


class DiceSources:
    """The camera that was attached last is believed, once it has reported and while it is live.

    A camera that takes over knows nothing of the other's dice, so its report counts as a first one.
    """

    def __init__(
        self,
        observe: Callable[[SettledDice, CameraController], None],
        changed: Callable[[], None],
        clock: Clock,
    ) -> None:
        self.cameras: list[CameraController] = []
        self.active: CameraController | None = None
        self._observe, self._changed, self._clock = observe, changed, clock
        self.album = Album(clock.call_later)

    @property
    def latest(self) -> SettledDice | None:
        return self.album.latest if self.active else None

    @property
    def shown(self) -> CameraController | None:
        """Returns the camera whose state people should be told."""
        return self.active or next(reversed(self.cameras), None)

    def draft_of(self, dice: Sequence[SeenDie], note: Message | None) -> Draft:
        """Returns these dice for a person to check, with the newest picture that has all of them."""
        source = self.active.origin if self.active else Source.CAMERA
        # Beside dice that were surely thrown, a person is asked whether each of the others belongs.
        some_sure = any(die.thrown >= SURELY for die in dice)
        unclear = {die.id: some_sure and die.thrown < SURELY for die in dice}
        if report := self.album.find(unclear):
            found = tuple(
                replace(one.die, doubt=Doubt.PRESENCE) if unclear[one.id] else one.die
                for one in report.dice
                if one.id in unclear
            )
            note = MISSED_FRAMES if report.missed else note
            return replace(Draft.of(Reading(found, report.maybe), report.frame, source), note=note)
        slots = (
            Slot(die.value, None if die.sure else Doubt.VALUE, die.likeliest, sides=die.sides)
            for die in dice
        )
        return Draft(tuple(slots), source, note=note)

    def attach(self, camera: CameraController, kind: str, preferred: bool = True) -> None:
        """Adds a camera. One that is not `preferred` gives way to all the others."""
        if camera not in self.cameras:
            if camera.kind != kind:
                camera.kind, camera.settled = kind, None
            self.cameras.insert(len(self.cameras) if preferred else 0, camera)
            camera.reported.connect(self._reported)
            camera.changed.connect(self._reconsider)
            self._reconsider(camera)

    def detach(self, camera: CameraController) -> None:
        if camera in self.cameras:
            self.cameras.remove(camera)
            camera.expected = ()
            camera.reported.disconnect(self._reported)
            camera.changed.disconnect(self._reconsider)
            self._reconsider(camera)

    def close(self) -> None:
        """Lets go of the cameras and, without waiting for the garbage collector, of the pictures."""
        for camera in list(self.cameras):
            self.detach(camera)
        self.album = Album(self._clock.call_later)

    def _reported(self, camera: CameraController) -> None:
        if self.active is None and camera.settled and camera.settled.first:
            self.active = camera
        if camera is self.active and camera.settled:
            self._pass_on(camera.settled, camera)
        else:
            self._reconsider(camera)

    def _reconsider(self, _: CameraController) -> None:
        working = (c for c in reversed(self.cameras) if c.live and c.settled)
        before, self.active = self.active, next(working, None)
        if self.active is not before and self.active and (settled := self.active.settled):
            lying = tuple(replace(one, change=None) for one in settled.dice)
            self._pass_on(replace(settled, dice=lying, taken=(), first=True), self.active)
        else:
            self._changed()

    def _pass_on(self, settled: SettledDice, camera: CameraController) -> None:
        self.album.add(settled)
        self._observe(settled, camera)
