"""The library of Systems, where setting up a run begins, and the screen that takes a stat block."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.core.errors import GameError, Outdated
from companion.core.messages import msg, verbatim
from companion.core.text import decode, number, tidy
from companion.intrusion import editing
from companion.intrusion.library import SystemDraft, shipped_systems
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import System
from companion.intrusion.team import USUAL_POOL
from ui.commands import Command
from ui.commands import systems as asked
from ui.control.devices.device import NOT_ON_SCREEN, Device, OfferedFile
from ui.control.screens.base import Screen
from ui.control.screens.intrusion import lineup
from ui.control.screens.intrusion.designer import DesignerSheet
from ui.control.screens.intrusion.editor import EditorScreen, OpenSystem, print_sheet
from ui.control.screens.intrusion.preparing import Preparation, TeamScreen
from ui.control.screens.intrusion.setup import RunSetupScreen
from ui.control.screens.starting import sets_up
from ui.view.intrusion import PRESENTER, naming
from ui.view.intrusion.preparing import pasting
from ui.view.intrusion.preparing.library import (
    AT_A_TIME,
    LISTED,
    SEARCH,
    ListedSystem,
    library_view,
)
from ui.view.screen import View
from ui.view.theme import Room

LibraryCommand = (
    asked.AboutSystem | asked.BuildSystem | asked.ShowDesigner | asked.ShowPasting
    | asked.OpenStatBlock | asked.ResumeDraft | asked.DiscardDraft | asked.TeamCommand
)  # fmt: skip


@sets_up(Intrusion.GAME)
def set_up(device: Device, answers: dict[str, str]) -> Screen:
    """Opens the editor on a `pasted` stat block, the set-up of a rematch, or else the library."""
    preparation = Preparation(device)
    if "pasted" in answers:
        return _editor_of_text(device, preparation, answers["pasted"])
    if not answers:
        return LibraryScreen(device, preparation)
    preparation.take_up(start := PRESENTER.start(answers, device.controller.rng))
    return RunSetupScreen(device, preparation, PreparedSystem(start.system), answers)


def _editor_of_text(device: Device, preparation: Preparation, text: str) -> EditorScreen:
    """Returns the editor of a stat block, whose Hackers and house rules are chosen for the run."""
    prepared, start = read_prepared(text)
    preparation.take_up(start)
    opened = OpenSystem(SystemDraft(prepared))
    return EditorScreen(device, preparation, opened, pasting.understood(prepared))


class LibraryScreen(TeamScreen):
    commands = LibraryCommand

    def view(self, room: Room) -> View:
        self.later.forget_wanted()
        search, most = self.answers.get(SEARCH, ""), AT_A_TIME
        with suppress(GameError):
            most = max(most, number(self.answers.get(LISTED, "")))
        found = self._matching(search)
        listed = [one._replace(chance=self.chance(one.prepared.system)) for one in found[:most]]
        drafts = {k: d for k, d in self.library.drafts().items() if d.prepared.matches(search)}
        team, saved = self.preparation.team, self.library.characters()
        return library_view(room, listed, len(found[most:]), drafts, team, saved)

    def allows(self, command: Command) -> bool:
        return not (isinstance(command, asked.PrintSystem) and self.device.kind == "browser")

    def carry_out(self, command: LibraryCommand) -> Screen | None:
        device, preparation, library = self.device, self.preparation, self.library
        match command:
            case asked.AboutSystem():
                return self._about(command)
            case asked.BuildSystem():
                return self._blank_editor()
            case asked.ShowDesigner():
                return DesignerSheet(device, preparation.team.pool or USUAL_POOL, self._designed)
            case asked.ShowPasting():
                return PastingScreen(device, self)
            case asked.OpenStatBlock():
                return _editor_of_text(device, preparation, decode(command.data).text)
            case asked.ResumeDraft(key):
                return EditorScreen(device, preparation, OpenSystem(self._draft(key), None, key))
            case asked.DiscardDraft(key):
                undo = partial(library.keep_draft, key, self._draft(key))
                library.keep_draft(key, None)
                preparation.offer_undo(msg("The draft is discarded."), undo)
                return None
        return self.change_team(command)

    def _matching(self, search: str) -> list[ListedSystem]:
        """Returns the Systems that match: each campaign's, the GM's others, and the ready-made."""
        own = [prepared for prepared in self.library.prepared() if prepared.matches(search)]
        found = [
            ListedSystem(prepared, True, verbatim(name) if name else msg("Your Systems"))
            for name in [*self.library.campaigns(), ""]
            for prepared in own
            if prepared.campaign.casefold() == name.casefold()
        ]
        return found + [
            ListedSystem(prepared, False, msg("Ready-made"))
            for prepared in map(PreparedSystem, shipped_systems())
            if prepared.matches(search)
            or tidy(search) in naming.title(prepared.system).render(self.device.language)
        ]

    def _draft(self, key: str) -> SystemDraft:
        if key not in (drafts := self.library.drafts()):
            raise Outdated(NOT_ON_SCREEN)
        return drafts[key]

    def _blank_editor(self) -> EditorScreen:
        blank = PreparedSystem(editing.BLANK)
        return EditorScreen(self.device, self.preparation, OpenSystem(SystemDraft(blank), blank))

    def _designed(self, pool: int, system: System) -> None:
        self.device.open(editor := self._blank_editor())
        editor.show_design(pool, system)

    def _about(self, command: asked.AboutSystem) -> Screen | None:
        device, preparation, library = self.device, self.preparation, self.library
        among = library.prepared() if command.saved else map(PreparedSystem, shipped_systems())
        prepared = next((one for one in among if one.system.name == command.name), None)
        if prepared is None:
            raise Outdated(NOT_ON_SCREEN)
        copy = replace(prepared, system=library.renamed_if_taken(prepared.system))
        match command:
            case asked.ChooseSystem():
                return RunSetupScreen(device, preparation, prepared)
            case asked.EditSystem(name, saved=True):
                drafts = (item for item in library.drafts().items() if item[1].saved_as == name)
                key, draft = next(drafts, ("", SystemDraft(prepared, name)))
                return EditorScreen(device, preparation, OpenSystem(draft, prepared, key))
            case asked.EditSystem():
                return EditorScreen(device, preparation, OpenSystem(SystemDraft(copy), copy))
            case asked.PrintSystem():
                return print_sheet(device, prepared.system)
            case asked.ExportSystem(name):
                device.files.emit(OfferedFile(f"{name}.txt", prepared.stat_block().encode()))
            case asked.LineUpSystem():
                lineup.add(device, lineup.plan(preparation, prepared))
            case asked.DuplicateSystem():
                library.save_system(copy)
                device.notices.show(msg("{name} is saved.", name=copy.system.name), "gain")
            case asked.DeleteSystem(name, saved=True):
                library.delete_system(name)
                undo = partial(library.save_system, prepared)
                preparation.offer_undo(msg("{name} is deleted.", name=name), undo)
        return None


class PastingScreen(Screen):
    """Takes a stat block. It shares the library screen's answers, so going back loses no text."""

    commands = asked.UsePasted

    def __init__(self, device: Device, library: LibraryScreen) -> None:
        super().__init__(device)
        self._preparation, self.answers = library.preparation, library.answers

    def view(self, room: Room) -> View:
        return pasting.pasting_view(room, self.answers.get(pasting.BLOCK, ""))

    def carry_out(self, command: asked.UsePasted) -> None:
        editor = _editor_of_text(
            self.device, self._preparation, self.answers.get(pasting.BLOCK, "")
        )
        del self.answers[pasting.BLOCK]
        self.device.swap(self, editor)
