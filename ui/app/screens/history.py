"""Every saved game, the latest first."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.core import record
from companion.core.messages import Message, msg
from companion.history import played as history
from companion.intrusion.rules import Intrusion
from companion.storage import automatic
from companion.storage.journal import Listing
from ui.app import theme
from ui.app.files import dated
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.editor import EditorScreen
from ui.app.screens.rematch import set_up_rematch
from ui.app.screens.report import ReportScreen
from ui.app.screens.review import ReviewScreen
from ui.app.sheets import MenuItem, menu
from ui.app.shell import Shell
from ui.app.trouble import storage_painter
from ui.app.widgets import Aside, NeonButton, Row, fill, grid, load_layout
from ui.commands import ShareGame, ShowPlayers, ShowStatistics
from ui.stored.backups import back_up
from ui.view.blocks import Dialog, Text
from ui.view.history import bg_stats
from ui.view.history.saved_games import CHANGED_REMATCH, PAGE, saved_game
from ui.view.history.storage import MOST_NAMED


def open_record(shell: Shell, path: Path) -> None:
    """Saves a record as a game and shows it. A bare stat block opens in the editor."""
    read = record.read(path)
    if isinstance(read.start, Intrusion) and not read.start.hackers:
        shell.push(EditorScreen.pasted(shell, record.read_text(path)))
    else:
        shell.play(shell.controller.begin(read.start, read.events))


class HistoryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.page, self._painter = 0, storage_painter(shell.controller.storage)

    def enter(self) -> None:
        self.shell.controller.storage.changed.connect(self._draw)
        self._draw()

    def leave(self) -> None:
        self.shell.controller.storage.changed.disconnect(self._draw)

    def _draw(self) -> None:
        fill(self.ids.trouble, self._painter.draw(self.shell.controller.storage.trouble))
        found = self.shell.controller.journal.games(PAGE + 1, self.page * PAGE)
        newer = NeonButton(say=msg("Newer"), action=partial(self._turn, -1)) if self.page else None
        older = (
            NeonButton(say=msg("Older"), action=partial(self._turn, 1))
            if len(found) > PAGE
            else None
        )
        rows = [self._row(game) for game in found[:PAGE]] or [Aside(say=msg("No games yet."))]
        fill(self.ids.games, [*rows, grid([newer, older])])

    def _turn(self, by: int) -> None:
        self.page += by
        self._draw()

    def _row(self, game: Listing) -> Widget:
        row = saved_game(self.shell.controller.journal, game)
        who, tone, action = row.label, theme.TONES[row.tone], partial(self._resume, game.id)
        resume = NeonButton(say=who, detail=row.detail, align="left", tone=tone, action=action)
        return fill(
            Row(), [resume, BarButton(say=msg("More"), action=partial(self._more, game, who))]
        )

    def _resume(self, id: str) -> None:
        self.shell.play(self.shell.controller.open(id))

    def _more(self, game: Listing, title: Message) -> None:
        shell, id = self.shell, game.id
        table = partial(automatic.resume, shell.controller.journal, id)
        items: list[MenuItem] = [
            (msg("Review"), lambda: shell.push(ReviewScreen(shell, table()))),
            (msg("Rematch"), lambda: shell.play(shell.controller.rematch(table()))),
            (CHANGED_REMATCH, partial(set_up_rematch, shell, game.game, id)),
            *[(bg_stats.TITLE, lambda: shell.push(ReportScreen(shell, ShareGame(id))))] * game.over,
            (
                msg("Export the record"),
                lambda: shell.files.export_record(game.game, table().record()),
            ),
            (msg("Delete"), partial(self._delete, id, True)),
        ]
        menu(title, items)

    def _delete(self, id: str, deleted: bool) -> None:
        self.shell.controller.set_deleted(id, deleted)
        self._draw()
        if deleted:
            self.shell.notices.offer_undo(
                msg("The game is deleted."), partial(self._delete, id, False)
            )

    def open_file(self) -> None:
        self.shell.files.pick(msg("Import a record"), self.dropped)

    def statistics(self) -> None:
        self.shell.push(ReportScreen(self.shell, ShowStatistics()))

    def players(self) -> None:
        self.shell.push(ReportScreen(self.shell, ShowPlayers()))

    def keep_and_share(self) -> None:
        controller, files = self.shell.controller, self.shell.files

        def restore(path: Path) -> None:
            restored = controller.restore(path)
            first, *rest = lines = restored.news() + restored.losses(MOST_NAMED)
            if rest:
                self._painter.perform(Dialog(msg("Restore a backup"), tuple(map(Text, lines))))
            else:
                self.shell.notices.show(first, theme.GREEN)

        def results() -> None:
            found = partial(files.export, msg("Results as CSV"), name=dated("results", "csv"))
            self.job = controller.storage.study(
                lambda journal: history.results_csv(history.played(journal)), found
            )

        write = partial(back_up, controller.journal, controller.folder)
        save = partial(
            files.save_as, msg("Back up everything"), dated("dice-companion", "sqlite3"), write
        )
        items: list[MenuItem] = [
            (msg("Results as CSV"), results),
            (msg("Back up everything"), save),
            (msg("Restore a backup"), lambda: files.pick(msg("Restore a backup"), restore)),
        ]
        menu(msg("Keep and share"), items)

    def dropped(self, path: Path) -> None:
        open_record(self.shell, path)


load_layout(__file__)
