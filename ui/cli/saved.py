"""The commands that work on the app's saved games."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from companion import history, record
from companion.errors import GameError
from companion.games import game_of
from companion.journal import Journal
from companion.messages import msg, plural
from companion.table import Table
from ui.cli.options import AsJson, DataDir, chosen_folder
from ui.cli.output import Result, complain, each, show
from ui.cli.records import Records
from ui.settings import JOURNAL
from ui.view import statistics
from ui.view.presenter import presenter_of

File = Annotated[str, typer.Argument(metavar="FILE")]


def _journal(context: typer.Context, data_dir: Path | None, as_json: bool = False) -> Journal:
    path = chosen_folder(context, data_dir) / JOURNAL
    journal = context.with_resource(closing(Journal(path)))
    if journal.notice:
        complain(str(path), journal.notice, as_json and journal.path is None)
    if journal.path is None:
        raise typer.Exit(1)
    return journal


def games(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the saved games, the latest first."""
    for listing, table in history.played(_journal(context, data_dir, as_json)):
        who, state = presenter_of(table.position).headline(table.position)
        data = {"id": listing.id, "updated": listing.updated, **record.summary(table.position)}
        show(Result(data, [f"{listing.id}  {who} ({state})"]), as_json)


def export(
    context: typer.Context,
    id: Annotated[str, typer.Argument(metavar="ID")],
    data_dir: DataDir = None,
) -> None:
    """Print a saved game's record."""
    journal = _journal(context, data_dir)

    def handle(id: str) -> Result:
        sys.stdout.buffer.write(Table.resume(journal, id).record().encode())
        return Result({}, [])

    each([id], handle, as_json=False)


def import_(
    context: typer.Context, records: Records, as_json: AsJson = False, data_dir: DataDir = None
) -> None:
    """Add records to the saved games."""
    journal = _journal(context, data_dir, as_json)

    def handle(name: str) -> Result:
        read = record.read(Path(name))
        game_of(read.position).check_playable(read.position)
        table = Table.begin(journal, read.start, read.events)
        if table.unsaved:
            raise GameError(table.unsaved)
        return Result({"id": table.id}, [f"{name}: {table.id}"])

    each(records, handle, as_json)


def results(context: typer.Context, data_dir: DataDir = None) -> None:
    """Print the results of the finished games as CSV."""
    sys.stdout.buffer.write(
        history.results_csv(history.played(_journal(context, data_dir))).encode()
    )


def stats(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Show wins, Systems' results, and whether the dice look fair."""
    found = history.Statistics(history.played(_journal(context, data_dir, as_json)))
    data = {
        "players": [
            {"name": c.name, "games": c.games, "wins": c.wins} for c in found.players.values()
        ],
        "systems": found.systems,
        "dice": {
            f"d{n}": {"counts": f.counts, "p_value": f.p_value} for n, f in found.dice.items()
        },
    }
    lines = [
        *map(statistics.career_line, found.players.values()),
        *(statistics.system_line(*row) for row in found.systems.items()),
        *map(statistics.fairness_line, found.dice.values()),
    ]
    show(Result(data, lines), as_json)


def backup(context: typer.Context, file: File, data_dir: DataDir = None) -> None:
    """Copy every saved game, System and Hacker to a new file."""
    journal = _journal(context, data_dir)

    def handle(name: str) -> Result:
        journal.back_up(Path(name))
        return Result({}, [msg("Saved as {file}.", file=name)])

    each([file], handle, as_json=False)


def restore(context: typer.Context, file: File, data_dir: DataDir = None) -> None:
    """Add what a backup has to the saved games. Nothing is overwritten."""
    journal = _journal(context, data_dir)

    def handle(name: str) -> Result:
        count = journal.restore(Path(name))
        return Result({}, [plural("{n} game is restored.", "{n} games are restored.", count)])

    each([file], handle, as_json=False)
