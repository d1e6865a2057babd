"""The `dice-companion` command. Only opening the app imports Kivy."""

import os
import signal
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ui.cli.options import DataDir
from ui.cli.output import use_utf_8

COMMANDS = {  # the module and function of each
    "scan": "photos.scan",
    "evaluate": "photos.evaluate",
    "watch": "video.watch",
    "replay": "records.replay",
    "advise": "records.advise",
    "serve": "serving.serve",
    "games": "saved.games",
    "export": "saved.export",
    "import": "saved.import_",
    "results": "saved.results",
    "stats": "saved.stats",
    "backup": "saved.backup",
    "restore": "saved.restore",
    "fill-gaps": "saved.fill_gaps",
    "card": "card.card",
    "follow": "follow.follow",
}


def _typer(**more: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, **more
    )


class _Commands(TyperGroup):
    """Imports only the command that is run, since OpenCV and the views take half a second."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:  # all, to suggest one
            module, function = COMMANDS[name].split(".")
            (single := _typer()).command(name)(getattr(import_module(f"ui.cli.{module}"), function))
            self.commands[name] = typer.main.get_command(single)
        return self.commands.get(cmd_name)


command = _typer(cls=_Commands)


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
        from ui.stored.settings import data_folder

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
