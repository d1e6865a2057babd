"""This machine's own camera: which one it is and how it is set up, remembered between runs."""

from collections.abc import Callable

from calibration.camera_setup import Cameras, CameraSetup
from ui.control.cameras.camera import CameraController
from ui.control.scheduling.clock import Clock
from vision.camera import Feed
from vision.read import Teacher


class LocalCamera(CameraController):
    """The chosen camera.

    `source` stands in for the remembered camera during this run. `connect` opens a source.
    """

    def __init__(
        self,
        clock: Clock,
        teacher: Callable[[], Teacher | None],
        cameras: Cameras,
        source: str | None = None,
    ) -> None:
        super().__init__(clock, teacher)
        self.cameras, self.source = cameras, source or cameras.source
        self.connect: Callable[[str], Feed] = Feed
        self.setup = cameras.setup_of(self.source)

    def start(self) -> None:
        """Opens the camera, unless it is open already or none is chosen."""
        if self.source is not None and not self.is_open:
            self.open(self.connect(self.source))

    def choose(self, source: str | None) -> None:
        """Closes the camera, and remembers another one, or none."""
        self.close()
        self.source, self.setup = source, self.cameras.setup_of(source)
        self.cameras.choose(source)

    def set_up(self, setup: CameraSetup) -> None:
        if self.source is not None:
            super().set_up(setup)
            self.cameras.set_up(self.source, setup)
