"""The `dice-companion` command. Only opening the app imports Kivy."""

import os
import signal
import sys
from typing import Annotated

import typer

from ui.cli import card, follow, photos, records, saved, serving, video
from ui.cli.options import DataDir
from ui.cli.output import use_utf_8

command = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _function in (
    *(photos.scan, photos.evaluate, video.watch, records.replay, records.advise, serving.serve),
    *(
        saved.games,
        saved.export,
        saved.import_,
        saved.results,
        saved.stats,
        saved.backup,
        saved.restore,
        card.card,
        follow.follow,
    ),
):
    command.command(_function.__name__.rstrip("_"))(_function)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("dice-companion"))
        raise typer.Exit


@command.callback(invoke_without_command=True)
def open_app(
    context: typer.Context,
    camera: Annotated[
        str | None, typer.Option(metavar="INDEX|URL|VIDEO", help="What to watch, this time.")
    ] = None,
    data_dir: DataDir = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A companion for games with real dice. With no command, it opens the app."""
    context.obj = data_dir
    if context.invoked_subcommand is None:
        from ui.app.launch import launch
        from ui.settings import data_folder

        raise typer.Exit(launch(data_folder(data_dir), camera))


def _interrupt_once(*_: object) -> None:
    """Stops the command, and ignores any further Ctrl-C while it closes.

    Python aborts if it exits while a camera's or the reader's thread is inside native code.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    use_utf_8()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # not in the background
        signal.signal(signal.SIGINT, _interrupt_once)
    try:
        command(prog_name="dice-companion")
    except OSError as error:  # standard output is closed or full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"dice-companion: {error.strerror or error}")
