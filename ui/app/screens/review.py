"""After a game: the chances over time, and what turned it."""

from collections.abc import Iterator, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.games import game_of
from companion.messages import msg
from companion.review import Review, review
from companion.table import Step
from ui.app.charts import Lines
from ui.app.display import words
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, Heading, Text
from ui.view import advice as view
from ui.view.presenter import presenter_of


class ReviewScreen(ListScreen):
    def __init__(self, shell: Shell, steps: Sequence[Step]) -> None:
        super().__init__(shell, msg("Review"))
        self._steps = list(steps)
        if not steps:
            self.show([Text(say=msg("Nothing has happened yet."))])
        elif adviser := game_of(steps[0].before).adviser():
            self.show([Text(say=msg("Thinking..."))])
            work = partial(review, adviser, self._steps)
            self.job = shell.controller.report_worker.submit(
                work, lambda r: self.show(self._widgets(r))
            )
        else:
            self.show([Text(say=msg("This game has no choices to weigh."))])

    def _widgets(self, found: Review) -> Iterator[Widget]:
        start = self._steps[0].before
        presenter = presenter_of(start)
        names = [words(name) for name in presenter.seat_names(start)]
        yield Heading(say=msg("The chance of winning, event by event"))
        percents = [[100 * chance for chance in seat] for seat in found.chances]
        yield Lines(list(zip(names, percents, strict=True)), 100, "%")
        if len(names) != 2:
            yield Aside(
                say=msg("These are estimates, each for someone who plays their best from there on.")
            )
        yield Heading(say=msg("Turning points"))
        for swing in found.turning_points:
            yield Text(say=view.turning_point(swing, self._steps), points=16)
        yield Heading(say=msg("In all"))
        for line in view.tallies(found, start):
            yield Text(say=line, points=16)
        if chart := presenter.score_chart([start, *(step.after for step in self._steps)]):
            title, goal, scores = chart
            yield Heading(say=title)
            yield Lines(list(zip(names, scores, strict=True)), goal)
