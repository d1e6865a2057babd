"""Connect a phone: the QR code, and the server's few choices."""

import time
from functools import partial

from kivy.clock import Clock

from companion.core.messages import msg, plural
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.refusals import attempt
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, NeonButton, Stack, Text, Toggle, fill, grid
from ui.commands import SeatsCommand
from ui.phone import network
from ui.view.blocks import Blocks, qr_code
from ui.view.seats import CERTIFICATE

PATIENCE = 25.0  # seconds until the hint about phones that cannot join
AS_CAMERA = msg(
    "Scan the code, join as the table, prop the phone over the dice and tap Live camera."
)


class PhoneScreen(ListScreen):
    gives_way = True

    def __init__(self, shell: Shell, as_camera: bool = False) -> None:
        super().__init__(shell, msg("Connect a phone"))
        self._status, self._since = Text(bold=True, halign="center"), time.monotonic()
        self._as_camera, self._seats = as_camera, Stack()
        self._painter = Painter(self._act)
        self._held: Blocks = ()
        self._counting = Clock.create_trigger(self._count, 0.5, interval=True)

    def enter(self) -> None:
        phones = self.shell.phones
        if phones.server and (phones.server.https or not self._as_camera):
            self._draw()
        else:
            https = self._as_camera or phones.devices.now.https
            attempt(partial(self._serve, phones.usual_address, https))
        self._counting()

    def leave(self) -> None:
        self._counting.cancel()
        self._painter.close_dialog()

    def _serve(self, address: str, https: bool) -> None:
        self.shell.phones.switch_on(address, https)
        self._since = time.monotonic()
        self._draw()

    def _draw(self) -> None:
        server = self.shell.phones.server
        assert server
        addresses = [
            NeonButton(
                say=address,
                solid=address == server.address,
                action=partial(self._serve, address, server.https),
            )
            for address in network.addresses()
        ]
        live = Toggle(
            say=msg("Let a phone be a live camera (HTTPS)"),
            on=server.https,
            action=partial(self._serve, server.address, not server.https),
        )
        buttons = [
            NeonButton(say=msg("Replace the code"), action=self._replace),
            NeonButton(say=msg("Stop serving phones"), tone=theme.RED, action=self._stop),
        ]
        self._count()
        self.show(
            [
                *self._painter.draw([qr_code(server.url)]),
                Text(say=server.url, halign="center", color=theme.CYAN, points=16),
                self._status,
                Text(say=AS_CAMERA, color=theme.AMBER) if self._as_camera else None,
                self._seats,
                live,
                Aside(say=CERTIFICATE) if server.https else None,
                Aside(say=msg("If the phone cannot reach this address, try another:")),
                grid(addresses),
                grid(buttons),
            ]
        )

    def _count(self, *_: object) -> None:
        from ui.phone.server import nobody_hint

        if server := self.shell.phones.server:
            late = time.monotonic() - self._since > PATIENCE
            waiting = (
                nobody_hint(server.port) if late else msg("Scan the code with a phone's camera.")
            )
            joined = plural("{n} phone has joined.", "{n} phones have joined.", server.phones)
            self._status.say = joined if server.phones else waiting
            if (held := server.sessions.seats()) != self._held:
                self._held = held
                fill(self._seats, self._painter.draw(held))

    def _act(self, action: object) -> None:
        if (server := self.shell.phones.server) and isinstance(action, SeatsCommand):
            if dialog := server.sessions.manage_seats(action):
                self._painter.perform(dialog)
            self._count()

    def _replace(self) -> None:
        if server := self.shell.phones.server:
            server.replace_token()
            self._draw()

    def _stop(self) -> None:
        self.shell.phones.switch_off()
        self.shell.back()
