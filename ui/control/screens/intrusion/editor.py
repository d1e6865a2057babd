"""The editor of a System, which keeps whatever is unsaved as a draft."""

import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.messages import Message, msg
from companion.core.text import number, tidy, unknown_word
from companion.intrusion import editing
from companion.intrusion.designer import Difficulty, difficulty
from companion.intrusion.library import SystemDraft
from companion.intrusion.prepared import PreparedSystem, clean_notes
from companion.intrusion.system import RANGES, System, check_rating, tidy_lines
from companion.intrusion.team import USUAL_POOL
from ui.commands import Command
from ui.commands import systems as asked
from ui.control.devices.device import Device
from ui.control.scheduling.clock import Timer
from ui.control.screens.base import Screen
from ui.control.screens.intrusion.designer import DesignerSheet
from ui.control.screens.intrusion.preparing import Preparation, checked_pool
from ui.control.screens.intrusion.setup import RunSetupScreen
from ui.control.screens.printing import PrintSheet
from ui.control.storage import Loss
from ui.view.intrusion import naming
from ui.view.intrusion.preparing.editor import EditorState, editor_view
from ui.view.screen import View
from ui.view.theme import Room

KEEP_AFTER = 2.0  # seconds from a change until its draft is stored


class OpenSystem(NamedTuple):
    """What the editor has open."""

    draft: SystemDraft
    original: PreparedSystem | None = None  # as it was opened; while unchanged, it has no draft
    key: str = ""  # of its draft in the library, once it has one


def print_sheet(device: Device, system: System) -> PrintSheet:
    from ui.view.intrusion.preparing.paper import draw_system  # needs Pillow

    title = naming.title(system)
    note = msg("One page for the Hacker to play on. It has neither your notes nor the reward.")
    draw = partial(draw_system, system)
    return PrintSheet(device, title, title.render(device.language), draw, note)


def _changed(system: System, command: asked.PartCommand) -> System:
    match command:
        case asked.SetRating(rating, at, value):
            if rating not in RANGES:
                raise unknown_word(rating, RANGES)
            kernels = rating in editing.KERNEL_RATINGS
            change = editing.change_kernel if kernels else editing.change_firewall
            return change(system, at, **{rating: check_rating(rating, value)})
        case asked.SetStorage(kernel, at, placed, becomes):
            return editing.change_storage(system, kernel, at, (placed, becomes))
        case asked.RemoveStorage(kernel, at):
            return editing.change_storage(system, kernel, at)
        case asked.AddStorage(kernel):
            return editing.add_storage(system, kernel)
        case asked.AddFirewall(kernel):
            return editing.add_firewall(system, kernel)
        case asked.RemoveFirewall(at):
            return editing.remove_firewall(system, at)
        case asked.RemoveKernel(at):
            return editing.remove_kernel(system, at)
    return editing.add_kernel(system)


def _with_text(prepared: PreparedSystem, field: str, text: str) -> PreparedSystem:
    """Returns the System with what has been typed in one of the editor's fields."""
    system = prepared.system
    match field.split():
        case ["notes"]:
            return replace(prepared, notes=clean_notes(text))
        case ["campaign"]:
            return replace(prepared, campaign=tidy(text))
        case ["name"]:
            system = replace(system, name=tidy(text))
        case ["reward"]:
            system = replace(system, reward=tidy_lines(text))
        case ["kernel", at]:
            system = editing.change_kernel(system, number(at), name=tidy(text))
        case ["firewall", at]:
            system = editing.change_firewall(system, number(at), name=tidy(text))
    return replace(prepared, system=system)


EditorCommand = (
    asked.PartCommand | asked.SetChartedPool | asked.ShowDesigner | asked.UndoPreparing
    | asked.SaveEdited | asked.RunEdited | asked.PrintEdited
)  # fmt: skip


