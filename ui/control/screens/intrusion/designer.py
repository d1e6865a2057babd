"""The sheet that makes a random System of a wanted difficulty."""

import random
from collections.abc import Callable
from functools import partial

from companion.core.advice import Chance
from companion.core.errors import require_range
from companion.core.messages import msg
from companion.intrusion.designer import design
from companion.intrusion.system import System
from ui.commands.systems import DesignSystem, SetChartedPool
from ui.control.devices.device import Device
from ui.control.scheduling.clock import Call
from ui.control.scheduling.worker import WorkerJob
from ui.control.screens.base import Screen
from ui.control.screens.intrusion.preparing import checked_pool
from ui.view.blocks import Dialog
from ui.view.intrusion.preparing.editor import designer_dialog
from ui.view.theme import Room


class DesignerSheet(Screen):
    """Asks how hard a System is to be, and gives `made` its pool and the System."""

    commands = SetChartedPool | DesignSystem

    def __init__(self, device: Device, pool: int, made: Callable[[int, System], object]) -> None:
        super().__init__(device)
        self._pool, self._made = pool, made
        self._job: WorkerJob | None = None

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        super().close()

    def view(self, room: Room) -> Dialog:
        return designer_dialog(self._pool, bool(self._job and self._job.pending))

    def carry_out(self, command: SetChartedPool | DesignSystem) -> None:
        if self._job and self._job.pending:
            return
        if isinstance(command, SetChartedPool):
            self._pool = checked_pool(command.dice)
            return
        require_range(msg("The chance in percent"), command.chance, 5, 95)
        rng = random.Random(self.controller.rng.getrandbits(32))
        work = partial(design, self._pool, command.chance / 100, rng)
        self._job = self.controller.report_worker.submit(work, self._done, self._ended)

    def _done(self, result: tuple[System, Chance]) -> None:
        self.device.close_screen(self)
        self._made(self._pool, result[0])

    def _ended(self, ending: Call) -> None:
        self.device.attempt(ending)
        self.refresh()
