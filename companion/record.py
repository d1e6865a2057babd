"""The game record: plain text that holds a game's start and every event since."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from companion import text
from companion.errors import Malformed, on_line
from companion.game import Event, Position, Summary
from companion.headers import split_header, squeezed, with_events
from companion.in_security import notation as in_security
from companion.intrusion import notation as intrusion
from companion.intrusion.stat_block import is_stat
from companion.messages import msg
from companion.text import Line


class Notation(Protocol):
    TITLE: str

    @property
    def VERBS(self) -> tuple[str, ...]: ...
    def read_start(self, lines: list[Line]) -> Position: ...
    def write_start(self, start: Any) -> list[str]: ...
    def read_event(self, position: Any, text: str) -> Event: ...
    def summary(self, position: Any) -> Summary: ...


NOTATIONS: dict[str, Notation] = {"in-security": in_security, "intrusion": intrusion}


@dataclass(frozen=True)
class Record:
    start: Position
    events: tuple[Event, ...]
    position: Position


def _notation(lines: list[Line]) -> Notation:
    by_title = {squeezed(notation.TITLE): notation for notation in NOTATIONS.values()}
    for line in lines:
        key, value = split_header(line.text)
        if key == "game" and value:
            with on_line(line.number):
                if squeezed(value) not in by_title:
                    raise text.unknown_word(value, (n.TITLE for n in NOTATIONS.values()))
            return by_title[squeezed(value)]
    if any(is_stat(line.text) for line in lines):
        return intrusion
    with on_line(lines[0].number if lines else 1):
        raise Malformed(msg("Begin with 'Game: In Security', 'Game: Intrusion' or a stat block."))


def parse(source: str) -> Record:
    """Raises Malformed or Illegal, naming the line."""
    lines = text.lines_of(source)
    notation = _notation(lines)
    verbs = [text.split_event(line.text)[0] for line in lines]
    begun = next(at for at, line in enumerate(lines) if _opens(notation, line.text))
    first_event = next(
        (at for at in range(begun, len(lines)) if verbs[at] in notation.VERBS), len(lines)
    )
    position = start = notation.read_start(lines[:first_event])
    events = []
    for line, verb in zip(lines[first_event:], verbs[first_event:], strict=True):
        with on_line(line.number):
            if verb not in notation.VERBS and ":" in line.text and not line.text[-1].isdigit():
                raise Malformed(msg("Headers go above the first event."))
            events.append(notation.read_event(position, line.text))
            position = position.apply(events[-1])
    return Record(start, tuple(events), position)


def _opens(notation: Notation, line: str) -> bool:
    """Whether events can follow this line. A title above it may begin with any word."""
    return split_header(line)[0] == "game" or (notation is intrusion and is_stat(line))


def read(path: Path) -> Record:
    return parse(read_text(path))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return text.decode(file.read(text.LARGEST_RECORD + 1))
    except OSError as error:
        raise Malformed(msg("The file cannot be read: {why}.", why=error.strerror)) from None


def write(start: Position, events: Iterable[Event] = ()) -> str:
    lines = with_events(NOTATIONS[start.GAME].write_start(start), events)
    return "\n".join(lines).rstrip() + "\n"


def read_event(position: Position, line: str) -> Event:
    return NOTATIONS[position.GAME].read_event(position, text.tidy(line))


def summary(position: Position) -> Summary:
    return NOTATIONS[position.GAME].summary(position)
