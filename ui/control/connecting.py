"""Connects a front end to the Controller, as a device on its first screens."""

import pkgutil
from importlib import import_module

from ui.control import screens
from ui.control.access.roles import HOST, Role
from ui.control.controller import Controller
from ui.control.devices.device import Device, DeviceKind
from ui.control.devices.screen import OpenScreen
from ui.control.screens.home import HomeScreen
from ui.control.screens.joining import RolesScreen
from ui.control.screens.lending import HeldScreen
from ui.control.screens.play.screen import PlayScreen

THIS_MACHINE = "app"  # the name of the device that the Controller itself runs on

for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
    import_module(module.name)


def _first_screens(device: Device) -> list[OpenScreen]:
    if device.run or device.loan:
        return [HeldScreen(device).or_its_game()]
    if device.chosen_role is None:
        return [RolesScreen(device)]
    game = device.controller.current
    return [HomeScreen(device), *([PlayScreen(device, game)] if game else [])]


def connect(
    controller: Controller,
    kind: DeviceKind,
    name: str = THIS_MACHINE,
    role: Role | None = HOST,
    run: str = "",
) -> Device:
    """Returns a new device. It starts on the game that is on the table, or else on Home."""
    return Device(controller, kind, name, _first_screens, role, run)
