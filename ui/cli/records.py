"""The commands that read game records."""

from pathlib import Path
from typing import Annotated

import typer

from companion import record
from ui.cli.options import AsJson
from ui.cli.output import Result, each
from ui.view import games

USUAL_POOLS = range(8, 13)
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


def advise(records: Records, as_json: AsJson = False) -> None:
    """Rank the moves in a record's last position by the chance of winning."""
    from companion.adviser import Adviser
    from companion.intrusion import advice, designer
    from companion.intrusion.rules import Intrusion
    from ui.view import advice as view

    def handle(name: str) -> Result:
        position, heading = record.read(Path(name)).position, _heading(name, records)
        if not isinstance(position, Intrusion) or position.hackers:
            found = Adviser().advise(position)
            return Result(found.summary(), [*heading, *view.describe(position, found)])
        chances = designer.by_pool(position.system, USUAL_POOLS, advice.REFINED / 4)
        data: dict[str, object] = {
            "win": None,
            "exact": all(chance.exact for chance in chances.values()),
            "margin": max(chance.margin for chance in chances.values()),
            "moves": [],
            "by_pool": {str(pool): chance.win for pool, chance in chances.items()},
        }
        return Result(data, [*heading, *(view.pool_line(*row) for row in chances.items())])

    each(records, handle, as_json)
