"""This machine's own camera: which one it is and how it is set up, remembered between runs."""

from collections.abc import Callable

from calibration.camera_setup import Cameras, CameraSetup
from companion.core.messages import Message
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
        self.fixed: dict[str, Message] = {}  # the names of built-in cameras that cannot be listed
        self.setup, self._aside = cameras.setup_of(self.source), False

    def set_aside(self, aside: bool) -> None:
        """Keeps the camera closed while the choice among all cameras needs it for a preview."""
        self._aside = aside
        self.close(wait=0.5)

    def start(self) -> None:
        """Opens the camera, unless it is open already or none is chosen."""
        if self.source is not None and not (self.is_open or self._aside):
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
