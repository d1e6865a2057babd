"""A windowless table served on loopback, for the benchmark and the tests."""

import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion import record
from ui.phone.headless import Headless
from ui.phone.server import Server


@contextmanager
def served(folder: Path, start: str | None = None, https: bool = False) -> Iterator[Server]:
    """`start` is a record's headers."""
    ready, done = queue.SimpleQueue[Server](), threading.Event()

    def own_the_game() -> None:
        table = Headless(folder)
        if start:
            table.begin(record.parse(start).start)
        ready.put(server := Server(table.host, "127.0.0.1", 0, https))
        while not done.is_set():
            table.run_for(0.05)
        server.stop()

    thread = threading.Thread(target=own_the_game, daemon=True)
    thread.start()
    try:
        yield ready.get(timeout=60)
    finally:
        done.set()
        thread.join()
