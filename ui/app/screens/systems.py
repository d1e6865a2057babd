"""The GM's library of Systems."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core import record
from companion.core.messages import msg, plural
from companion.intrusion.library import Draft
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import System
from ui.app import theme
from ui.app.learning import learning_painter
from ui.app.screens import system_sheets
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.editor import EditorScreen
from ui.app.screens.hackers import HackersScreen
from ui.app.sheets import MenuItem, menu
from ui.app.shell import Shell
from ui.app.widgets import Aside, Heading, NeonButton, Row, fill, grid, load_layout
from ui.commands import ShowRulesOf
from ui.control.setup import Setup
from ui.control.system_editor import Work
from ui.view.intrusion import catalogue, editing, party, setup, wording

LISTED = 30  # Systems at a time
ROW_WIDTH = 340


class SystemsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        self.setup, self._library = (
            Setup(shell.controller, Intrusion.GAME),
            shell.controller.library,
        )
        super().__init__(shell)
        self._buttons: list[tuple[NeonButton, System]] = []
        self._room = LISTED
        self._relist = Clock.create_trigger(self._search, 0.25)
        self.ids.search.hint = catalogue.SEARCH
        self.ids.search.bind(text=lambda *_: self._relist())

    def enter(self) -> None:
        self.setup.changed.connect(self._show_chances)
        self._list()

    def leave(self) -> None:
        self.setup.changed.disconnect(self._show_chances)
        self._relist.cancel()

    def close(self) -> None:
        self.setup.close()

    def _search(self, *_: object) -> None:
        self._room = LISTED
        self._list()

    def _list(self) -> None:
        self._buttons = []
        self.setup.answer({"search": self.ids.search.text})
        fill(self.ids.groups, [*self._drafts(), *self._groups()])
        self._show_chances()

    def _show_chances(self) -> None:
        self.ids.who.say = msg("Chances for: {who}", who=party.summary(self.setup.answers))
        for button, system in self._buttons:
            button.detail = catalogue.detail(self.setup, system)

    def _drafts(self) -> Iterator[Widget]:
        def row(key: str, draft: Draft) -> Widget:
            resume = NeonButton(
                say=wording.title(draft.prepared.system),
                detail=wording.outline(draft.prepared.system),
                tone=theme.AMBER,
                align="left",
                action=partial(self._edit, Work(draft, None, key)),
            )
            discard = BarButton(say=msg("Discard"), action=partial(self._discard, key, draft))
            return fill(Row(), [resume, discard])

        drafts = self._library.drafts().items()
        if rows := [
            row(*found) for found in drafts if found[1].prepared.matches(self.ids.search.text)
        ]:
            yield from (Heading(say=msg("Not saved yet")), grid(rows, ROW_WIDTH))

    def _groups(self) -> Iterator[Widget]:
        groups, room = catalogue.groups(self.setup), self._room
        for title, systems, saved in groups:
            if room > 0:
                rows = (self._row(prepared, saved) for prepared in systems[:room])
                yield from (Heading(say=title), grid(rows, ROW_WIDTH))
            room -= len(systems)
        if room < 0:
            more = plural("Show {n} more", "Show {n} more", min(LISTED, -room))
            yield NeonButton(say=more, tone=theme.DIM, action=self._list_more)
        if not groups:
            yield Aside(say=catalogue.NOTHING_FOUND)

    def _list_more(self) -> None:
        self._room += LISTED
        self._list()

    def _row(self, prepared: PreparedSystem, saved: bool) -> Widget:
        run = NeonButton(
            say=wording.title(prepared.system), align="left", action=partial(self.choose, prepared)
        )
        self._buttons.append((run, prepared.system))
        more = BarButton(say=msg("More"), action=partial(self._more, prepared, saved))
        return fill(Row(), [run, more])

    def choose(self, prepared: PreparedSystem | None = None) -> None:
        self.shell.push(HackersScreen(self.shell, self.setup, prepared))

    def _more(self, prepared: PreparedSystem, saved: bool) -> None:
        system, title = prepared.system, wording.title(prepared.system)
        copy = replace(prepared, system=self._library.renamed_if_taken(system))
        work = Work(Draft(prepared, system.name), prepared) if saved else Work(Draft(copy), copy)
        for key, draft in self._library.drafts().items():
            if saved and draft.saved_as == system.name:
                work = Work(draft, prepared, key)
        export = partial(
            self.shell.files.export, title, prepared.stat_block(), f"{system.name}.txt"
        )
        items: list[MenuItem] = [
            (msg("Edit"), partial(self._edit, work)),
            (msg("Duplicate"), partial(self._save, copy)),
            (setup.PRINT, partial(system_sheets.ask_paper, self.shell, system)),
            (msg("Export, with your notes") if prepared.notes else msg("Export"), export),
        ]
        menu(title, [*items, (msg("Delete"), partial(self._delete, prepared))] if saved else items)

    def _edit(self, work: Work) -> EditorScreen:
        self.shell.push(screen := EditorScreen(self.shell, work, self.setup))
        return screen

    def _save(self, prepared: PreparedSystem) -> None:
        self._library.save_system(prepared)
        self._list()

    def _delete(self, prepared: PreparedSystem) -> None:
        self._library.delete_system(name := prepared.system.name)
        self._list()
        self.shell.notices.offer_undo(
            msg("{name} is deleted.", name=name), partial(self._save, prepared)
        )

    def _discard(self, key: str, draft: Draft) -> None:
        def keep(kept: Draft | None) -> None:
            self._library.keep_draft(key, kept)
            self._list()

        keep(None)
        self.shell.notices.offer_undo(msg("The draft is discarded."), partial(keep, draft))

    def show_rules(self) -> None:
        learning_painter(self.shell).perform(ShowRulesOf(Intrusion.GAME))

    def new(self) -> EditorScreen:
        return self._edit(Work(Draft(blank := PreparedSystem(editing.BLANK)), blank))

    def make(self) -> None:
        pool = party.pool(self.setup.answers) or party.USUAL_POOL
        system_sheets.ask_design(pool, lambda *asked: self.new().design(*asked))

    def paste(self) -> None:
        system_sheets.ask_stat_block(self.shell, self._use)

    def open_file(self) -> None:
        self.shell.files.pick(msg("Open a stat block"), self.dropped)

    def dropped(self, path: Path) -> None:
        self._use(record.read_text(path))

    def _use(self, text: str) -> None:
        self.shell.push(EditorScreen.pasted(self.shell, text, self.setup))


load_layout(__file__)
