"""Setting up the camera: which one, which way up, the rolling area, and whether it sees well."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.utils import platform

from calibration.check import check
from companion.messages import msg
from ui.app import files, theme
from ui.app.camera_view import Picture
from ui.app.screens.base import Screen
from ui.app.screens.teach import TeachScreen
from ui.app.sheets import Sheet
from ui.app.widgets import (
    Aside,
    Field,
    Grid,
    NeonButton,
    Row,
    Tappable,
    Text,
    fill,
    grid,
    load_layout,
    the_app,
)
from ui.view.pictures import HINTS
from vision.camera import Feed, State
from vision.settled import WHOLE, Area

INDEXES = 6  # how many cameras are looked for


class Preview(Tappable, BoxLayout):
    pass


class CameraChooser(Sheet):
    """A live preview of every camera that answers."""

    def __init__(self, screen: "CameraScreen") -> None:
        super().__init__(say=msg("Choose a camera"))
        the_app().eye.close()
        self._screen, self._feeds = (
            screen,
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
            action=lambda: files.FilePicker(
                msg("A video file"), lambda path: self._choose(str(path))
            ),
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
            the_app().eye.choose(source)
        finally:
            self.dismiss()

    def on_dismiss(self) -> None:
        self._polling.cancel()
        for feed in self._feeds:
            feed.close()
        the_app().eye.watch(self._screen.kind)


class CameraScreen(Screen):
    watches = True

    def __init__(self, kind: str | None = None) -> None:
        super().__init__()
        self.kind = kind
        self.ids.view.marked = self.mark
        self._checking = Clock.create_trigger(self._check, 0.5, interval=True)

    def enter(self) -> None:
        the_app().eye.watch(self.kind)
        self._checking()
        self._check()

    def leave(self) -> None:
        self._checking.cancel()

    def _check(self, *_: Any) -> None:
        eye, verdict = the_app().eye, self.ids.verdict
        self.ids.tray.disabled = not eye.live
        if not eye.live or eye.frame is None:
            verdict.say, verdict.color = eye.status, theme.AMBER
        elif eye.rest:
            hints = check(eye.rest.frame, eye.rest.reading, eye.tray.area)
            good = (
                msg("The picture is good.")
                if eye.rest.reading.dice
                else msg("Put a few dice in view to check the picture.")
            )
            verdict.say = "\n".join(the_app().words(HINTS[hint]) for hint in hints) or good
            verdict.color = theme.AMBER if hints else theme.GREEN
        elif hints := check(eye.frame, None, eye.tray.area):
            verdict.say, verdict.color = HINTS[hints[0]], theme.AMBER

    def choose(self) -> None:
        CameraChooser(self)

    def mark(self, area: Area = WHOLE) -> None:
        the_app().eye.set_tray(replace(the_app().eye.tray, area=area))

    def turn(self) -> None:
        the_app().eye.set_tray(the_app().eye.tray.turned())

    def flip(self) -> None:
        the_app().eye.set_tray(the_app().eye.tray.flipped())

    def teach(self) -> None:
        the_app().push(TeachScreen(self.kind or "d6"))


load_layout(__file__)
