"""What the Controller lends to each open game."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ui.control.clock import Clock
from ui.control.worker import Attempt, Worker
from ui.settings import Settings
from ui.table_state import TableState
from ui.view.draft import Draft


@dataclass(frozen=True)
class Services:
    clock: Clock
    settings: Settings
    advice_worker: Worker
    attempt: Attempt  # runs something that nobody waits for, and reports a refusal
    learn: Callable[[Draft, str], object]
    rng: random.Random
    table_state: TableState | None = None  # without it, nothing outlasts the program
