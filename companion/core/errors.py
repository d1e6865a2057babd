"""The ways in which input is refused. Each carries a message that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.core.messages import Message, msg


class GameError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message


class Malformed(GameError):
    """The text cannot be understood."""


class Illegal(GameError):
    """The input was understood, and the rules forbid it."""


class Outdated(GameError):
    """The move was chosen in a position that has since changed."""


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Names the line of a record in any error raised inside."""
    try:
        yield
    except GameError as error:
        located = msg("line {line}: {problem}", line=number, problem=error.message)
        raise type(error)(located) from None


def unwritable(path: Path, error: Exception) -> Message:
    why = getattr(error, "strerror", None) or str(error)
    return msg("{file} cannot be written: {why}.", file=str(path), why=why)


def require_range(what: Message, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Illegal(
            msg(
                "{what} must be from {low} to {high}, not {value}.",
                what=what,
                low=low,
                high=high,
                value=value,
            )
        )
