"""The app's own OpenGame, with nothing saved, and the taps that a player makes on it."""

import random
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from calibration.watcher import RollWatcher
from companion.core.game import Event, Position
from companion.storage.journal import Journal
from companion.storage.table import Step, Table
from ui.commands.play import Play, Undo
from ui.control.play.open_game import OpenGame, Services
from ui.control.scheduling.clock import QueueClock
from ui.control.scheduling.worker import Worker
from ui.stored.settings import Settings
from vision.crops import Pixels
from vision.settled import SettledDice


class FollowedGame(OpenGame):
    """A game with the default settings. `owned` is how many d10 the table has."""

    def __init__(self, start: Position, watcher: RollWatcher, owned: int = 0) -> None:
        with tempfile.TemporaryDirectory() as folder:
            settings = Settings(Path(folder))
            settings.change(d10_owned=owned)
        clock, self._watcher = QueueClock(), watcher
        self._told: object = None  # what the game was when the watcher was told what it expects
        worker = Worker("advice", clock, lambda call: call())
        services = Services(
            clock, settings, worker, lambda call: call(), lambda *_: None, random.Random(0)
        )
        super().__init__(Table.begin(Journal(None), start), services)

    def feed(self, pixels: Pixels, time: float) -> SettledDice | None:
        """Shows the game a frame, and returns the camera's report if there was one."""
        if self._told != (now := (self.table.version, self.follower.state)):
            self._watcher.expected, self._told = self.expected_counts, now
        if report := self._watcher.feed(pixels, time):
            self.observe(report, bool(self._watcher.card))
        return report

    def end(self) -> None:
        """Tells the game that the film has ended."""
        for report in self._watcher.finish():
            self.observe(report, bool(self._watcher.card))
        self.finish()

    def tap(self, undone: int, events: Iterable[Event]) -> None:
        """Undoes so many events, and then plays these, as a person would on the screen."""
        first = len(self.table.steps) - undone
        if undone:
            self.apply(Undo(undone))
        for at, event in enumerate(events, first):
            steps = self.table.steps
            if len(steps) > at and steps[at].after != steps[at].before.apply(event):
                self.apply(Undo(len(steps) - at))  # the follower has caught up, but wrongly
            if len(self.table.steps) == at:
                self.apply(Play(str(event)))

    def describe(self, before: Sequence[Step]) -> str:
        """Returns how the game differs from these earlier steps, and what the screen asks."""
        steps, state = self.table.steps, self.follower.state
        kept = sum(old is new for old, new in zip(before, steps, strict=False))
        parts = {
            "undoes": len(before) - kept,
            "enters": [str(step.event) for step in steps[kept:]],
            "blocked": state.blocked,
            "offers": [*map(str, state.choices)][:6],
            "to check": [die.value for die in state.to_check],
            "says": state.note and str(state.note),
        }
        return "    " + "; ".join(f"{name} {value}" for name, value in parts.items() if value)
