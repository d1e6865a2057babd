"""The app's phone server, which is off until someone asks for it."""

from typing import TYPE_CHECKING

from kivy.clock import Clock

from ui.phone.host import Host

if TYPE_CHECKING:
    from ui.app.app import DiceApp
    from ui.phone.server import Server


class Phones:
    def __init__(self, app: "DiceApp") -> None:
        self._app = app
        self.host = Host(lambda job: Clock.schedule_once(lambda _: job()), app.library, app.begin)
        self.server: Server | None = None
        app.eye.bind(teacher=self._teach)

    def start(self, address: str, https: bool) -> None:
        from ui.phone.server import Server

        self.stop()
        self.server = Server(self.host, address, https=https)
        self._teach()

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def _teach(self, *_: object) -> None:
        if self.server:
            self.server.lens.teacher = self._app.eye.teacher
