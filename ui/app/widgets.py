"""The app's own basic widgets. Their looks are in widgets.kv."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kivy.lang import Builder
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.refusals import attempt
from ui.app.typefaces import ShapingLabel


def load_layout(module_file: str) -> None:
    """Loads the .kv file that lies beside a module."""
    Builder.load_file(str(Path(module_file).with_suffix(".kv")), encoding="utf-8")


def fill(box: Widget, children: Iterable[Widget | None]) -> Any:
    box.clear_widgets()
    for child in children:
        if child is not None:
            box.add_widget(child)
    return box


class Text(Label):
    """Shows `say`, a Message or a user's own text, never as markup. It is as tall as it needs."""

    say = ObjectProperty("", allownone=True)
    points = NumericProperty(17)

    def _create_label(self) -> None:
        super()._create_label()
        if self.markup:
            self._label.__class__ = ShapingLabel  # Kivy offers no other way to choose it


class OneLine(Text):
    """One line in a box of a given size, shortened if it must be."""


class Heading(Text):
    pass


class Aside(Text):
    """Small print."""


class Frame(Widget):
    ground = ColorProperty(theme.PANEL)
    rim = ColorProperty(theme.EDGE)


class Tappable(ButtonBehavior):
    """Calls `action` when tapped, and shows any refusal. `once` ignores a double tap's second half."""

    action = ObjectProperty(None, allownone=True)
    once = BooleanProperty(False)

    def on_release(self) -> None:
        repeated = self.once and self.last_touch is not None and self.last_touch.is_double_tap
        if self.action and not repeated:
            attempt(self.action)


class Stack(BoxLayout):
    """A column as tall as its content."""


class Row(BoxLayout):
    """A row as tall as its tallest child."""


class Card(Frame, Stack):
    pass


class NeonButton(Tappable, Frame, BoxLayout):
    say = ObjectProperty("")
    detail = ObjectProperty(None, allownone=True)
    tone = ColorProperty(theme.CYAN)
    solid = BooleanProperty(False)
    align = ObjectProperty("center")
    least = NumericProperty("50dp")
    need = NumericProperty(0)  # the height of its text
    floor = NumericProperty(0)  # the height of its row in a Grid


class Toggle(NeonButton):
    """A button with a tick box. `action` is called after `on` has changed."""

    on = BooleanProperty(False)

    def on_release(self) -> None:
        self.on = not self.on
        super().on_release()


class Grid(GridLayout):
    """Lays out as many columns of at least `least` dp as fit, up to `most`."""

    least = NumericProperty(150)
    most = NumericProperty(99)

    def add_widget(self, widget: Widget, *args: Any, **kwargs: Any) -> None:
        widget.fbind("need", self._trigger_layout)
        super().add_widget(widget, *args, **kwargs)

    def do_layout(self, *args: Any) -> None:
        fit = int((self.width + self.spacing[0]) // (dp(self.least) + self.spacing[0]))
        children = self.children[::-1]
        self.cols = max(1, min(fit, self.most, len(children)))
        for at in range(0, len(children), self.cols):
            buttons = [
                child for child in children[at : at + self.cols] if isinstance(child, NeonButton)
            ]
            for button in buttons:
                button.floor = max(other.need for other in buttons)
        super().do_layout(*args)


class Scroll(ScrollView):
    pass


class Field(TextInput):
    hint = ObjectProperty("")


class Stepper(Row):
    """A number with minus and plus buttons. `action` is called with the new value."""

    say = ObjectProperty("")
    value = NumericProperty(0)
    low = NumericProperty(0)
    high = NumericProperty(99)
    blank = BooleanProperty(False)  # whether it shows no value until it is first stepped
    stride = NumericProperty(1)
    action = ObjectProperty(None, allownone=True)

    def step(self, by: int) -> None:
        self.value = max(self.low, min(self.high, self.value + by * self.stride))
        self.blank = False
        if self.action:
            self.action(self.value)


def grid(children: Iterable[Widget | None], least: float = 150, most: int = 99) -> Any:
    return fill(Grid(least=least, most=most), children)


load_layout(__file__)
