"""A guided first game: which lesson to show, chosen by what has happened and not by a script."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from companion.core.game import Position
from companion.core.games import P
from companion.core.messages import Message, msg
from companion.storage.table import Step
from ui.view.blocks import Box, Text, panel

ROLLING = msg(
    "Throw real dice under the camera or tap in what they show. With no dice, tap Roll for me."
)
NOT_KEPT = msg("This game is not saved, and counts in no statistics.")


class Lesson(NamedTuple):
    title: Message  # which also tells it from the others
    text: Message
    stays: bool = False  # whether it remains for as long as it fits, and not just for one event


class Guide(ABC, Generic[P]):
    """One game's first game, and what there is to say in each of its positions."""

    dice_owned = 0  # the d10s that a table is taken to have, until it says otherwise

    @abstractmethod
    def start(self, words: Callable[[Message], str]) -> P:
        """Returns the start. `words` puts a name into the table's language."""

    @abstractmethod
    def lessons(self, position: P) -> Iterator[Lesson]:
        """Yields the lessons that fit, the most pressing first. The last may be shown many times."""


def lesson_now(guide: Guide[Any], start: Position, steps: Sequence[Step]) -> tuple[Lesson, bool]:
    """Returns the lesson for the latest position, and whether it appears there for the first time.

    Each position gets the first lesson that fits and has not been taught, so an undo goes back to
    the lesson of that time.
    """
    taught: set[Message] = set()
    staying = None
    for position in (start, *(step.after for step in steps)):
        *fitting, usual = guide.lessons(position)
        kept = [lesson for lesson in fitting if lesson.title == staying]
        untaught = [lesson for lesson in fitting if lesson.title not in taught]
        lesson = (kept or untaught or [usual])[0]
        taught.add(lesson.title)
        staying = lesson.title if lesson.stays else None
    return lesson, bool(untaught and not kept)


def lesson_panel(lesson: Lesson, roomy: bool = False) -> Box:
    """Returns a lesson. Given too little height, its text gets smaller."""
    title = Text(lesson.title, "strong", "gain", size=21 if roomy else 15, lines=1, may_cut=True)
    text = Text(lesson.text, size=18 if roomy else 14)
    padding = 16 if roomy else (10, 4)
    return panel(title, text, tint="gain", gap=6 if roomy else 0, padding=padding, justify="center")
