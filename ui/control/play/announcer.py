"""Decides what is sounded and said aloud as a game goes on."""

from collections.abc import Sequence
from typing import Any

from companion.core.game import Position, Roll, Source
from companion.core.games import game_of
from companion.core.messages import Message, msg
from companion.following.follower import common
from companion.storage.table import Step
from ui.view.play.presenter import presenter_of
from ui.view.play.state import PlayState
from ui.view.sounds import Announcement, Sound

READ = (Source.CAMERA, Source.PHOTO, Source.DEMO)


class Announcer:
    def __init__(self, steps: Sequence[Step]) -> None:
        self.latest = Announcement()
        self._steps = list(steps)
        self._asked: tuple[Message, ...] = ()

    def update(
        self, state: PlayState[Any], asking: tuple[Message, ...], undo_note: Message | None
    ) -> None:
        """Announces the steps that are new since the last call, and anything newly asked of people."""
        kept = common(self._steps, state.steps)
        new, gone = state.steps[kept:], [step.event for step in self._steps[kept:]]
        undone = bool(gone)
        if game_of(state.position).turnless:  # a roll is rewritten to add a throw, or to correct it
            undone = len(new) < len(gone) or (undone and undo_note is not None)
            new = [step for step in new if step.event not in gone]
        fresh = [line for line in asking if line not in self._asked]
        self._steps, self._asked = list(state.steps), asking
        lines = [undo_note or msg("Taken back.")] if undone else []
        if new or undone:
            lines += presenter_of(state.position).spoken(new, state)
        if lines or fresh:
            sound = _sound(state.position, () if undone else new, fresh)
            self.latest = Announcement(self.latest.number + 1, (*lines, *fresh), sound)


def _sound(position: Position, new: Sequence[Step], asked: Sequence[Message]) -> Sound | None:
    """Returns the sound of new steps. A question drowns it, but the game's own warning does not."""
    presenter = presenter_of(position)
    own = presenter.sound(new) if new else None
    if any(not own or line != presenter.warning(position) for line in asked):
        return "question"
    read = any(isinstance(step.event, Roll) and step.event.source in READ for step in new)
    return own or ("read" if read else None)
