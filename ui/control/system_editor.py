"""A System that is being edited, with its odds and the designs that are asked for."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.advice import Chance
from companion.intrusion.advice import GLANCE
from companion.intrusion.designer import by_pool, design, likely_rolls, listed_chance
from companion.intrusion.library import SystemDraft
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import MOST_DICE, System
from ui.control.controller import Controller
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Job
from ui.view.intrusion.editing import verdict

KEEP_AFTER = 2.0  # seconds from a change until its draft is stored


class Odds(NamedTuple):
    pool: int
    chances: dict[int, Chance]  # for that pool and those around it
    rolls: tuple[int, int]  # the fewest and the most that the middle half of runs take


def _odds(system: System, pool: int) -> Odds:
    pools = [n for n in range(pool - 4, pool + 5, 2) if 1 <= n <= MOST_DICE]
    others = by_pool(system, (n for n in pools if n != pool), GLANCE)
    chances = {n: others[n] if n in others else listed_chance(system, n) for n in pools}
    return Odds(pool, chances, likely_rolls(system, pool))


class Work(NamedTuple):
    """What the editor has open."""

    draft: SystemDraft
    original: PreparedSystem | None = None  # what can be had again, and so needs no draft
    key: str = ""  # of its draft in the library, once it has one


class SystemEditor:
    """Holds a System while it is edited, and keeps whatever is unsaved as a draft in the library."""

    def __init__(self, controller: Controller, work: Work, pool: int = 10) -> None:
        self._controller, self.work, self.pool = controller, work, pool
        self.odds: Odds | None = None  # None while they are being worked out
        self.changed: Signal[[]] = Signal()
        self._charted: tuple[System, int] | None = None
        self._charting: Job | None = None
        self._designing: Job | None = None
        self._designed: PreparedSystem | None = None
        self._due = False  # whether the draft is waiting to be stored

    @property
    def prepared(self) -> PreparedSystem:
        return self.work.draft.prepared

    @property
    def system(self) -> System:
        return self.prepared.system

    @property
    def unsaved(self) -> bool:
        return self.prepared != self.work.original

    @property
    def designing(self) -> bool:
        return bool(self._designing and self._designing.pending)

    def edit(self, system: System | None = None, **texts: str) -> None:
        """Changes the System, its notes or its campaign."""
        prepared = replace(self.prepared, system=system or self.system, **texts)
        self.work = self.work._replace(draft=self.work.draft._replace(prepared=prepared))
        if not self._due:
            self._due = True
            self._controller.clock.call_later(KEEP_AFTER, self._keep_if_due)
        self.refresh()

    def set_pool(self, pool: int) -> None:
        self.pool = pool
        self.refresh()

    def restore(self, work: Work) -> None:
        """Opens other work. What was open is kept, unless it is a design that nobody has touched."""
        if self.prepared == self._designed:
            self.work = self.work._replace(original=self.prepared)
        self.keep()
        self.work = work
        self.edit()

    def refresh(self) -> None:
        """Works the odds out again if the ratings or the pool have changed."""
        wanted = self.system.ratings(), self.pool
        if wanted != self._charted and verdict(self.system)[0]:
            if self._charting:
                self._charting.cancel()
            self._charted, self.odds = wanted, None
            self._charting = self._controller.report_worker.submit(
                partial(_odds, *wanted), self._chart
            )
        self.changed.emit()

    def design(self, chance: float, done: Callable[[int, Chance, Work], object]) -> None:
        """Opens a new System of that difficulty. `done` gets its pool and chance, and the old work."""
        pool, controller = self.pool, self._controller

        def work() -> tuple[System, Chance]:
            system = design(pool, chance, controller.rng)[0]
            return system, listed_chance(system.ratings(), pool)

        def made(result: tuple[System, Chance]) -> None:
            self.keep()
            before, system = self.work, controller.library.renamed_if_taken(result[0])
            self.restore(Work(SystemDraft(PreparedSystem(system, campaign=self.prepared.campaign))))
            self._designed = self.prepared
            done(pool, result[1], before)

        if self._designing:
            self._designing.cancel()
        self._designing = controller.report_worker.submit(work, made)
        self.changed.emit()

    def save(self) -> None:
        self._controller.library.save_system(*self.work.draft)
        self.work = Work(SystemDraft(self.prepared, self.system.name), self.prepared, self.work.key)
        self.keep()

    def keep(self) -> None:
        """Stores the draft if anything is unsaved, and otherwise discards it."""
        self._due, library = False, self._controller.library
        if self.unsaved:
            self.work = self.work._replace(key=self.work.key or str(time.time_ns()))
            library.keep_draft(self.work.key, self.work.draft)
        elif self.work.key:
            library.keep_draft(self.work.key, None)

    def close(self) -> None:
        for job in filter(None, (self._charting, self._designing)):
            job.cancel()
        self._controller.attempt(self.keep)

    def _keep_if_due(self) -> None:
        if self._due:
            self._controller.attempt(self.keep)

    def _chart(self, odds: Odds) -> None:
        self.odds = odds
        self.changed.emit()
