"""Wins, favourite actions, Systems' results, and whether the dice are fair."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from companion.history import Statistics
from companion.in_security.rules import GOAL
from companion.messages import msg
from ui.app.charts import Bars, Lines
from ui.app.screens.base import ListScreen
from ui.app.widgets import Aside, Heading, Text, the_app
from ui.view import statistics as view

CHARTED, LISTED = 6, 40


class StatisticsScreen(ListScreen):
    def __init__(self) -> None:
        super().__init__(msg("Statistics"))

    def enter(self) -> None:
        self.show([Text(say=msg("Thinking..."))])
        the_app().study(Statistics, lambda found: self.show(self._widgets(found)))

    def _widgets(self, found: Statistics) -> Iterator[Widget]:
        careers = sorted(found.players.values(), key=lambda career: -career.games)
        if regulars := careers[:CHARTED]:
            yield Heading(say=msg("Wins"))
            yield Bars([(c.name[:7], c.wins, f"{c.wins:g}") for c in regulars])
            yield from (
                Text(say=view.career_line(career), points=16) for career in careers[:LISTED]
            )
            yield Heading(say=msg("Secrets through each player's latest game"))
            yield Lines([(career.name, career.latest) for career in regulars], GOAL)
        if found.systems:
            yield Heading(say=msg("Systems"))
            yield from (
                Text(say=view.system_line(*row), points=16)
                for row in [*found.systems.items()][:LISTED]
            )
        yield Heading(say=msg("Are my dice fair?"))
        yield Aside(say=msg("Every real roll in the saved games counts. Virtual ones do not."))
        for fairness in found.dice.values():
            counts = fairness.counts
            yield Bars(
                [(str(face), n, str(n)) for face, n in enumerate(counts, 1)],
                level=sum(counts) / len(counts),
            )
            yield Text(say=view.fairness_line(fairness), points=16)
