"""Finds what carries out a command that belongs to no open screen, such as one that opens a screen."""

from collections.abc import Callable
from types import UnionType
from typing import Any, TypeVar, get_args

from ui.commands import Command

F = TypeVar("F", bound=Callable[[Any, Any], object])

HANDLERS: dict[type[Command], Callable[[Any, Any], Any]] = {}


def handles(kinds: type[Command] | UnionType) -> Callable[[F], F]:
    """Registers a function, or a Screen's class, that is called with the device and the command.

    A Screen or a Dialog that it returns is opened on that device.
    """

    def register(handler: F) -> F:
        each = get_args(kinds) if isinstance(kinds, UnionType) else (kinds,)
        HANDLERS.update(dict.fromkeys(each, handler))
        return handler

    return register
