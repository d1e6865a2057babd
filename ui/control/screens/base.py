"""The base of every screen."""

from ui.control.devices.device import Device
from ui.control.devices.screen import OpenScreen
from ui.control.scheduling.later import Later


class Screen(OpenScreen):
    """An open screen that knows its device. `later(work, *given)` has slow work done for its view."""

    def __init__(self, device: Device) -> None:
        super().__init__()
        self.device, self.controller = device, device.controller
        self.later = Later(self.controller.report_worker, device.attempt, self.refresh)

    def close(self) -> None:
        self.later.close()
        super().close()
