"""The `Key: value` lines at the top of a record."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.core.errors import Malformed, on_line
from companion.core.game import LONGEST_NAME, Correction, Event, Roll, Source, check_options
from companion.core.messages import msg
from companion.core.text import Line, listed, number, quoted, unknown_word

FORMAT = 3  # the newest; a record is written in the oldest format that has all of its events
UNREAL = (Source.VIRTUAL, Source.DEMO)
T = TypeVar("T")


def split_header(text: str) -> tuple[str, str]:
    """Returns the key in lower case, and the value, without a chat's bullets and bold marks."""
    key, _, value = text.partition(":")
    if "*" in key or "__" in key:
        value = value.strip("*_ ")
    return key.strip("*_•·>-` ").casefold(), value.strip()


def squeezed(text: str) -> str:
    return re.sub(r"[ _-]", "", text.casefold())


class Headers:
    """A record's headers by key. An error in reading one names its line."""

    def __init__(self, lines: Iterable[Line], keys: Sequence[str]) -> None:
        self._found: dict[str, Line] = {}
        known = ("Game", "Format", "Rules", *keys)
        for line in lines:
            key, value = split_header(line.text)
            with on_line(line.number):
                if key.capitalize() not in known or ":" not in line.text:
                    raise unknown_word(line.text, (f"{name}:" for name in known))
                if key in self._found:
                    raise repeated(key.capitalize(), self._found[key].number)
            self._found[key] = Line(line.number, value)
        self.read("format", _check_format, None)

    def read(self, key: str, parse: Callable[[str], T], default: T) -> T:
        if key not in self._found:
            return default
        with on_line(self._found[key].number):
            return parse(self._found[key].text)

    def options(self, known: Sequence[str]) -> frozenset[str]:
        def parse(text: str) -> frozenset[str]:
            spelled = {squeezed(option): option for option in known}
            words = [word for word in listed(text) if word.casefold() != "none"]
            chosen = frozenset(spelled.get(squeezed(word), word) for word in words)
            check_options(chosen, known)
            return chosen

        return self.read("rules", parse, frozenset())


def repeated(key: str, first: int) -> Malformed:
    return Malformed(msg("{key} was already given on line {line}.", key=quoted(key), line=first))


def _check_format(text: str) -> None:
    if not 1 <= number(text) <= FORMAT:
        raise Malformed(
            msg(
                "This record has format {found}, and this version reads format {known}.",
                found=number(text),
                known=FORMAT,
            )
        )


def opening_lines(game: str, options: frozenset[str], needed: int = 1) -> list[str]:
    rules = [f"Rules: {', '.join(sorted(options))}"] if options else []
    return [f"Game: {game}", f"Format: {needed}", *rules]


def with_events(headers: Sequence[str], events: Iterable[Event]) -> list[str]:
    """Returns a record's lines, with its format raised if an event needs a later one."""
    events = list(events)
    needed = max((getattr(event, "FORMAT", 1) for event in events), default=1)
    lines = [f"Format: {needed}" if line == "Format: 1" else line for line in headers]
    return [*lines, "", *(line for event in events for line in _spelled(event))]


def _spelled(event: Event) -> list[str]:
    """Returns an event's lines in a record.

    A comment above it marks a virtual or demo roll, or names the player who made a correction.
    Being a comment, the mark needs no new format.
    """
    if isinstance(event, Roll) and event.source in UNREAL:
        return [f"# {event.source}", str(event)]
    if isinstance(event, Correction) and event.by:
        return [f"# by {event.by}", str(event)]
    return [str(event)]


def marked(event: Event, above: str) -> Event:
    """Returns the event with the roll's source, or the correction's author, from the comment above it."""
    source = squeezed(above).removeprefix("#")
    if isinstance(event, Roll) and above.startswith("#") and source in UNREAL:
        return replace(event, source=Source(source))
    if isinstance(event, Correction) and above.startswith("# by "):
        return replace(event, by=above.removeprefix("# by ")[:LONGEST_NAME])
    return event
