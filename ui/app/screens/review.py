"""A game's review: the chances over time, what turned it, and the board at any point of it."""

from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.core.messages import msg
from companion.storage.table import Table
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.charts import Lines
from ui.app.display import display, words
from ui.app.screens.base import Screen
from ui.app.shell import Shell
from ui.app.widgets import Heading, NeonButton, Stack, fill, load_layout
from ui.commands import TryFromHere
from ui.view.history.review import ReviewView

STEPS = {276: -1, 275: 1}  # the left and right arrow keys


class ReviewScreen(Screen):
    view = ObjectProperty(None, allownone=True)
    at = NumericProperty(0)  # the moment that is shown

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell)
        self._table, self._painter, self._rest = table, Painter(self._act), Stack()
        self.chart: Lines | None = None
        self.bind(at=Clock.create_trigger(self._show_moment, -1))
        self.job = shell.controller.review(table, self._show, trials=not shell.lent)

    def enter(self) -> None:
        display.bind(roomy=self._arrange)
        self._arrange()

    def leave(self) -> None:
        display.unbind(roomy=self._arrange)

    def go(self, at: int) -> None:
        if self.view:
            self.ids.slider.value = max(0, min(len(self.view.moments) - 1, at))

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        self.go(self.at + STEPS.get(key, 0))

    def _show(self, view: ReviewView) -> None:
        self.view, self.ids.slider.max = view, max(1, len(view.moments) - 1)
        if chart := view.chart:
            series = list(zip(map(words, chart.names), chart.lines, strict=True))
            self.chart = Lines(
                series, chart.top, chart.unit, min(230, self.height / dp(4.5)), self.go
            )
            fill(self.ids.chart, [self.chart])
        points = [
            NeonButton(
                say=point.label,
                detail=point.detail,
                tone=theme.TONES[point.tone],
                align="left",
                action=partial(self._turn_to, point.at),
            )
            for point in view.turning_points
        ]
        title = Heading(say=msg("Turning points")) if points else None
        fill(self._rest, [title, *points, *self._painter.draw(view.summary)])
        self._show_moment()

    def _turn_to(self, at: int) -> None:
        self.go(at)
        self.ids.scroll.scroll_y = 1

    def _show_moment(self, *_: Any) -> None:
        moment = self.view.moments[min(self.at, len(self.view.moments) - 1)]
        self.ids.title.say = moment.title
        fill(self.ids.moment, self._painter.draw(moment.blocks))
        fill(self.ids.trial, self._painter.draw([moment.trial] if moment.trial else []))
        if self.chart:
            self.chart.plot.cursor = self.at

    def _arrange(self, *_: Any) -> None:
        """Puts the turning points under the chart if there is room, or else under the board."""
        if self._rest.parent:
            self._rest.parent.remove_widget(self._rest)
        self.ids["beside" if display.roomy else "below"].add_widget(self._rest)

    def _act(self, action: object) -> None:
        if isinstance(action, TryFromHere):
            self.shell.play(self.shell.controller.try_from(self._table, action.at))


load_layout(__file__)
