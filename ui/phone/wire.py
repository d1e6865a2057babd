"""A scene as the JSON that the page paints, and the page's JSON as commands and reports.

Like `session`, it needs no web server, so the page that runs all by itself uses it too.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, Literal, TypeVar

import dacite

from companion.core.errors import Malformed
from companion.core.messages import msg
from ui.commands import BY_NAME, Command, Dragged, Stamp, WithFile
from ui.commands.play import ConfirmMove, GameCommand
from ui.view.blocks import Link, Paste, PickFile
from ui.view.drawing.scene import CopyText, Figure, Input, Lines, Photo, ShareNode

T = TypeVar("T")
NOT_UNDERSTOOD = msg("The table did not understand that. Reload the page.")
_TYPED = Command | CopyText | Paste | Link | PickFile | ShareNode | Lines | Figure | Photo | Input
_FROM_JSON = dacite.Config(cast=[tuple, frozenset, Enum])

News = Literal["copied", "no voice", "no https", "no camera", "camera stalled"]


@dataclass(frozen=True)
class PageRequest:
    """A command from the page. One tab's commands have rising numbers, and are each done once."""

    command: Command
    stamp: Stamp | None = None  # of the scene that it was chosen from
    front: str = ""  # the screen or sheet that was in front then
    tab: str = ""
    number: int = 0


@dataclass(frozen=True)
class Kept:
    """What a page stores for its device, and hands back after a restart."""

    preferences: dict[str, bool | str] = field(default_factory=dict)
    lens: str = ""


@dataclass(frozen=True)
class PageReport:
    """What a page says about its device. Each part may be missing."""

    size: tuple[float, float] | None = None  # of its window
    languages: tuple[str, ...] = ()  # the browser's, the favourite first
    kept: dict[str, Any] | None = None
    filming: bool = False  # whether it was, before it was loaded or the table was restarted
    lenses: tuple[str, ...] = ()
    lens: str = ""  # the one in use
    news: News | None = None
    too_large: int = 0  # the limit, in bytes, that a picked file was over


@cache
def _layout_of(kind: type) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """Returns what the JSON of a dataclass begins with, and its fields with their defaults."""
    head: dict[str, Any] = {"type": kind.__name__} if issubclass(kind, _TYPED) else {}
    if issubclass(kind, WithFile):
        head |= {"largest": kind.largest, "suffixes": kind.suffixes}
    if issubclass(kind, GameCommand | ConfirmMove):
        head |= {"plays": True}  # so its meaning changes with the game
    sent = (one for one in fields(kind) if one.repr or issubclass(kind, Command))
    return head, [(one.name, one.default) for one in sent]


def _fields_of(value: Any) -> Any:
    if isinstance(value, frozenset):
        return sorted(value)
    if not is_dataclass(value):
        raise TypeError(value)
    head, defaults = _layout_of(type(value))  # type: ignore[arg-type]
    found = dict(head)
    for name, default in defaults:
        item = getattr(value, name)
        if default is MISSING or item != default:
            found[name] = item
    return found


def to_json(value: Any) -> str:
    """Returns a scene, or any part of one, as JSON. Fields that have their defaults are left out."""
    return json.dumps(value, default=_fields_of, separators=(",", ":"), check_circular=False)


@contextmanager
def _understanding() -> Iterator[None]:
    try:
        yield
    except (dacite.DaciteError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Malformed(NOT_UNDERSTOOD) from None


def _loaded(text: str | bytes) -> Any:
    """Parses JSON. It refuses numbers that are not finite, and replaces halves of characters."""
    checked = json.dumps(json.loads(text), ensure_ascii=False, allow_nan=False)
    return json.loads(checked.encode(errors="replace"))


def _built(kind: type[T], data: Any) -> T:
    if not isinstance(data, dict):
        raise TypeError(data)
    return dacite.from_dict(kind, data, _FROM_JSON)


def read_request(text: str | bytes) -> PageRequest:
    with _understanding():
        sent = _loaded(text)
        kind = BY_NAME[sent["command"]["type"]]
        names_a_path = issubclass(kind, WithFile) and not kind.largest  # on this machine
        if kind.__subclasses__() or names_a_path:
            raise TypeError(kind)
        command = _built(kind, sent["command"])
        if isinstance(command, Dragged) and [0 <= at <= 1 for at in command.path] != [True] * 4:
            raise ValueError(command)
        return _built(PageRequest, sent | {"command": command})


def read_report(text: str | bytes) -> PageReport:
    with _understanding():
        return _built(PageReport, _loaded(text))


def read_kept(kept: dict[str, Any] | None) -> Kept:
    """Returns what a page has stored, or the defaults if that cannot be understood."""
    try:
        with _understanding():
            return _built(Kept, kept)
    except Malformed:
        return Kept()
