"""Draws a set-up form, and gives what is typed and tapped to its `Setup`."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.text import listed
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.refusals import attempt
from ui.app.widgets import Field, Heading, NeonButton, Row, Stack, Stepper, Text, Toggle, fill, grid
from ui.control.setup import Setup
from ui.view import blocks, forms
from ui.view.forms import Buttons, ChoiceField, CountField, FormView, RowsField, TextField


class FormPanel(Stack):
    """A column of a form's fields. One that has not changed keeps its widget, and so the focus."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self._drawn = setup, dict[Hashable, Widget]()
        self._texts: dict[str, Field] = {}

    def show(self, view: FormView) -> None:
        answers, old, self._drawn = view.answers, self._drawn, {}
        for element in view.fields:
            fields = list(forms.fields_of(element))
            if all(answers[field.shown_if] for field in fields[:1] if field.shown_if):
                state = tuple(answers[f.name] for f in fields if not isinstance(f, TextField))
                key: Hashable = element, state
                while key in self._drawn:  # the same label stands twice
                    key = (key,)
                self._drawn[key] = old.get(key) or fill(Stack(), self._widgets(element))
        if list(old) != list(self._drawn):
            fill(self, self._drawn.values())
        for name, field in self._texts.items():
            if field.text != answers[name]:
                field.text = answers[name]

    def _giving(self, name: str, answer: str) -> Callable[[], None]:
        return partial(self._setup.answer, {name: answer})

    def _typed(self, name: str, _field: Field, text: str) -> None:
        if text != self._setup.answers[name]:
            attempt(self._giving(name, text))

    def _widgets(self, element: forms.Element) -> Iterator[Widget]:
        match element:
            case blocks.Text():
                yield from Painter(lambda action: None).draw([element])
            case Buttons(buttons, least):
                yield grid(map(self._button, buttons), least)
            case TextField(name, label, _, hint, lines):
                text = Field(hint=hint or "", multiline=lines > 1, height=dp(26 + 24 * lines))
                text.bind(text=partial(self._typed, name))
                self._texts[name] = text
                yield from (Text(say=label, points=16), text) if label else (text,)
            case CountField(name, label, _, low, high):
                answer = self._setup.answers[name]
                stepper = Stepper(say=label, value=int(answer or low), low=low, high=high)
                stepper.blank = not answer
                stepper.action = lambda value: self._setup.answer({name: str(value)})
                yield stepper
            case ChoiceField():
                yield from (Heading(say=element.label),) if element.label else ()
                yield self._choices(element)
            case RowsField():
                yield from self._rows(element)

    def _button(self, button: forms.FormButton) -> Widget:
        return NeonButton(
            say=button.label,
            detail=button.detail,
            tone=theme.TONES[button.tone],
            solid=button.solid,
            once=True,
            action=partial(self._setup.answer, dict(button.answers)),
        )

    def _choices(self, field: ChoiceField) -> Widget:
        answer = self._setup.answers[field.name]
        if not field.several:
            return grid(
                NeonButton(
                    say=o.label, solid=o.value == answer, action=self._giving(field.name, o.value)
                )
                for o in field.options
            )

        def toggle(option: forms.Option) -> Toggle:
            toggled = ",".join(set(listed(answer)) ^ {option.value})
            on = option.value in listed(answer)
            return Toggle(say=option.label, on=on, action=self._giving(field.name, toggled))

        return grid(map(toggle, field.options), 160)

    def _rows(self, field: RowsField) -> Iterator[Widget]:
        count = int(self._setup.answers[field.name])
        yield Heading(say=field.label)
        for at, row in enumerate(field.rows[:count]):
            remove = NeonButton(
                say="×",
                tone=theme.DIM,
                size_hint_x=None,
                width=dp(50),
                disabled=count <= field.least,
                action=partial(self._remove_row, field, at),
            )
            parts = grid((fill(Stack(), self._widgets(part)) for part in row), 220)
            yield fill(Row(), [parts, remove])
        add = self._giving(field.name, str(count + 1))
        yield NeonButton(say=field.add, disabled=count >= len(field.rows), action=add)

    def _remove_row(self, field: RowsField, gone: int) -> None:
        answers = self._setup.answers
        moved = {part.name: part.value for part in field.rows[-1]}
        for row, below in zip(field.rows[gone:], field.rows[gone + 1 :], strict=False):
            moved |= {
                part.name: answers[other.name] for part, other in zip(row, below, strict=True)
            }
        self._setup.answer(moved | {field.name: str(int(answers[field.name]) - 1)})