class EditorScreen(Screen):
    commands = EditorCommand

    def __init__(
        self,
        device: Device,
        preparation: Preparation,
        opened: OpenSystem,
        news: Message | None = None,
    ) -> None:
        super().__init__(device)
        self._preparation, self._library = preparation, preparation.library
        self._open, self._news = opened, news
        self._pool = preparation.team.pool or USUAL_POOL
        self._difficulty: Difficulty | None = None
        self._designed: PreparedSystem | None = None
        self._timer: Timer | None = None
        self._edit(self.prepared)

    @property
    def prepared(self) -> PreparedSystem:
        return self._open.draft.prepared

    def close(self) -> None:
        self.device.attempt(self._keep)
        super().close()

    def view(self, room: Room) -> View:
        system, gm = self.prepared.system, self._preparation.gm
        self.later.forget_wanted()
        valid = editing.verdict(system)[0]
        found = self.later(difficulty, system.ratings(), self._pool) if valid else None
        self._difficulty = found or self._difficulty
        state = EditorState(
            self.prepared,
            self._pool,
            self._difficulty,
            outdated=found is None,
            unsaved=not self._open.draft.saved_as or self.prepared != self._open.original,
            campaigns=self._library.campaigns() if gm else None,
            news=self._news,
        )
        return editor_view(state, room)

    def allows(self, command: Command) -> bool:
        return not (isinstance(command, asked.PrintEdited) and self.device.kind == "browser")

    def answered(self, name: str) -> None:
        self._edit(_with_text(self.prepared, name, self.answers[name]))

    def carry_out(self, command: EditorCommand) -> Screen | None:
        device, preparation, prepared = self.device, self._preparation, self.prepared
        match command:
            case asked.SetChartedPool(dice):
                self._pool = checked_pool(dice)
            case asked.ShowDesigner():
                return DesignerSheet(device, self._pool, self.show_design)
            case asked.UndoPreparing():
                preparation.undo()
            case asked.SaveEdited():
                self._library.save_system(*self._open.draft)
                if former := self._open.draft.saved_as:
                    self.controller.handouts.rename_source(former, prepared.system.name)
                saved = SystemDraft(prepared, prepared.system.name)
                self._open = OpenSystem(saved, prepared, self._open.key)
                self._keep()
                device.notices.show(msg("{name} is saved.", name=prepared.system.name), "gain")
            case asked.PrintEdited():
                prepared.check()
                return print_sheet(device, prepared.system)
            case asked.RunEdited():
                prepared.check()
                preparation.team = preparation.team.with_pool(self._pool)
                return RunSetupScreen(device, preparation, prepared)
            case _:
                self._edit(replace(prepared, system=_changed(prepared.system, command)))
                self.answers.clear()  # they are named by the parts' places, which may have moved
        return None

    def show_design(self, pool: int, system: System) -> None:
        """Opens a System that the designer has made. Work that it replaces is kept as a draft."""
        self._keep()
        before, self._pool = self._open, pool
        made = PreparedSystem(self._library.renamed_if_taken(system), "", self.prepared.campaign)
        self._reopen(OpenSystem(SystemDraft(made)))
        self._designed = made
        news = msg("Here is {name}.", name=made.system.name)
        self._preparation.offer_undo(news, partial(self._reopen, before))

    def _reopen(self, opened: OpenSystem) -> None:
        if self.prepared == self._designed:  # nobody has touched it, so it needs no draft
            self._open = self._open._replace(original=self.prepared)
        self._keep()
        self._open, self._news = opened, None
        self.answers.clear()
        self._edit(self.prepared)
        self.refresh()

    def _edit(self, prepared: PreparedSystem) -> None:
        self._open = self._open._replace(draft=self._open.draft._replace(prepared=prepared))
        keep = partial(self.device.attempt, self._keep)
        self._timer = self._timer or self.controller.clock.call_later(KEEP_AFTER, keep)

    def _keep(self) -> None:
        """Stores the draft if anything is unsaved, and otherwise discards it."""
        if self._timer:
            self._timer.cancel()
        self._timer, opened, changed = None, self._open, self.prepared != self._open.original
        if changed or opened.key:
            self._open = opened._replace(key=(key := opened.key or str(time.time_ns())))
            keep = partial(self._library.keep_draft, key, opened.draft if changed else None)
            unsaved = msg("{name} is not saved.", name=naming.title(self.prepared.system))
            loss = Loss(unsaved, self.prepared.stat_block())
            self.controller.storage.save_in_the_end(key, keep, loss)
