"""Starts and stops the use of a page's own camera."""

from ui.commands.camera import SetFilming
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles


@handles(SetFilming)
def set_filming(device: Device, command: SetFilming) -> None:
    device.filming = command.on
    device.direct_camera()
