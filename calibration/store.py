"""Small versioned JSON files that are replaced whole, and never lost to a bad write or read."""

import contextlib
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

import dacite

T = TypeVar("T")
Fields = dict[str, Any]


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Writes a file so that it ends up with the old content or the new. Raises OSError.

    A `private` one can be read by this user of the computer alone.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{os.getpid()}.part")
    try:
        part.touch(0o600 if private else 0o666)
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def parser_of(kind: type[T]) -> Callable[[Fields], T]:
    """Returns a parser for a file whose fields are those of a dataclass."""

    def parse(fields: Fields) -> T:
        try:
            return dacite.from_dict(kind, fields)
        except dacite.DaciteError as error:
            raise ValueError from error

    return parse


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Keeps other copies of the app from saving in a folder. SQLite has a lock for every system."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(folder / ".lock", timeout=2)) as lock:
            lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _merged(before: Fields, ours: Fields, theirs: Fields) -> Fields:
    """Returns `theirs` with the changes that turn `before` into `ours`, at any depth."""
    merged = {key: value for key, value in theirs.items() if key in ours or key not in before}
    for key, value in ours.items():
        sides: list[Any] = [before.get(key, {}), value, theirs.get(key)]
        if all(isinstance(side, dict) for side in sides):
            merged[key] = _merged(*sides)
        elif key not in before or (value != before[key] and key in theirs):
            merged[key] = value
    return merged


class Stored(Generic[T]):
    """A file that cannot be understood, or is from a newer version, gives the default.

    `unreadable` is then true, and the file is set aside under another name before the next save.
    `parse` is given the fields of any version up to `version`. A save writes only what has changed
    here, so that two copies of the app on one folder keep each other's changes.
    """

    def __init__(self, path: Path, version: int, parse: Callable[[Fields], T], default: T) -> None:
        self.path, self._version, self._parse = path, version, parse
        self.value, self.unreadable = default, False
        self.failure: OSError | None = None  # why the value is not on the disk, while it is not
        self.on_failure: Callable[[], object] = lambda: None
        self._saved: Fields = {}  # as this copy last read or wrote them
        self._fields: Fields = {}
        if (fields := self._read()) is not None:
            self.value, self._saved = parse(fields), fields
        with contextlib.suppress(OSError):  # an earlier version let other users read it
            path.chmod(path.stat().st_mode & 0o700)

    def save(self, value: T, fields: Fields) -> None:
        """Saves the value. It holds even if that raises OSError, and `retry` then tries again."""
        self.value, self._fields = value, json.loads(json.dumps(fields))
        try:
            self._write()
        except OSError as error:
            self.failure = error
            self.on_failure()
            raise

    def retry(self) -> None:
        if self.failure:
            with contextlib.suppress(OSError):
                self._write()

    def _read(self) -> Fields | None:
        """Returns the fields on the disk, if the file is there and is understood."""
        self.unreadable = False
        try:
            fields: Fields = json.loads(self.path.read_bytes())
            if fields.pop("format") not in range(1, self._version + 1):
                raise ValueError
            self._parse(fields)
            return fields
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self.unreadable = True
        return None

    def _write(self) -> None:
        with _alone_in(self.path.parent):
            found = self._read()
            if self.unreadable:
                self.path.rename(self.path.with_name(f"unread-{time.time_ns()}-{self.path.name}"))
                self.unreadable = False
            fields = self._fields if found is None else _merged(self._saved, self._fields, found)
            write_whole(self.path, json.dumps({"format": self._version, **fields}).encode(), True)
        self._saved, self.failure = self._fields, None
