"""The commands that work on the app's saved games."""

import gc
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain, starmap
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.core import record
from companion.core.errors import GameError
from companion.core.game import Summary
from companion.core.games import game_of
from companion.core.messages import msg
from companion.core.text import CODE_PAGES
from companion.history import played as history
from companion.storage import automatic, garbled
from companion.storage.journal import Journal
from companion.storage.table import Table, Unplayable
from ui.cli.options import AsJson, DataDir, Records, chosen_folder
from ui.cli.output import Output, complain, each, fail, show
from ui.stored.settings import JOURNAL, Settings
from ui.view.history import statistics

DISMISS = msg("'dice-companion fill-gaps --dismiss' stops this message.")
FILL_OR_DISMISS = msg(
    "'dice-companion fill-gaps' fills the gaps from the automatic backups; with --dismiss it only "
    "stops this message."
)
File = Annotated[str, typer.Argument(metavar="FILE")]


def _journal(context: typer.Context, data_dir: Path | None, as_json: bool = False) -> Journal:
    """Opens the journal. When the command ends, any damage that was or is met is reported."""
    path = chosen_folder(context, data_dir) / JOURNAL
    journal = context.with_resource(closing(Journal(path)))
    if journal.notice:
        fail(str(path), journal.notice, as_json)
    context.call_on_close(partial(_report_damage, journal))
    gc.disable()  # with thousands of games, looking for cycles takes a third of the time
    context.call_on_close(gc.enable)
    return journal


def _report_damage(journal: Journal) -> None:
    with suppress(GameError):
        damage = journal.damage().values()
        lines = [line for one in damage for line in one.lines()]
        if not any(one.has_gaps for one in damage):
            automatic.dismiss(journal)
        else:
            lines.append(FILL_OR_DISMISS if automatic.exist(journal) else DISMISS)
        for line in lines:
            complain(str(journal.path), line, as_json=False)


@contextmanager
def _reporting(journal: Journal, as_json: bool) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        fail(str(journal.path), error.message, as_json)


def _name_unplayable(journal: Journal, id: str) -> None:
    complain(id, Unplayable(automatic.where_to_find(journal, id)).message, as_json=False)


def _played(journal: Journal, as_json: bool = False) -> list[history.Played]:
    with _reporting(journal, as_json):
        found = history.played(journal)
    for game in found:
        if not game.dice:
            _name_unplayable(journal, game.listing.id)
    return found


def _caption(summary: Summary) -> str:
    """Says who played and how it stands, from whichever of `replay`'s keys the game has."""
    who = [
        *(f"{player['name']} {player['secrets']}" for player in summary.get("players", ())),
        *(hacker["name"] for hacker in summary.get("hackers", ())),
    ]
    against = f" against {summary['system']}" if summary.get("system") else ""
    ending = summary.get("status") or f"won by {', '.join(summary.get('winners', ()))}"
    title = summary["game"].replace("-", " ").title()
    kind = "any dice" if summary.get("kind") == "any" else summary.get("kind")
    state = "in progress" if summary["awaiting"] else ending
    return f"{title}: {', '.join(who) or kind}{against} ({state})"


