"""Views as the JSON that the page draws, and the page's JSON as commands."""

import json
from dataclasses import dataclass, fields, is_dataclass
from gettext import NullTranslations
from typing import Any, get_args

import dacite

from companion.errors import Malformed
from companion.messages import Message, msg
from ui.commands import Command, Stamp

COMMANDS = {command.__name__: command for command in get_args(Command)}
NOT_UNDERSTOOD = msg("The table did not understand that. Reload the page.")


@dataclass(frozen=True)
class _Request:
    command: dict[str, Any]
    stamp: Stamp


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


def read_command(body: bytes) -> tuple[Command, Stamp]:
    """Returns the command in a request, and the stamp of the view that it was chosen from."""
    try:
        request = dacite.from_dict(_Request, json.loads(body))
        return dacite.from_dict(COMMANDS[request.command["type"]], request.command), request.stamp
    except (dacite.DaciteError, ValueError, LookupError, TypeError, RecursionError):
        raise Malformed(NOT_UNDERSTOOD) from None


def read_stamp(text: str) -> Stamp:
    try:
        return dacite.from_dict(Stamp, json.loads(text))
    except (dacite.DaciteError, ValueError, TypeError, RecursionError):
        raise Malformed(NOT_UNDERSTOOD) from None
