"""Works out one game's advice in the background, once for all of its viewers."""

from collections.abc import Callable
from functools import partial

from companion.core.advice import Advice
from companion.core.games import game_of
from companion.storage.table import Table
from ui.control.scheduling.worker import Worker, WorkerJob


class GameAdvice:
    """Gives a quick answer first, and then a refined one where that differs."""

    def __init__(self, table: Table, worker: Worker, changed: Callable[[], object]) -> None:
        self._table, self._worker, self._changed = table, worker, changed
        self._adviser = game_of(table.start).adviser()
        self._job: WorkerJob | None = None
        self._refine = False  # whether anyone has asked for more than the quick answer
        self.answer: Advice | None = None

    @property
    def exists(self) -> bool:
        """Says whether the game has choices to advise on."""
        return self._adviser is not None

    @property
    def available(self) -> bool:
        return self.exists and self._table.position.awaiting in ("move", "roll")

    def request(self, refined: bool = True) -> None:
        """Starts work on the present position, unless that has been done."""
        newly, self._refine = refined and not self._refine, refined or self._refine
        if self.available and self._job is None:
            self._submit(quick=True)
        elif newly and self.answer:
            self._go_on(self.answer)

    def forget(self) -> None:
        """Drops the answer and any work on it, because the position has changed."""
        if self._job:
            self._job.cancel()
        self._job, self.answer, self._refine = None, None, False

    def _submit(self, quick: bool) -> None:
        assert self._adviser
        work = partial(self._adviser.advise, self._table.position, quick, list(self._table.steps))
        self._job = self._worker.submit(work, partial(self._answered, quick))

    def _go_on(self, quick_answer: Advice) -> None:
        assert self._adviser
        if self._refine and self._adviser.refines and not quick_answer.chance.exact:
            self._submit(quick=False)

    def _answered(self, quick: bool, advice: Advice) -> None:
        self.answer = advice
        if quick:
            self._go_on(advice)
        self._changed()
