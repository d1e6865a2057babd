"""Turns the refusal of something that a person did into a message for them."""

from collections.abc import Callable

from companion.core.errors import GameError
from companion.core.messages import Message
from ui.control.controller import problem_of
from ui.control.scheduling.signal import Signal

refused: Signal[[Message]] = Signal()


def attempt(action: Callable[[], object]) -> None:
    """Does something on a person's behalf, and emits `refused` if it cannot be done."""
    try:
        action()
    except (GameError, OSError) as error:
        refused.emit(problem_of(error))
