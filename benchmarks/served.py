"""A windowless Controller served on loopback, for the benchmark and the tests."""

import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.core import record
from ui.control.controller import Controller
from ui.control.scheduling.clock import QueueClock
from ui.phone.hosting import Hosting
from ui.phone.server import Server


@contextmanager
def served(
    folder: Path, start: str | None = None, https: bool = False, port: int | None = 0
) -> Iterator[Server]:
    """Serves the game whose record is `start`, or else the one in progress."""
    ready, done = queue.SimpleQueue[Server](), threading.Event()
    read = record.parse(start) if start else None

    def control() -> None:
        controller = Controller(folder, clock := QueueClock())
        hosting = Hosting(controller)
        controller.start()
        if read:
            controller.begin(read.start, read.events)
        ready.put(hosting.start("127.0.0.1", https, port, roams=False))
        while not done.is_set():
            clock.run_next(0.05)
        hosting.stop()
        controller.stop()

    thread = threading.Thread(target=control, daemon=True)
    thread.start()
    try:
        yield ready.get(timeout=60)
    finally:
        done.set()
        thread.join()
