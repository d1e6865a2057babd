"""Copies a job to a helper, which is another Python in a worker of its own, and its outcome back."""

import io
import pickle
import traceback
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache
from itertools import count
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import cloudpickle

from companion.core.advice import Adviser
from companion.storage.journal import Journal
from companion.storage.journal.digests import Digest

T = TypeVar("T")
Write = Callable[[Journal], object]
MOST_ADVISERS = 2  # that a helper keeps

_adviser_numbers: WeakKeyDictionary[Adviser, int] = WeakKeyDictionary()
_numbers = count()


def _error_again(kind: type[Exception], arguments: tuple[Any, ...]) -> Exception:
    return kind.__new__(kind, *arguments)


@lru_cache(MOST_ADVISERS)
def _kept_adviser(kind: type[Adviser], number: int) -> Adviser:
    return kind()


class _Copier(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        """Copies an error without calling its class, whose arguments need not be its `args`.

        An adviser has one twin in the helper, so what it works out for one move serves for the next.
        """
        if isinstance(value, Adviser):
            return _kept_adviser, (type(value), _adviser_numbers.setdefault(value, next(_numbers)))
        if isinstance(value, Exception) and type(value).__module__ == "pyodide.ffi":
            return RuntimeError, (str(value),)  # a script's error
        if isinstance(value, Exception) and type(value).__module__ != "builtins":
            return _error_again, (type(value), value.args), vars(value)
        return super().reducer_override(value)


def copied(value: object) -> bytes:
    """Returns a pickle of the value, which may hold functions that have no name of their own."""
    _Copier(written := io.BytesIO()).dump(value)
    return written.getvalue()


def outcome_of(job: bytes) -> bytes:
    """Does a copied job. Returns a copy of its result and None, or of None and its error."""
    try:
        return copied((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return copied((None, error))


class _JournalCopy(Journal):
    """Notes the digests that are stored in it, so that the real journal can store them too."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, background=True)
        self.writes: list[Write] = []

    def store_digests(self, made: Mapping[str, Digest]) -> None:
        super().store_digests(made)
        self.writes.append(methodcaller("store_digests", dict(made)))

    def store_mistakes(self, id: str, length: int, body: str) -> None:
        super().store_mistakes(id, length, body)
        self.writes.append(methodcaller("store_mistakes", id, length, body))


def study_copy(file: bytes, work: Callable[[Journal], T]) -> tuple[T, list[Write]]:
    """Does work on a copy of the journal's file. Returns its result, and what it stored."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "journal").write_bytes(file)
        with closing(_JournalCopy(path)) as journal:
            return work(journal), journal.writes
