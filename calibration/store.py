"""Small versioned JSON files that are replaced whole, and never lost to a bad write or read."""

import contextlib
import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import dacite

T = TypeVar("T")


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file so that it ends up with the old content or the new. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def parser_of(kind: type[T]) -> Callable[[dict[str, Any]], T]:
    """Returns a parser for a file whose fields are those of a dataclass."""

    def parse(fields: dict[str, Any]) -> T:
        try:
            return dacite.from_dict(kind, fields)
        except dacite.DaciteError as error:
            raise ValueError from error

    return parse


class Stored(Generic[T]):
    """A file that cannot be understood, or is from a newer version, gives the default.

    `unreadable` is then true, and the file is set aside under another name before the next save.
    `parse` is given the fields of any version up to `version`.
    """

    def __init__(
        self, path: Path, version: int, parse: Callable[[dict[str, Any]], T], default: T
    ) -> None:
        self.path, self._version = path, version
        self.value, self.unreadable = default, False
        try:
            fields = json.loads(path.read_bytes())
            if fields.pop("format") not in range(1, version + 1):
                raise ValueError
            self.value = parse(fields)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self.unreadable = True

    def save(self, value: T, fields: dict[str, Any], private: bool = False) -> None:
        """Saves the value, if `private` for this user alone. It holds even if that raises OSError."""
        self.value = value
        if self.unreadable:
            with contextlib.suppress(FileNotFoundError):
                self.path.rename(self.path.with_name(f"unread-{time.time_ns()}-{self.path.name}"))
            self.unreadable = False
        write_whole(self.path, json.dumps({"format": self._version, **fields}).encode())
        if private:
            self.path.chmod(0o600)
