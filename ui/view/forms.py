"""The questions that are asked before a game starts. Every answer is text.

A field with `shown_if` is asked only while the field of that name has an answer.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Protocol, TypeVar

from companion.core.messages import Message
from companion.storage.journal import Journal, Listing
from ui.view.blocks import Text
from ui.view.theme import Tone

T = TypeVar("T")

OWNED = "owned"
"""The field that sets how many d10s the table has, in any game's form."""

LIKE = "like"
"""The answer that fills a form in for a rematch of the saved game with that id."""

REPEATS = "repeats"
"""The id of the game that a rematch repeats. Its secret is not in the form, and is added at the start."""
DO = "do"
"""The answer by which a button asks for something to be done, once."""


@dataclass(frozen=True)
class Option:
    value: str
    label: Message


@dataclass(frozen=True)
class TextField:
    """Free text. An empty one counts as its `hint`."""

    name: str
    label: Message | None
    value: str = ""
    hint: Message | None = None
    lines: int = 1
    shown_if: str = ""


@dataclass(frozen=True)
class CountField:
    name: str
    label: Message
    value: str
    low: int
    high: int
    shown_if: str = ""


@dataclass(frozen=True)
class ChoiceField:
    """One of the options, or with `several` any of them, with commas between.

    With `rows_of`, each row of that RowsField is an option too, with its number from 0 for a value.
    """

    name: str
    label: Message | None
    options: tuple[Option, ...]
    value: str = ""
    several: bool = False
    rows_of: str = ""
    shown_if: str = ""


Field = TextField | CountField | ChoiceField


@dataclass(frozen=True)
class RowsField:
    """Rows of like fields, such as one for each player. Its answer is how many are in use."""

    name: str
    label: Message
    rows: tuple[tuple[Field, ...], ...]
    value: str
    least: int
    add: Message
    shown_if: str = ""
    roster: tuple[str, ...] = ()  # names that a tap puts in a row's first field, or takes out


@dataclass(frozen=True)
class FormButton:
    """Gives these answers when it is tapped. With `prints`, it asks for the form's PDF instead."""

    label: Message
    answers: tuple[tuple[str, str], ...] = ()
    detail: Message | None = None
    tone: Tone = "action"
    solid: bool = False
    prints: bool = False


@dataclass(frozen=True)
class Buttons:
    buttons: tuple[FormButton, ...]
    least: int = 130  # points of width for each


Element = Field | RowsField | Buttons | Text
Form = tuple[Element, ...]


@dataclass(frozen=True)
class FormView:
    """A form as it stands. A `live` one changes with its answers, so each change is sent in."""

    fields: Form
    live: bool = False
    summary: Message | None = None  # shown with Start
    can_start: bool = True
    answers: dict[str, str] = field(default_factory=dict)
    pending: bool = False  # whether it will change by itself, once some work is done
    kept: dict[str, str] = field(default_factory=dict)  # answers for the next form, after a start


class Filling(Protocol):
    """A form that is being filled in, as a game's presenter sees it."""

    @property
    def answers(self) -> Mapping[str, str]: ...
    @property
    def journal(self) -> Journal: ...
    @property
    def gm(self) -> bool:
        """Says whether it is the GM who fills it in."""

    @property
    def shelves(self) -> Journal:
        """Returns where the GM's library is kept. For anyone else it is an empty journal."""

    def is_public(self, game: Listing) -> bool:
        """Says whether a saved game was played at the table, and is not the GM's alone."""

    @property
    def language(self) -> NullTranslations: ...

    def seed(self) -> int: ...

    def later(self, work: Callable[..., T], *given: Hashable) -> T | None:
        """Returns the result of slow work, or None while that is being done in the background."""


def answering(**answers: str) -> tuple[tuple[str, str], ...]:
    return tuple(answers.items())


def fields_of(element: Element) -> Iterator[Field | RowsField]:
    """Yields all within an element that has an answer."""
    if not isinstance(element, Buttons | Text):
        yield element
    if isinstance(element, RowsField):
        yield from (field for row in element.rows for field in row)


def options(labels: dict[str, Message]) -> tuple[Option, ...]:
    return tuple(Option(*row) for row in labels.items())


def first_answers(form: Form) -> dict[str, str]:
    """Returns the answers that a form shows before anyone has touched it."""
    return {field.name: field.value for element in form for field in fields_of(element)}