def games(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the saved games, the latest first."""
    journal, lines = _journal(context, data_dir, as_json), []
    with _reporting(journal, as_json):
        for listing, summary in history.summaries(journal):
            if summary is None:
                _name_unplayable(journal, listing.id)
            elif as_json:
                first = f'{{"id": {json.dumps(listing.id)}, "updated": {listing.updated!r}, '
                lines.append(first + summary.removeprefix("{"))
            else:
                lines.append(f"{listing.id}  {_caption(json.loads(summary))}")
    show(Output({}, lines), as_json=False)


def export(
    context: typer.Context,
    id: Annotated[str, typer.Argument(metavar="ID")],
    data_dir: DataDir = None,
) -> None:
    """Print a saved game's record."""
    journal = _journal(context, data_dir)

    def handle(id: str) -> Output:
        sys.stdout.buffer.write(automatic.resume(journal, id).record().encode())
        return Output({}, [])

    each([id], handle, as_json=False)


def import_(
    context: typer.Context, records: Records, as_json: AsJson = False, data_dir: DataDir = None
) -> None:
    """Add records to the saved games."""
    journal = _journal(context, data_dir, as_json)

    def handle(name: str) -> Output:
        text, encoding = record.read_file(Path(name))
        read = record.parse(text)
        game_of(read.position).check_playable(read.position)
        table = Table.begin(journal, read.start, read.events)
        if table.unsaved:
            raise GameError(table.unsaved)
        if encoding not in CODE_PAGES:
            return Output({"id": table.id}, [f"{name}: {table.id}"])
        guess = CODE_PAGES[encoding]
        note = f"read as {guess}; if a name looks wrong, save the record as UTF-8"
        return Output({"id": table.id, "encoding": guess}, [f"{name}: {table.id} ({note})"])

    try:
        each(records, handle, as_json)
    finally:
        if problem := automatic.back_up(journal):
            complain("import", problem, as_json=False)


def results(context: typer.Context, data_dir: DataDir = None) -> None:
    """Print the results of the finished games as CSV."""
    sys.stdout.buffer.write(history.results_csv(_played(_journal(context, data_dir))).encode())


def _players(careers: Iterable[history.Career]) -> list[dict[str, Any]]:
    """Returns a row for each name, which says how much of it is a computer's."""
    rows: dict[str, dict[str, Any]] = {}
    for career in careers:
        empty = {"games": 0, "wins": 0.0, "computer_games": 0, "computer_wins": 0.0}
        row = rows.setdefault(career.name.casefold(), {"name": career.name, **empty})
        for prefix in ("", "computer_") if career.computer else ("",):
            row[f"{prefix}games"] += career.games
            row[f"{prefix}wins"] += career.wins
    return list(rows.values())


def stats(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Show wins, Systems' results, and whether the dice look fair."""
    found = history.Statistics(_played(_journal(context, data_dir, as_json), as_json))
    data = {
        "players": _players(found.players.values()),
        "systems": found.systems,
        "dice": {
            f"d{n}": {"counts": f.counts, "p_value": f.p_value} for n, f in found.dice.items()
        },
    }
    lines = chain(
        map(statistics.career_line, found.players.values()),
        starmap(statistics.system_line, found.systems.items()),
        map(statistics.fairness_line, found.dice.values()),
    )
    show(Output(data, lines), as_json)


def backup(context: typer.Context, file: File, data_dir: DataDir = None) -> None:
    """Copy the saved games, Systems, Hackers, taught dice, settings and cameras to a new file."""
    from ui.stored.backups import back_up

    journal = _journal(context, data_dir)

    def handle(name: str) -> Output:
        back_up(journal, chosen_folder(context, data_dir), Path(name))
        return Output({}, [msg("Saved as {file}.", file=name)])

    each([file], handle, as_json=False)


def restore(context: typer.Context, file: File, data_dir: DataDir = None) -> None:
    """Add what a backup has. Nothing is overwritten."""
    from calibration.camera_setup import Cameras
    from calibration.profiles import Profiles
    from ui.stored import backups
    from ui.stored.table_state import TableState

    journal, folder = _journal(context, data_dir), chosen_folder(context, data_dir)
    try:
        stores = Settings(folder), Cameras(folder), Profiles(folder), TableState(folder)
        restored = backups.restore(Path(file), journal, *stores)
    except GameError as error:
        fail(file, error.message, as_json=False)
    show(Output({}, restored.news()), as_json=False)
    for line in restored.losses():
        complain(file, line, as_json=False)
    if problem := automatic.back_up(journal):
        complain("restore", problem, as_json=False)
    if restored.damage:
        raise typer.Exit(1)


def fill_gaps(
    context: typer.Context,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Only stop reporting them.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Check the saved games, and fill what damage has taken from the automatic backups."""
    from ui.view.history.storage import filled

    journal = _journal(context, data_dir)
    with _reporting(journal, as_json=False):
        journal.salvage()
        garbled.report(journal)
        damage = journal.damage().values()
        if not dismiss:
            show(Output({}, [one.lines()[0] for one in damage]), as_json=False)
            games = automatic.fill_gaps(journal)
            lines = filled(games, damage, journal.damage().values(), None)
            show(Output({}, lines), as_json=False)
        automatic.dismiss(journal)
