"""How every command reports: a result or an error for each input, and the exit status."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

import typer

from companion.core.errors import GameError
from companion.core.messages import Message, msg
from vision.sources import without_password

T = TypeVar("T")


def use_utf_8() -> None:
    """Writes UTF-8 to pipes and files, where Windows' code page would lose most alphabets."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


class Output(NamedTuple):
    data: dict[str, Any]
    lines: Iterable[Message | str]


def _one_line(text: object) -> str:
    if (line := str(text)).isprintable():
        return line
    return "".join(c if c.isprintable() or c == "\u3000" else repr(c)[1:-1] for c in line)


def show(result: Output, as_json: bool) -> None:
    lines = [json.dumps(result.data)] if as_json else result.lines
    print("".join(f"{_one_line(line)}\n" for line in lines), end="", flush=True)


def complain(name: str, problem: Message, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"error": str(problem)}), flush=True)
    print(_one_line(f"{without_password(name)}: {problem}"), file=sys.stderr)


def fail(name: str, problem: Message, as_json: bool) -> NoReturn:
    complain(name, problem, as_json)
    raise typer.Exit(1)


def with_progress(items: Sequence[T]) -> Iterator[T]:
    """Shows a bar on a terminal while several items are worked through."""
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, description=str(msg("Reading")))


def each(names: Iterable[str], handle: Callable[[str], Output], as_json: bool) -> None:
    """Reports on each input. A bad one does not stop the others, and makes the exit status 1."""
    failed = False
    for name in names:
        try:
            show(handle(name), as_json)
        except GameError as error:
            complain(name, error.message, as_json)
            failed = True
    if failed:
        raise typer.Exit(1)
