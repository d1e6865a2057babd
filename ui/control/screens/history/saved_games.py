"""The list of saved games, and what can be done with one of them."""

import json

from companion.core import record, text
from companion.core.errors import GameError, Illegal, require_range
from companion.core.games import game_of
from companion.core.messages import msg
from companion.history import bg_stats
from companion.history.played import results_csv, summaries
from companion.storage import automatic
from companion.storage.journal import Journal, Listing
from companion.storage.table import Unplayable
from ui.commands.history import (
    ExportResults,
    ExportSavedGame,
    ImportRecord,
    RematchSavedGame,
    SetDeleted,
    ShareGame,
    ShowSavedGames,
)
from ui.control.access.roles import FOR_THE_TABLE, HOST
from ui.control.devices.device import Device, OfferedFile
from ui.control.devices.handlers import handles
from ui.control.devices.screen import OpenScreen
from ui.control.screens.history.exporting import ExportSheet, dated
from ui.control.screens.history.tabs import (
    HistoryTab,
    games_among,
    public_games,
    visible_ids,
)
from ui.control.screens.play.screen import play
from ui.control.screens.starting import set_up
from ui.view.blocks import Block, Button, Dialog, Text
from ui.view.history.bg_stats import offer
from ui.view.history.saved_games import ListedGame, ListPage, saved_games
from ui.view.history.storage import trouble_banner
from ui.view.screen import View
from ui.view.theme import Room

PAGE = 10  # games
LAST_PAGE = 1_000_000


class SavedGamesTab(HistoryTab):
    def __init__(self, device: Device, page: int) -> None:
        super().__init__(device)
        self._page = page
        storage = self.controller.storage
        for signal in (storage.played, storage.edited, self.controller.games_changed):
            self.listen(signal)

    def view(self, room: Room) -> View:
        trouble: Block | None = None
        if self.device.role == HOST:
            trouble = trouble_banner(self.controller.storage.trouble, None)
        try:
            page = self._listed()
        except GameError as error:
            page, trouble = ListPage(self._page, [], False), Text(error.message, tone="danger")
        return saved_games(room, page, trouble)

    def _listed(self) -> ListPage:
        journal, first = self.controller.journal, self._page * PAGE
        if self.device.role == HOST:
            found = journal.games(PAGE + 1, first)
        else:
            found = public_games(self.device)[first : first + PAGE + 1]
        return ListPage(self._page, [*map(self._with_summary, found[:PAGE])], len(found) > PAGE)

    def _with_summary(self, game: Listing) -> ListedGame:
        journal = self.controller.journal
        for _, summary in summaries(journal, game.id):
            if summary:
                return ListedGame(game, json.loads(summary))
        backup = automatic.where_to_find(journal, game.id) if self.device.role == HOST else None
        return ListedGame(game, Unplayable(backup).message)


@handles(ShowSavedGames)
def show_saved_games(device: Device, command: ShowSavedGames) -> OpenScreen | None:
    require_range(msg("The page"), command.page, 0, LAST_PAGE)
    return SavedGamesTab(device, command.page).opened()


@handles(SetDeleted)
def set_deleted(device: Device, command: SetDeleted) -> None:
    device.controller.set_deleted(command.id, command.deleted)
    device.controller.storage.edited.emit()
    if command.deleted:
        undo = Button(msg("Undo"), SetDeleted(command.id, deleted=False))
        device.notices.show(msg("The game is deleted."), "action", offer=undo)


@handles(RematchSavedGame)
def rematch(device: Device, command: RematchSavedGame) -> None:
    play(device, device.controller.rematch(device.controller.table_for(device.role, command.id)))


@handles(ImportRecord)
def import_record(device: Device, command: ImportRecord) -> OpenScreen | None:
    """Saves a record as a game. A stat block with no moves opens in its editor, with its notes."""
    source = text.decode(command.data).text
    read = record.parse(source)
    if game_of(read.start).has_gm and not read.events:
        return set_up(device, read.start.GAME, {"pasted": source})
    play(device, device.controller.begin(read.start, read.events))
    return None


@handles(ExportSavedGame)
def export_game(device: Device, command: ExportSavedGame) -> ExportSheet:
    """Offers a game's record. Only the GM's holds a secret that has not been won."""
    table = device.controller.table_for(device.role, command.id)
    written = table.record(secret=device.role == HOST)
    return ExportSheet(device, msg("Export the record"), dated(table.start.GAME, "txt"), written)


@handles(ExportResults)
def export_results(device: Device, _: ExportResults) -> None:
    ids, name = visible_ids(device), dated("results", "csv")

    def written(journal: Journal) -> OfferedFile:
        return OfferedFile(name, results_csv(games_among(journal, ids)).encode())

    device.controller.storage.study(written, device.files.emit, device.attempt)


@handles(ShareGame)
def share_game(device: Device, command: ShareGame) -> Dialog:
    """Offers the link for BG Stats. A guest may share only the game that is on the table."""
    current = device.controller.current
    if not device.role.runs_table and not (current and current.table.id == command.id):
        raise Illegal(FOR_THE_TABLE)
    return offer(bg_stats.link_for(device.controller.table_for(device.role, command.id)))
