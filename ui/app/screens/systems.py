"""The GM's library of Systems."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion import record
from companion.intrusion.library import parse_system, shipped_systems
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import Firewall, Kernel, System
from companion.messages import msg
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.editor import EditorScreen
from ui.app.screens.hackers import HackersScreen
from ui.app.sheets import MenuItem, Sheet, menu
from ui.app.widgets import Aside, Field, NeonButton, Row, fill, grid, load_layout
from ui.view.intrusion import wording as view

BLANK = System((Kernel(cpu=3, memory=4, motherboard=2),), (Firewall(6, 3),))


class SystemsScreen(Screen):
    def enter(self) -> None:
        own = [self._row(system, saved=True) for system in self.shell.controller.library.systems()]
        fill(self.ids.own, own or [Aside(say=msg("The Systems that you save appear here."))])
        fill(self.ids.shipped, (self._row(system, saved=False) for system in shipped_systems()))

    def _row(self, system: System, saved: bool) -> Widget:
        run = NeonButton(
            say=view.title(system),
            detail=view.outline(system),
            align="left",
            action=lambda: self.shell.push(HackersScreen(self.shell, system)),
        )
        return fill(
            Row(), [run, BarButton(say=msg("More"), action=partial(self._more, system, saved))]
        )

    def _more(self, system: System, saved: bool) -> None:
        copy = self.shell.controller.library.renamed_if_taken(system)
        items: list[MenuItem] = [
            (
                msg("Edit"),
                lambda: self.shell.push(
                    EditorScreen(self.shell, system, system.name)
                    if saved
                    else EditorScreen(self.shell, copy)
                ),
            ),
            (msg("Duplicate"), partial(self._save, copy)),
            (
                msg("Export"),
                partial(
                    self.shell.files.export,
                    view.title(system),
                    PreparedSystem(system).stat_block(),
                    f"{system.name}.txt",
                ),
            ),
        ]
        menu(
            view.title(system),
            [*items, (msg("Delete"), partial(self._delete, system))] if saved else items,
        )

    def _save(self, system: System) -> None:
        self.shell.controller.library.save_system(PreparedSystem(system))
        self.enter()

    def _delete(self, system: System) -> None:
        self.shell.controller.library.delete_system(system.name)
        self.enter()
        self.shell.notices.offer_undo(
            msg("{name} is deleted.", name=system.name), partial(self._save, system)
        )

    def new(self) -> None:
        self.shell.push(EditorScreen(self.shell, BLANK))

    def paste(self) -> None:
        sheet = Sheet(say=msg("Paste a stat block"))
        field = Field(
            multiline=True,
            height=dp(230),
            hint="Kernel CPU: 4\nKernel Memory: 4\nFirewall #1 Encryption: 5\n...",
        )

        def use() -> None:
            system = parse_system(field.text)
            sheet.dismiss()
            self.shell.push(EditorScreen(self.shell, system))

        paste = NeonButton(
            say=msg("From the clipboard"),
            action=lambda: setattr(field, "text", self.shell.files.paste()[:20_000]),
        )
        sheet.show([field, grid([paste, NeonButton(say=msg("Use it"), solid=True, action=use)])])

    def open_file(self) -> None:
        self.shell.files.pick(msg("Open a stat block"), self.dropped)

    def dropped(self, path: Path) -> None:
        self.shell.push(EditorScreen(self.shell, parse_system(record.read_text(path))))


load_layout(__file__)
