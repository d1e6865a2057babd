"""After a game: the chances over time, and what turned it."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.adviser import Review
from companion.in_security.rules import GOAL, InSecurity
from companion.messages import msg
from companion.table import Step
from ui.app.charts import Lines
from ui.app.screens.base import ListScreen
from ui.app.widgets import Aside, Heading, Text, the_app
from ui.view import advice as view


class ReviewScreen(ListScreen):
    def __init__(self, steps: list[Step]) -> None:
        super().__init__(msg("Review"))
        self._steps = list(steps)

    def enter(self) -> None:
        self.show(
            [Text(say=msg("Thinking...") if self._steps else msg("Nothing has happened yet."))]
        )
        if self._steps:
            work = partial(the_app().adviser.review, self._steps)
            the_app().thinker.submit(work, lambda review: self.show(self._widgets(review)))

    def _widgets(self, review: Review) -> Iterator[Widget]:
        start = self._steps[0].before
        names = [the_app().words(name) for name in view.seat_names(start)]
        yield Heading(say=msg("The chance of winning, event by event"))
        percents = [[100 * chance for chance in seat] for seat in review.chances]
        yield Lines(list(zip(names, percents, strict=True)), 100, "%")
        if len(names) != 2:
            yield Aside(
                say=msg("These are estimates, each for someone who plays their best from there on.")
            )
        yield Heading(say=msg("Turning points"))
        for swing in review.turning_points:
            yield Text(say=view.turning_point(swing, self._steps), points=16)
        yield Heading(say=msg("In all"))
        for line in view.tallies(review, start):
            yield Text(say=line, points=16)
        games = [
            p for p in (start, *(step.after for step in self._steps)) if isinstance(p, InSecurity)
        ]
        if games:
            yield Heading(say=msg("Secrets"))
            yield Lines(
                [
                    (name, [game.players[seat].secrets for game in games])
                    for seat, name in enumerate(names)
                ],
                GOAL,
            )
