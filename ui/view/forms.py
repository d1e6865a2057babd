"""The questions that are asked before a game starts. Every answer is text."""

from dataclasses import dataclass

from companion.messages import Message


@dataclass(frozen=True)
class Option:
    value: str
    label: Message


@dataclass(frozen=True)
class TextField:
    """Free text. Choosing one of the `presets` fills it in."""

    name: str
    label: Message
    lines: int = 1
    presets: tuple[Option, ...] = ()


@dataclass(frozen=True)
class ChoiceField:
    """One of the options, or with `several` any of them, with commas between."""

    name: str
    label: Message
    options: tuple[Option, ...]
    several: bool = False


Form = tuple[TextField | ChoiceField, ...]


def options(labels: dict[str, Message]) -> tuple[Option, ...]:
    return tuple(Option(*row) for row in labels.items())


def first_answers(form: Form) -> dict[str, str]:
    """Returns the answers that a form shows before anyone has touched it."""

    def first(field: TextField | ChoiceField) -> str:
        if isinstance(field, TextField):
            return field.presets[0].value if field.presets else ""
        return "" if field.several else field.options[0].value

    return {field.name: first(field) for field in form}
