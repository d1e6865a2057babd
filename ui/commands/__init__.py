"""Everything that a person can ask for, as dataclasses. Front ends send these, and nothing else.

Their fields are plain values, so that a page can send them as JSON. A command carries all that it
means, so that one that arrives after a restart still does the same. This module has those that work
on every screen, and the others have a module for each subject.
"""

from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Literal, dataclass_transform

Rank = Literal["anyone", "guest", "table", "host"]
"""Who may send a command: even a player who was handed one run, any other device, one that plays for
the whole table, or the GM alone."""

BY_NAME: dict[str, type["Command"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True)
class Command:
    """Each subclass is a frozen dataclass too, and is found by its name."""

    rank: ClassVar[Rank] = "host"

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
        assert BY_NAME.setdefault(cls.__name__, cls) is cls, (
            f"Two commands are called {cls.__name__}"
        )


class WithFile(Command):
    """A command to which the front end adds a file that a person has picked or dropped."""

    _: KW_ONLY
    file_name: str = ""
    data: bytes = field(default=b"", repr=False)
    largest: ClassVar[int] = 1_000_000  # bytes; with 0 the app sends the file's path, and no data
    suffixes: ClassVar[tuple[str, ...]] = ()  # of the files to offer, or none for any


class Dragged(Command):
    """A command to which the front end adds where a finger is, in fractions of the block under it."""

    _: KW_ONLY
    path: tuple[float, ...] = (0, 0, 0, 0)  # the x and y at which it began, and those of now
    lifted: bool = True  # whether the finger has left the screen


@dataclass(frozen=True)
class Stamp:
    """Names the state that a view showed. A move that was chosen from an older one is refused."""

    game: str = ""
    version: int = 0  # of the game
    draft: int = 0  # a checksum of the roll that is being checked


class Back(Command):
    """Closes the screen or sheet in front."""

    rank = "anyone"


class OpenDialog(Command):
    """Opens a dialog that the screen in front offers."""

    key: str
    rank = "anyone"


class Answer(Command):
    """Gives a form on the screen one of its answers, as a tap does."""

    name: str
    value: str
    rank = "anyone"


class Typed(Command):
    """Says what a field now holds."""

    name: str
    value: str
    rank = "anyone"


class Submit(Command):
    """Sends a field's command, with what the field holds."""

    name: str
    rank = "anyone"


class DismissNotice(Command):
    rank = "anyone"
