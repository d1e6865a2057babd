"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ui.stored.settings import data_folder


class Kind(StrEnum):
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D12 = "d12"
    D20 = "d20"
    ANY = "any"


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, a line for each result.")]
Records = Annotated[list[str], typer.Argument(metavar="RECORD...")]
Dice = Annotated[Kind | None, typer.Option(help="The kind of die that the game uses.")]
Asked = Annotated[
    str | None,
    typer.Option("--roll", metavar="FORMULA", help="Give the result of a roll, such as 2d20kh1+5."),
]
DataDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of saved games and settings.")
]
Profile = Annotated[
    str | None, typer.Option(metavar="NAME", help="Use what the app was taught about your dice.")
]


def chosen_folder(context: typer.Context, data_dir: Path | None) -> Path:
    """`--data-dir` may stand before the command's name or after it."""
    return data_folder(data_dir or context.obj)
