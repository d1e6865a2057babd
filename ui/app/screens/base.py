"""What every screen has: a title bar, and hooks for coming, going, keys and dropped files."""

from collections.abc import Iterable
from pathlib import Path

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from ui.app.widgets import NeonButton, Row, Scroll, fill, load_layout


class Screen(BoxLayout):
    watches = False  # whether the camera stays open here

    def enter(self) -> None:
        """Called each time the screen comes to the front."""

    def leave(self) -> None:
        pass

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        pass

    def dropped(self, path: Path) -> None:
        pass


class ListScreen(Screen):
    """A title, and one column that the screen fills."""

    say = ObjectProperty("")

    def __init__(self, say: object) -> None:
        super().__init__(say=say)

    def show(self, widgets: Iterable[Widget | None]) -> None:
        fill(self.ids.column, widgets)


class Bar(Row):
    say = ObjectProperty("")


class BarButton(NeonButton):
    pass


class Page(Scroll):
    """A scrolling column that keeps to a readable width."""


load_layout(__file__)
