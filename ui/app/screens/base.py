"""What every screen has: a title bar, and hooks for coming, going, keys and dropped files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from ui.app.shell import Shell
from ui.app.widgets import NeonButton, Row, Scroll, fill, load_layout
from ui.control.scheduling.worker import Job


class Screen(BoxLayout):
    uses_camera = False  # whether it takes the camera away from a game that is behind it
    gives_way = False  # whether a game that a phone starts may replace it

    def __init__(self, shell: Shell, **kwargs: Any) -> None:
        self.shell = shell
        self.job: Job | None = None  # background work that ends with the screen
        super().__init__(**kwargs)

    def enter(self) -> None:
        """Called each time the screen comes to the front."""

    def leave(self) -> None:
        """Called each time it stops being in front."""

    def close(self) -> None:
        """Called once, when it has gone for good."""
        if self.job:
            self.job.cancel()

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        pass

    def dropped(self, path: Path) -> None:
        pass


class ListScreen(Screen):
    """A title, and one column that the screen fills."""

    say = ObjectProperty("")

    def __init__(self, shell: Shell, say: object) -> None:
        super().__init__(shell, say=say)

    def show(self, widgets: Iterable[Widget | None]) -> None:
        fill(self.ids.column, widgets)


class Bar(Row):
    say = ObjectProperty("")
    back = ObjectProperty(None)


class BarButton(NeonButton):
    pass


class Page(Scroll):
    """A scrolling column that keeps to a readable width."""


load_layout(__file__)
