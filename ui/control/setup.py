"""A game's set-up form while it is being filled in."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from gettext import NullTranslations
from typing import Any, TypeVar

from companion.core.games import game_named, game_of
from companion.history.roster import rematch
from companion.storage.journal import Listing
from companion.storage.table import Table
from ui.control.controller import Controller
from ui.control.scheduling.clock import Call
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Job
from ui.view import forms
from ui.view.forms import FormView
from ui.view.play.presenter import all_presenters

T = TypeVar("T")
Work = tuple[Callable[..., Any], tuple[Hashable, ...]]


class Setup:
    """Holds a form's answers, and does the slow work that it shows the results of.

    That work is queued a piece at a time, so that other reports get their turn.
    """

    def __init__(self, controller: Controller, game: str, gm: bool = True) -> None:
        self.game, self.journal, self.gm = game_named(game).id, controller.journal, gm
        self.shelves = controller.journal if gm else controller.no_library
        self._controller, self.presenter = controller, all_presenters()[self.game]
        self.answers: dict[str, str] = {}
        self.changed: Signal[[]] = Signal()
        self._results: dict[Work, Any] = {}
        self._wanted: dict[Work, None] = {}
        self._job: Job | None = None
        self.answer({})

    @property
    def language(self) -> NullTranslations:
        return self._controller.language

    def is_public(self, game: Listing) -> bool:
        return self._controller.is_public(game)

    def answer(self, changes: Mapping[str, str]) -> None:
        """Takes some answers, and does what they ask for. Raises GameError."""
        self.answers |= changes
        self._wanted = {}
        try:
            if id := self.answers.pop(forms.LIKE, ""):
                self.answers |= self._answers_like(id)
            self.answers |= self.presenter.carry_out(self)
        finally:
            self.answers[forms.DO] = ""
            self.changed.emit()

    def view(self) -> FormView:
        view = self.presenter.form_view(self)
        first = forms.first_answers(view.fields)
        self.answers = first | self.answers
        return replace(view, answers=dict(self.answers), pending=self._job is not None)

    def seed(self) -> int:
        return self._controller.rng.getrandbits(32)

    def later(self, work: Callable[..., T], *given: Hashable) -> T | None:
        if (work, given) not in self._results:
            self._wanted[work, given] = None
            self._work_on()
        return self._results.get((work, given))

    def close(self) -> None:
        self._wanted = {}
        if self._job:
            self._job.cancel()
            self._job = None

    def _answers_like(self, id: str) -> dict[str, str]:
        """Returns the answers for a rematch of a saved game. They never hold its secret."""
        if not self.gm:
            self._controller.require_public(id)
        start = rematch(Table.resume(self.journal, id), self._controller.rng)
        if self.game != start.GAME:
            return {}
        return self.presenter.answers_for(game_of(start).without_secret(start)) | {
            forms.REPEATS: id
        }

    def _work_on(self) -> None:
        if self._job is None and self._wanted:
            work, given = key = next(iter(self._wanted))
            del self._wanted[key]
            self._results[key] = None  # so that work that fails is not tried again
            keep = partial(self._results.__setitem__, key)
            self._job = self._controller.report_worker.submit(
                partial(work, *given), keep, self._finished
            )

    def _finished(self, ending: Call) -> None:
        if self._job:
            self._job = None
            self._controller.attempt(ending)
            self._work_on()
            self.changed.emit()
