"""What the Controller lends to each open game."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from companion.storage.table import Table
from ui.control.scheduling.clock import Clock
from ui.control.scheduling.worker import Attempt, Worker
from ui.stored.settings import Settings
from ui.stored.table_state import TableState
from ui.view.camera.draft import Draft


@dataclass(frozen=True)
class Services:
    clock: Clock
    settings: Settings
    advice_worker: Worker
    attempt: Attempt  # runs something that nobody waits for, and reports a refusal
    learn: Callable[[Draft, str], object]
    rng: random.Random
    table_state: TableState | None = None  # without it, nothing outlasts the program
    share: Callable[[Table, Draft | None], object] = lambda table, read: None
    """Is told of every change to a game, with the reading that made it if one did."""
