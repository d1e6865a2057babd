"""Says lines out loud in the system's voice, without holding up the game."""

import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from ui.language import load
from ui.voices import Voice, system_voice

STALE = 5.0  # seconds after which a line is dropped, if a newer one is waiting
MOST_WAITING = 4  # lines


class _Line(NamedTuple):
    text: str
    language: str
    time: float


def _plain(text: str) -> str:
    """Returns the text without the characters that start a command to a voice."""
    return "".join(c if c.isprintable() and c not in "[]<>" else " " for c in text).strip()


class Speaker:
    """Speaks on a thread of its own, which calls `on_silent` once for a language with no voice."""

    def __init__(
        self,
        on_silent: Callable[[], None],
        voice: Voice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._on_silent, self._voice, self._clock = on_silent, voice or system_voice(), clock
        self._lines: queue.SimpleQueue[_Line | None] = queue.SimpleQueue()
        self._silent_in: set[str] = set()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)

    def say(self, text: str, language: str) -> None:
        """Queues a line and returns at once. An empty language code follows the system."""
        if (text := _plain(text)) and not self._closed.is_set():
            self._lines.put(_Line(text, language, self._clock()))
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        """Cuts off what is being said, and drops the rest."""
        self._closed.set()
        self._lines.put(None)
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            self._thread.join(1.0)

    def _run(self) -> None:
        while (line := self._lines.get()) and not self._closed.is_set():
            waiting = self._lines.qsize()
            stale = waiting >= MOST_WAITING or (waiting and self._clock() - line.time > STALE)
            if not stale:
                self._speak(line)

    def _speak(self, line: _Line) -> None:
        language = load(line.language).info().get("language", "en")
        try:
            spoken = self._voice(line.text, language, self._closed)
        except Exception:  # each system fails in its own way, and the game must go on
            spoken = False
        if not (spoken or self._closed.is_set() or language in self._silent_in):
            self._silent_in.add(language)
            self._on_silent()
