"""Every saved game, the latest first."""

import time
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion import history, record
from companion.errors import GameError
from companion.intrusion.rules import Intrusion
from companion.journal import Listing
from companion.messages import Message, msg, plural
from companion.table import Table
from ui.app import files, theme
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.editor import EditorScreen
from ui.app.screens.log import StepScreen
from ui.app.screens.review import ReviewScreen
from ui.app.screens.statistics import StatisticsScreen
from ui.app.sheets import MenuItem, menu
from ui.app.widgets import Aside, NeonButton, Row, fill, grid, load_layout, the_app
from ui.view import games

PAGE = 10


def open_record(path: Path) -> None:
    """A record becomes a saved game. A bare stat block opens in the editor."""
    read = record.read(path)
    if isinstance(read.start, Intrusion) and not read.start.hackers:
        the_app().push(EditorScreen(read.start.system))
    else:
        the_app().begin(read.start, read.events)


class HistoryScreen(Screen):
    page = 0

    def enter(self) -> None:
        found = the_app().journal.games(PAGE + 1, self.page * PAGE)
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
        self.enter()

    def _row(self, game: Listing) -> Widget:
        app = the_app()
        try:
            who, state = games.headline(Table.resume(app.journal, game.id).position)
        except GameError as error:
            who, state = msg("This saved game is damaged."), error.message
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
        tone = theme.CYAN if game.over else theme.GREEN
        detail = msg("{state}, {when}", state=state, when=when)
        resume = NeonButton(
            say=who, detail=detail, align="left", tone=tone, action=partial(app.resume, game.id)
        )
        return fill(
            Row(), [resume, BarButton(say=msg("More"), action=partial(self._more, game.id, who))]
        )

    def _more(self, id: str, title: Message) -> None:
        app = the_app()
        table = partial(Table.resume, app.journal, id)
        items: list[MenuItem] = [
            (msg("Step through"), lambda: app.push(StepScreen(table()))),
            (msg("Review"), lambda: app.push(ReviewScreen(table().steps))),
            (msg("Rematch"), lambda: app.begin(games.rematch(table().start))),
            (msg("Export the record"), lambda: files.export_record(table())),
            (msg("Delete"), partial(self._delete, id, True)),
        ]
        menu(title, items)

    def _delete(self, id: str, deleted: bool) -> None:
        the_app().journal.set_deleted(id, deleted)
        self.enter()
        if deleted:
            the_app().offer_undo(msg("The game is deleted."), partial(self._delete, id, False))

    def open_file(self) -> None:
        files.FilePicker(msg("Import a record"), open_record)

    def statistics(self) -> None:
        the_app().push(StatisticsScreen())

    def keep_and_share(self) -> None:
        journal = the_app().journal

        def restore(path: Path) -> None:
            count = journal.restore(path)
            self.enter()
            the_app().notify(
                plural("{n} game is restored.", "{n} games are restored.", count), theme.GREEN
            )

        def results() -> None:
            found = partial(files.export, msg("Results as CSV"), name=files.dated("results", "csv"))
            the_app().study(history.results_csv, found)

        back_up = partial(
            files.save_as,
            msg("Back up everything"),
            files.dated("dice-companion", "sqlite3"),
            journal.back_up,
        )
        items: list[MenuItem] = [
            (msg("Results as CSV"), results),
            (msg("Back up everything"), back_up),
            (msg("Restore a backup"), lambda: files.FilePicker(msg("Restore a backup"), restore)),
        ]
        menu(msg("Keep and share"), items)

    def dropped(self, path: Path) -> None:
        open_record(path)


load_layout(__file__)
