"""The commands that read game records."""

from pathlib import Path
from typing import Annotated

import typer

from companion import record
from ui.cli.options import AsJson
from ui.cli.output import Result, each
from ui.view import games

Records = Annotated[list[str], typer.Argument(metavar="RECORD...")]


def _heading(name: str, names: list[str]) -> list[str]:
    return [f"== {name}"] if len(names) > 1 else []


def replay(records: Records, as_json: AsJson = False) -> None:
    """Show the position after a record's last event."""

    def handle(name: str) -> Result:
        position = record.read(Path(name)).position
        return Result(
            record.summary(position), [*_heading(name, records), *games.describe(position)]
        )

    each(records, handle, as_json)
