"""Setting up a game that has no screen of its own for that: its form, and Start."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.messages import msg
from companion.text import listed
from ui.app import theme
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, Field, Heading, NeonButton, Stepper, Toggle, grid
from ui.view import forms
from ui.view.forms import CountField, RowsField, TextField, first_answers
from ui.view.presenter import all_presenters


class SetupScreen(ListScreen):
    """`submit` takes the answers in place of starting the game on this screen."""

    def __init__(
        self, shell: Shell, game: str, submit: Callable[[Mapping[str, str]], object] | None = None
    ) -> None:
        self._presenter, self._submit = all_presenters()[game], submit
        super().__init__(shell, self._presenter.name)
        self._form = self._presenter.form(shell.controller.journal)
        self._answers = first_answers(self._form)

    def enter(self) -> None:
        fields = (widget for field in self._form for widget in self._field(field))
        start = NeonButton(say=msg("Start"), solid=True, tone=theme.GREEN, action=self._start)
        self.show([Aside(say=self._presenter.blurb), *fields, start])

    def _field(self, field: forms.Field | RowsField) -> Iterator[Widget]:
        name, answer = field.name, self._answers[field.name]
        if field.shown_if and not self._answers[field.shown_if]:
            return
        yield Heading(say=field.label)
        if isinstance(field, RowsField):
            count = partial(self._set, name)
            yield Stepper(value=int(answer), low=field.least, high=len(field.rows), action=count)
            yield from (w for row in field.rows[: int(answer)] for f in row for w in self._field(f))
        elif isinstance(field, CountField):
            count = partial(self._set, name)
            yield Stepper(
                value=int(answer or field.low), low=field.low, high=field.high, action=count
            )
        elif isinstance(field, TextField):
            text = Field(text=answer, multiline=field.lines > 1, height=dp(26 + 24 * field.lines))
            text.bind(text=lambda _, typed: self._answers.update({name: typed}))
            yield text
        elif field.several:
            for option in field.options:
                toggled = ",".join(set(listed(answer)) ^ {option.value})
                on = option.value in listed(answer)
                yield Toggle(say=option.label, on=on, action=partial(self._set, name, toggled))
        else:
            yield grid(
                NeonButton(
                    say=o.label, solid=o.value == answer, action=partial(self._set, name, o.value)
                )
                for o in field.options
            )

    def _set(self, name: str, answer: object) -> None:
        self._answers[name] = str(answer)
        self.enter()

    def _start(self) -> None:
        if self._submit:
            self._submit(self._answers)
            return
        controller = self.shell.controller
        self.shell.play(controller.begin(self._presenter.start(self._answers, controller.rng)))
