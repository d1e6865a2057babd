"""A System that is being edited, with its odds and the designs that are asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.advice import Chance
from companion.intrusion.advice import GLANCE
from companion.intrusion.designer import by_pool, design, likely_rolls
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import MOST_DICE, System
from ui.control.controller import Controller
from ui.control.signal import Signal
from ui.control.worker import Job
from ui.view.intrusion.editing import verdict


class Odds(NamedTuple):
    pool: int
    chances: dict[int, Chance]  # for that pool and those around it
    rolls: tuple[int, int]  # the fewest and the most that the middle half of runs take


def _odds(system: System, pool: int) -> Odds:
    pools = [n for n in range(pool - 4, pool + 5, 2) if 1 <= n <= MOST_DICE]
    return Odds(pool, by_pool(system, pools, GLANCE), likely_rolls(system, pool))


class SystemEditor:
    """Holds a System while it is edited.

    `saved_as` is the name under which the System is in the library, if it is.
    """

    def __init__(self, controller: Controller, system: System, saved_as: str | None = None) -> None:
        self._controller, self.system, self.saved_as, self.pool = controller, system, saved_as, 10
        self.odds: Odds | None = None  # None while they are being worked out
        self.changed: Signal[[]] = Signal()
        self._charted: tuple[System, int] | None = None
        self._charting: Job | None = None
        self._designing: Job | None = None

    @property
    def designing(self) -> bool:
        return bool(self._designing and self._designing.pending)

    def edit(self, system: System) -> None:
        self.system = system
        self.refresh()

    def set_pool(self, pool: int) -> None:
        self.pool = pool
        self.refresh()

    def restore(self, system: System, saved_as: str | None) -> None:
        self.saved_as = saved_as
        self.edit(system)

    def refresh(self) -> None:
        """Works the odds out again if the ratings or the pool have changed."""
        wanted = replace(self.system, name=""), self.pool
        if wanted != self._charted and verdict(self.system)[0]:
            if self._charting:
                self._charting.cancel()
            self._charted, self.odds = wanted, None
            self._charting = self._controller.report_worker.submit(
                partial(_odds, *wanted), self._chart
            )
        self.changed.emit()

    def design(self, chance: float, done: Callable[[int, Chance], object]) -> None:
        """Replaces the System with a new one of that difficulty. `done` gets its pool and chance."""
        pool, controller = self.pool, self._controller

        def made(result: tuple[System, Chance]) -> None:
            self.restore(controller.library.renamed_if_taken(result[0]), None)
            done(pool, result[1])

        if self._designing:
            self._designing.cancel()
        work = partial(design, pool, chance, controller.rng)
        self._designing = controller.report_worker.submit(work, made)
        self.changed.emit()

    def save(self) -> None:
        self._controller.library.save_system(PreparedSystem(self.system), self.saved_as)
        self.saved_as = self.system.name

    def close(self) -> None:
        for job in filter(None, (self._charting, self._designing)):
            job.cancel()

    def _chart(self, odds: Odds) -> None:
        self.odds = odds
        self.changed.emit()
