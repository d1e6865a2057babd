"""A game that is followed as the app follows it, with nothing saved."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from companion.game import Event, Position, Roll, Source
from companion.in_security.following import InSecurityFollower
from companion.intrusion.rules import Throw
from companion.journal import Journal
from companion.table import Step, Table
from companion.throws import ThrowFollower
from ui.control.observations import observation_of
from vision.settled import SettledDice


def _roll(position: Position, dice: tuple[int, ...], source: Source) -> Roll:
    return (Roll if len(dice) == position.dice_wanted else Throw)(dice, source)


class FollowedGame:
    """`owned` is how many d10 the table has."""

    def __init__(self, start: Position, owned: int = 0) -> None:
        self._folder, self._owned = tempfile.TemporaryDirectory(), owned
        self.table = Table.begin(Journal(Path(self._folder.name) / "journal"), start)
        if start.GAME == "in-security":
            self.follower = InSecurityFollower(self.table, lambda: self.expected)
        else:
            self.follower = ThrowFollower(self.table, lambda: self.expected, _roll)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    @property
    def expected(self) -> tuple[int, ...]:
        left = self.table.position.dice_wanted
        return (self._owned, left) if 0 < self._owned < left else (left,) if left else ()

    def observe(self, report: SettledDice, card: bool) -> None:
        self.follower.observe(observation_of(report, Source.CAMERA, card))

    def tap(self, undone: int, events: Iterable[Event]) -> None:
        """Undoes so many events, and then plays these, as a person would on the screen."""
        first = len(self.table.steps) - undone
        for _ in range(undone):
            self.table.undo()
            self.follower.game_changed()
        for at, event in enumerate(events, first):
            if len(self.table.steps) == at:  # otherwise the follower has caught up by itself
                self.table.play(event)
                self.follower.game_changed()

    def dismiss(self) -> None:
        self.follower.dismiss()

    def finish(self) -> None:
        self.follower.finish()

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
