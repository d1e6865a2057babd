"""Views as the JSON that the page draws, and the page's JSON as commands."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from gettext import NullTranslations
from typing import Any, get_args

import dacite

from calibration.camera_setup import CameraSetup
from companion.core.errors import Malformed
from companion.core.messages import Message, msg
from ui.commands import Command, Stamp
from ui.commands.starting import StartGame

COMMANDS = {command.__name__: command for command in get_args(Command)}
NOT_UNDERSTOOD = msg("The table did not understand that. Reload the page.")


@dataclass(frozen=True)
class _Envelope:
    command: dict[str, Any]
    stamp: Stamp
    id: str = ""


@dataclass(frozen=True)
class Request:
    command: Command
    stamp: Stamp  # of the view that it was chosen from
    id: str  # the same each time that the page sends it again


def plain(value: Any, language: NullTranslations) -> Any:
    """Returns a view as JSON data. Messages become text, and each dataclass says its `type`."""
    if isinstance(value, Message):
        return value.render(language)
    if is_dataclass(value):
        shown = {field.name: getattr(value, field.name) for field in fields(value) if field.repr}
        value = {"type": type(value).__name__, **shown}
    if isinstance(value, dict):
        return {key: plain(item, language) for key, item in value.items()}
    return [plain(item, language) for item in value] if isinstance(value, list | tuple) else value


@contextmanager
def _understanding() -> Iterator[None]:
    try:
        yield
    except (dacite.DaciteError, ValueError, LookupError, TypeError, RecursionError):
        raise Malformed(NOT_UNDERSTOOD) from None


def read_request(body: bytes) -> Request:
    with _understanding():
        sent = dacite.from_dict(_Envelope, json.loads(body))
        command = dacite.from_dict(COMMANDS[sent.command["type"]], sent.command)
        return Request(command, sent.stamp, sent.id)


def read_answers(body: bytes) -> dict[str, str]:
    """Returns the answers to a set-up form, of which an empty body has none."""
    with _understanding():
        form = {"game": "", "answers": json.loads(body or "{}")}
        return dacite.from_dict(StartGame, form).answers


def read_stamp(text: str) -> Stamp:
    with _understanding():
        return dacite.from_dict(Stamp, json.loads(text))


def read_area(text: str) -> CameraSetup:
    """Returns the set-up of a phone's camera from its rolling area, as four fractions."""
    with _understanding():
        left, top, right, bottom = map(float, text.split(","))
        return CameraSetup((left, top, right, bottom))
