"""The list of saved games. Its rows are drawn from the games' digests, with nothing replayed."""

import time
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from companion.core.game import Summary
from companion.core.messages import Message, joined, msg, plural, verbatim
from companion.storage.journal import Listing
from ui.commands.history import (
    ExportResults,
    ExportSavedGame,
    ImportRecord,
    RematchSavedGame,
    SetDeleted,
    ShareGame,
    ShowReview,
    ShowSavedGames,
)
from ui.commands.starting import OpenSavedGame, ShowSetup
from ui.view.blocks import (
    Block,
    Blocks,
    Box,
    Button,
    Dice,
    Icon,
    PickFile,
    Text,
    column,
    panel,
    pictured,
    row,
    tinted,
)
from ui.view.blocks.menus import menu_of, three_dots
from ui.view.history import bg_stats
from ui.view.history.statistics import ENDINGS, system_name
from ui.view.history.tabs import history_page
from ui.view.play.presenter import all_presenters
from ui.view.screen import View
from ui.view.theme import Room, player_tone

CHANGED_REMATCH = msg("Rematch with changes")
IN_PROGRESS = tinted(msg("In progress"), "gain")


class ListedGame(NamedTuple):
    listing: Listing
    summary: Summary | Message  # as `replay --json` gives it, or why the game cannot be read


class ListPage(NamedTuple):
    number: int  # from 0
    games: Sequence[ListedGame]
    has_older: bool


def _who(summary: Summary) -> Message:
    """Returns who played a game: with their scores, or with what they played against."""

    def scored(seat: int, player: Summary) -> Message:
        say = verbatim(f"{player['name']} {player['secrets']}")
        if player["name"] in summary.get("winners", ()):
            crown = pictured(msg("Winner:"), "crown", player_tone(seat))
            say = msg("{part} {n}", part=crown, n=say)
        return tinted(say, player_tone(seat))

    if players := summary.get("players"):
        return verbatim(tuple(scored(*seated) for seated in enumerate(players)))
    if team := tuple(one["name"] for one in summary.get("hackers", ())):
        rival = summary.get("system") and system_name(summary["system"])
        return msg("{team} against {system}", team=team, system=rival) if rival else verbatim(team)
    return plural("{n} roll", "{n} rolls", summary.get("rolls", 0))


def _when(moment: float) -> Message:
    hour = time.strftime("%H:%M", time.localtime(moment))
    if date.fromtimestamp(moment) == date.today():
        return msg("Today {time}", time=hour)
    return verbatim(f"{date.fromtimestamp(moment)} {hour}")


def _choices(game: ListedGame) -> Iterator[Button]:
    id, kind = game.listing.id, game.listing.game
    if not isinstance(game.summary, Message):
        yield Button(msg("Review"), ShowReview(id), icon="chart-line")
        yield Button(msg("Rematch"), RematchSavedGame(id), icon="repeat")
        yield Button(CHANGED_REMATCH, ShowSetup(kind, id), icon="users")
        if game.listing.over:
            yield Button(bg_stats.TITLE, ShareGame(id), icon="share-network")
        yield Button(msg("Export the record"), ExportSavedGame(id), icon="export")
    yield Button(msg("Delete"), SetDeleted(id), tone="danger", icon="trash")


def _row(game: ListedGame, roomy: bool) -> Box:
    (id, kind, updated, over), summary = game
    presenter = all_presenters().get(kind)
    state = None
    if isinstance(summary, Message):
        who, first = verbatim(id), Text(summary, "aside", "warning")
    else:
        first = Text(who := _who(summary), "strong", lines=2, may_cut=True)
        state = ENDINGS.get(summary.get("status", "")) if over else IN_PROGRESS
    about = joined(presenter.name if presenter else None, state, _when(updated))
    art = Dice(presenter.art, 6, 30, width=68, rows=1) if presenter and roomy else None
    words = column(first, Text(about, "aside", "dim"), gap=2, grow=1, justify="center")
    label = joined(first.say, about)
    review = Button(msg("Review"), ShowReview(id), icon="chart-line", quiet=True)
    return row(
        row(art, words, action=OpenSavedGame(id), label=label, padding=(12, 8), gap=12, grow=1),
        review if roomy and not isinstance(summary, Message) else None,
        three_dots(menu_of(who, _choices(game), key=f"game {id}")),
        fill="panel",
        gap=0,
    )


def _empty() -> Box:
    return panel(
        Icon("dice-five", 48, "dim"),
        Text(msg("No games yet."), "heading", align="center"),
        Text(msg("Every game that you play is saved here."), "aside", "dim", "center"),
        padding=32,
    )


def _paging(page: ListPage) -> Blocks:
    def turn(say: Message, by: int, possible: bool) -> Button:
        return Button(
            say, ShowSavedGames(page.number + by) if possible else None, grow=1, repeats=True
        )

    number = Text(msg("Page {n}", n=page.number + 1), "aside", "dim", "center", grow=1)
    bar = turn(msg("Newer"), -1, page.number > 0), number, turn(msg("Older"), 1, page.has_older)
    return bar if page.number or page.has_older else ()


def saved_games(room: Room, page: ListPage, trouble: Block | None) -> View:
    rows = [_row(game, room.width > 480) for game in page.games]
    tools = (
        Button(msg("Import a record"), PickFile(ImportRecord()), icon="file-plus", quiet=True),
        Button(msg("Results as CSV"), ExportResults(), icon="file-csv", quiet=True),
    )
    parts = (trouble, column(rows, gap=6) if rows else _empty())
    return history_page(ShowSavedGames, room, parts, _paging(page), tools)
