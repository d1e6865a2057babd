"""Choosing the camera, from live previews."""

from collections.abc import Callable
from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.utils import platform

from companion.core.messages import msg
from ui.app import theme
from ui.app.files import Files
from ui.app.picture import Picture
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, Field, Grid, NeonButton, Row, Tappable, Text, fill, grid
from ui.control.cameras.local_camera import LocalCamera
from vision import webcams
from vision.camera import RETRY, Feed, State, can_open_streams
from vision.sources import NAMED


class Preview(Tappable, BoxLayout):
    pass


class CameraChooser(Sheet):
    """Shows a live preview of every camera that answers, under its name."""

    def __init__(self, camera: LocalCamera, files: Files, use_phone: Callable[[], object]) -> None:
        super().__init__(say=msg("Choose a camera"))
        camera.close()
        self._camera = camera
        self._feeds: dict[str, Feed] = {}
        self._pictures: dict[str, Picture] = {}
        self._previews, self._status = Grid(least=170), Aside()
        address = Field(hint=msg("A stream's address, like http://..."))
        use = NeonButton(
            say=msg("Use it"),
            size_hint_x=None,
            width=dp(90),
            action=lambda: self._choose(address.text.strip() or None),
        )
        video = NeonButton(
            say=msg("A video file"),
            action=lambda: files.pick(msg("A video file"), lambda path: self._choose(str(path))),
        )
        phone = self.button(msg("A phone"), use_phone)
        none = NeonButton(say=msg("No camera"), action=lambda: self._choose(None))
        if platform == "android":  # which opens one camera at a time, so there are no previews
            for index, say in enumerate((msg("Back camera"), msg("Front camera"))):
                self._previews.add_widget(
                    NeonButton(say=say, action=partial(self._choose, str(index)))
                )
        self._look_for_cameras()
        self._timers = (
            Clock.schedule_interval(self._poll, 0.15),
            Clock.schedule_interval(self._look_for_cameras, RETRY),
        )
        stream = fill(Row(), [address, use]) if can_open_streams() else None
        self.show([self._previews, self._status, stream, grid([phone, video, none])])

    def _look_for_cameras(self, *_: float) -> None:
        for source in webcams.connected().values():
            if source not in self._feeds:
                self._feeds[source] = Feed(source)

    def _poll(self, _: float) -> None:
        for feed in self._feeds.values():
            if feed.newest and feed.source not in self._pictures:
                self._pictures[feed.source] = picture = Picture()
                tile = Preview(
                    orientation="vertical",
                    size_hint_y=None,
                    height=dp(150),
                    action=lambda s=feed.source: self._choose(s),
                )
                name = Text(say=feed.source.removeprefix(NAMED), halign="center", color=theme.CYAN)
                self._previews.add_widget(fill(tile, [picture, name]))
            if feed.newest:
                self._pictures[feed.source].show(feed.newest.pixels)
        looking = any(feed.state is State.OPENING for feed in self._feeds.values())
        none = (
            msg("Looking for cameras...")
            if looking
            else msg("No camera answers. Plug one in, or close the program that is using it.")
        )
        self._status.say = (
            msg("Tap the one that sees the table.") if self._previews.children else none
        )

    def _choose(self, source: str | None) -> None:
        try:
            self._camera.choose(source)
        finally:
            self.dismiss()

    def on_dismiss(self) -> None:
        for timer in self._timers:
            timer.cancel()
        for feed in self._feeds.values():
            feed.close()
        self._camera.start()
