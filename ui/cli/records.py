"""The commands that read game records."""

from itertools import accumulate
from pathlib import Path

from companion.core import record
from companion.core.errors import GameError
from companion.core.games import game_of
from companion.core.messages import msg
from ui.cli.options import AsJson, Records
from ui.cli.output import Output, each
from ui.view.play import advice as view
from ui.view.play.presenter import presenter_of


def _heading(name: str, names: list[str]) -> list[str]:
    return [f"== {name}"] if len(names) > 1 else []


def replay(records: Records, as_json: AsJson = False) -> None:
    """Show the position after a record's last event."""

    def handle(name: str) -> Output:
        position = record.read(Path(name)).position
        return Output(
            record.summary(position),
            [*_heading(name, records), *presenter_of(position).describe(position)],
        )

    each(records, handle, as_json)


def advise(records: Records, as_json: AsJson = False) -> None:
    """Rank the moves in a record's last position by the chance of winning."""

    def handle(name: str) -> Output:
        read, heading = record.read(Path(name)), _heading(name, records)
        position = read.position
        if survey := presenter_of(position).survey(position):
            return Output(survey[0], [*heading, *survey[1]])
        if (adviser := game_of(position).adviser()) is None:
            raise GameError(msg("This game has no choices to weigh."))
        positions = [*accumulate(read.events, lambda now, e: now.apply(e), initial=read.start)]
        past = [*zip(positions, read.events, positions[1:], strict=False)]
        found = adviser.advise(position, past=past)
        return Output(found.summary(), [*heading, *view.describe(position, found)])

    each(records, handle, as_json)
