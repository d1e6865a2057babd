"""Chooses among the cameras of the machine that the app runs on."""

from companion.core.errors import Illegal
from companion.core.messages import msg
from ui.commands.camera import ChooseCamera, ChooseVideo, ShowCameras
from ui.control.devices.device import Device
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.view.blocks import Dialog
from ui.view.camera.choosing import chooser
from ui.view.theme import Room
from vision import webcams
from vision.camera import Feed, State, can_open_streams
from vision.crops import Pixels

POLL = 0.15  # seconds
LOOKS = 8  # at each camera's picture, before the next one has its turn


@handles(ShowCameras)
class CamerasScreen(Screen):
    """Previews one webcam at a time, since two on one USB bus seldom have the room to run together."""

    commands = ChooseCamera | ChooseVideo
    transient = True

    def __init__(self, device: Device, _: ShowCameras) -> None:
        if device.kind != "app":
            raise Illegal(msg("This device has no cameras to choose among."))
        super().__init__(device)
        self._camera, self._looks = self.controller.camera, 0
        self._previews: dict[str, Pixels | None] = {}  # None for one that does not answer
        self._feed: Feed | None = None
        self._camera.set_aside(True)
        self._poll()

    def close(self) -> None:
        self._timer.cancel()
        if self._feed:
            self._feed.close(wait=0.5)
        self._camera.set_aside(False)
        if self.device.camera_user:
            self._camera.start()
        super().close()

    def view(self, room: Room) -> Dialog:
        looking = bool(self._feed and self._feed.source not in self._previews)
        return chooser(self._previews, self._camera.fixed, looking, can_open_streams())

    def carry_out(self, command: ChooseCamera | ChooseVideo) -> None:
        source = command.file_name if isinstance(command, ChooseVideo) else command.source.strip()
        self._camera.choose(source or None)

    def _poll(self) -> None:
        self._timer = self.controller.clock.call_later(POLL, self._poll)
        feed = self._feed
        if feed and feed.state is State.OPENING:
            return
        if feed:
            self._previews[feed.source] = feed.newest.pixels if feed.newest else None
        if self._looks % LOOKS == 0 or (feed and not feed.newest):
            self._turn_to_next()
        self._looks += 1
        self.refresh()

    def _turn_to_next(self) -> None:
        sources, feed = [*webcams.connected().values()], self._feed
        self._previews = {one: seen for one, seen in self._previews.items() if one in sources}
        after = sources.index(feed.source) + 1 if feed and feed.source in sources else 0
        source = sources[after % len(sources)] if sources else None
        if feed and feed.source != source:
            feed.close(wait=0.5)
            self._feed = None
        if source and not self._feed:
            self._feed, self._looks = Feed(source), 0
