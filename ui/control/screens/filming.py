"""A page's own camera: starting and stopping it, choosing its lens, and taking its frames."""

from companion.core.errors import Illegal
from companion.core.messages import Message, msg, verbatim
from ui.commands.camera import SetFilming
from ui.commands.phones import ChooseLens
from ui.control.cameras.page_camera import PageCamera
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.view.blocks import Button, Dialog
from vision.crops import Pixels

TAKEN = msg("Another phone is the camera.")


def _gives_way(device: Device) -> bool:
    """Says whether another page is already filming the game that this device's camera is for."""
    games = (game.sources.cameras for game in device.controller.games.values())
    rivals = (camera for cameras in games if device.camera in cameras for camera in cameras)
    filmed = any(isinstance(camera, PageCamera) and camera.is_open for camera in rivals)
    return filmed and not device.camera.is_open


@handles(SetFilming)
def set_filming(device: Device, command: SetFilming) -> None:
    device.filming = command.on
    device.direct_camera()
    if command.on and _gives_way(device):
        set_filming(device, SetFilming(False))
        raise Illegal(TAKEN)


def stop_filming(device: Device, why: Message) -> None:
    set_filming(device, SetFilming(False))
    device.notices.show(why, lasting=True)


def take_frame(device: Device, stream: str, pixels: Pixels, taken: float | None = None) -> None:
    """Passes on a frame from a device's page, unless that is no longer meant to be filming."""
    if _gives_way(device):
        stop_filming(device, TAKEN)
    elif device.camera_user and isinstance(device.camera, PageCamera):
        device.camera.add_frame(stream, pixels, taken)


def lens_button(device: Device) -> Button | None:
    """Returns a button that chooses among a page's cameras, while it films and has several."""
    camera, title = device.camera, msg("Choose a lens")
    if not (isinstance(camera, PageCamera) and device.filming and len(camera.lenses) > 1):
        return None
    lenses = tuple(
        Button(verbatim(name), ChooseLens(name), selected=name == camera.lens)
        for name in camera.lenses
    )
    return Button(title, Dialog(title, lenses, lasting=True), icon="camera-rotate")


@handles(ChooseLens)
def choose_lens(device: Device, command: ChooseLens) -> None:
    if isinstance(device.camera, PageCamera) and command.name in device.camera.lenses:
        device.camera.lens = command.name
