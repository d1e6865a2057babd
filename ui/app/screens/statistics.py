"""Wins, favourite actions, Systems' results, and whether the dice are fair."""

from collections.abc import Iterable, Iterator

from kivy.uix.widget import Widget

from companion.history import Statistics
from companion.intrusion.rules import Status
from companion.messages import Message, msg
from ui.app.charts import Bars
from ui.app.display import words
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, Heading, Text
from ui.view import statistics as view
from ui.view.intrusion.wording import OUTCOMES

CHARTED, LISTED = 6, 40
ENDINGS = (Status.CRACKED, Status.LOCKED_DOWN, Status.DISCONNECTED)


def _counted(counts: Iterable[tuple[Message, int]]) -> Bars:
    """Returns a bar for each count. Labels are cut to what three bars leave room for on a phone."""
    return Bars([(words(say)[:14], n, str(n)) for say, n in counts])


class StatisticsScreen(ListScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, msg("Statistics"))
        self.show([Text(say=msg("Thinking..."))])
        self.job = self.shell.controller.study(
            Statistics, lambda found: self.show(self._widgets(found))
        )

    def _widgets(self, found: Statistics) -> Iterator[Widget]:
        careers = sorted(found.players.values(), key=lambda career: -career.games)
        if regulars := careers[:CHARTED]:
            yield Heading(say=msg("Wins"))
            yield Bars([(c.name[:7], c.wins, f"{c.wins:g}") for c in regulars])
            for at, career in enumerate(careers[:LISTED]):
                yield Text(say=view.career_line(career), points=16)
                if at < CHARTED and career.actions:
                    yield _counted(view.favourites(career)[:3])
        if found.systems:
            yield Heading(say=msg("Systems"))
            for at, (name, results) in enumerate([*found.systems.items()][:LISTED]):
                yield Text(say=view.system_line(name, results), points=16)
                if at < CHARTED:
                    yield _counted((OUTCOMES[end], results[end]) for end in ENDINGS)
        yield Heading(say=msg("Are my dice fair?"))
        yield Aside(say=msg("Every real roll in the saved games counts. Virtual ones do not."))
        for fairness in found.dice.values():
            counts = fairness.counts
            yield Bars(
                [(str(face), n, str(n)) for face, n in enumerate(counts, 1)],
                level=sum(counts) / len(counts),
            )
            yield Text(say=view.fairness_line(fairness), points=16)
