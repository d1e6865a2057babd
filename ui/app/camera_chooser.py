"""Choosing the camera, from live previews."""

from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.utils import platform

from companion.messages import msg
from ui.app import theme
from ui.app.files import Files
from ui.app.picture import Picture
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, Field, Grid, NeonButton, Row, Tappable, Text, fill, grid
from ui.control.local_camera import LocalCamera
from vision.camera import Feed, State

INDEXES = 6  # how many cameras are looked for


class Preview(Tappable, BoxLayout):
    pass


class CameraChooser(Sheet):
    """Shows a live preview of every camera that answers."""

    def __init__(self, camera: LocalCamera, files: Files) -> None:
        super().__init__(say=msg("Choose a camera"))
        camera.close()
        self._camera, self._feeds = (
            camera,
            [Feed(str(index)) for index in range(INDEXES * (platform != "android"))],
        )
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
        none = NeonButton(say=msg("No camera"), action=lambda: self._choose(None))
        if platform == "android":  # which opens one camera at a time, so there are no previews
            for index, say in enumerate((msg("Back camera"), msg("Front camera"))):
                self._previews.add_widget(
                    NeonButton(say=say, action=partial(self._choose, str(index)))
                )
        self._polling = Clock.schedule_interval(self._poll, 0.15)
        self.show([self._previews, self._status, fill(Row(), [address, use]), grid([video, none])])

    def _poll(self, _: float) -> None:
        for feed in self._feeds:
            if feed.newest and feed.source not in self._pictures:
                self._pictures[feed.source] = picture = Picture()
                tile = Preview(
                    orientation="vertical",
                    size_hint_y=None,
                    height=dp(150),
                    action=lambda s=feed.source: self._choose(s),
                )
                name = Text(say=msg("Camera {n}", n=feed.source), halign="center", color=theme.CYAN)
                self._previews.add_widget(fill(tile, [picture, name]))
            if feed.newest:
                self._pictures[feed.source].show(feed.newest.pixels)
        looking = any(feed.state is State.OPENING for feed in self._feeds)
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
        self._polling.cancel()
        for feed in self._feeds:
            feed.close()
        self._camera.start()
