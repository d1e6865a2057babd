"""The questions that are asked before a game starts. Every answer is text.

A field with `shown_if` is asked only while the field of that name has an answer.
"""

from dataclasses import dataclass

from companion.messages import Message

OWNED = "owned"
"""The field that sets how many d10s the table has, in any game's form."""


@dataclass(frozen=True)
class Option:
    value: str
    label: Message


@dataclass(frozen=True)
class TextField:
    """Free text. Choosing one of the `presets` fills it in, and an empty one counts as its `hint`."""

    name: str
    label: Message | None
    value: str = ""
    hint: Message | None = None
    lines: int = 1
    presets: tuple[Option, ...] = ()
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


Form = tuple[Field | RowsField, ...]


def options(labels: dict[str, Message]) -> tuple[Option, ...]:
    return tuple(Option(*row) for row in labels.items())


def first_answers(form: Form) -> dict[str, str]:
    """Returns the answers that a form shows before anyone has touched it."""
    answers = {field.name: field.value for field in form}
    for rows in (field.rows for field in form if isinstance(field, RowsField)):
        answers |= {field.name: field.value for row in rows for field in row}
    return answers
