"""The GM's screen for connecting phones."""

from companion.core.errors import Illegal
from companion.core.messages import msg
from ui.commands import Command
from ui.commands.phones import (
    FreeSeat,
    ReplaceCode,
    ServePhones,
    ShowHostCode,
    ShowPhones,
    StopServing,
)
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.devices.screen import Sheet
from ui.control.screens.base import Screen
from ui.view import seats
from ui.view.blocks import Dialog
from ui.view.screen import View
from ui.view.theme import Room

PATIENCE = 25.0  # seconds until the hint about phones that cannot join


@handles(ShowPhones)
class PhonesScreen(Screen):
    """Only the app may start or stop the server, since a phone would cut itself off."""

    commands = ServePhones | StopServing | ReplaceCode | FreeSeat | ShowHostCode

    def __init__(self, device: Device, command: ShowPhones) -> None:
        super().__init__(device)
        if not self.controller.hosting:
            raise Illegal(msg("No phones are being served."))
        self._hosting, self._app = self.controller.hosting, device.kind == "app"
        self._as_camera, self._waited = command.as_camera, False
        serving = self._hosting.serving
        if self._app and not (serving and (serving.https or not command.as_camera)):
            self._hosting.switch_on(https=command.as_camera or None)
        self._patience = self.controller.clock.call_later(PATIENCE, self._give_hint)
        self.listen(self._hosting.changed)

    def close(self) -> None:
        self._patience.cancel()
        super().close()

    def view(self, room: Room) -> View | None:
        if not (serving := self._hosting.serving):
            return None
        held = [*dict.fromkeys(self._hosting.held_seats().values())]
        return seats.phones(serving, held, room, self._app, self._as_camera, self._waited)

    def allows(self, command: Command) -> bool:
        return self._app or not isinstance(command, ServePhones | StopServing)

    def carry_out(self, command: Command) -> Sheet | None:
        match command:
            case _ if not self.allows(command):
                raise Illegal(msg("That can be changed only on the computer."))
            case ServePhones(address, https):
                self._hosting.switch_on(address, https)
            case StopServing():
                self._hosting.switch_off()
            case ReplaceCode(host):
                self._hosting.replace_code(host)
            case FreeSeat(name):
                for phone, held in self._hosting.held_seats().items():
                    if held.casefold() == name.casefold():
                        self._hosting.set_role(phone, None)
            case ShowHostCode():
                return Sheet(self._host_code, self, stays=True)
        return None

    def _host_code(self) -> Dialog | None:
        serving = self._hosting.serving
        return seats.host_code(serving.host_url) if serving else None

    def _give_hint(self) -> None:
        self._waited = True
        self.refresh()
