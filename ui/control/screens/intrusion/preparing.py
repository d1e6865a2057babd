"""What the screens that prepare a run share: a library, the chosen Hackers and the house rules."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.core.advice import Chance
from companion.core.errors import GameError, Outdated, require_range
from companion.core.messages import Message, msg
from companion.core.text import tidy
from companion.intrusion.designer import listed_chance
from companion.intrusion.library import Character, Library
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import MOST_DICE, System
from companion.intrusion.team import USUAL_POOL, Team, TeamMember
from companion.storage.table import Table
from ui.commands.systems import (
    CountTrait,
    DeleteHacker,
    EditHacker,
    PickHacker,
    SaveHacker,
    SetGuestPool,
    SetSituation,
    SetTraitDice,
    TeamCommand,
    UndoPreparing,
)
from ui.control.access.roles import HOST
from ui.control.devices.device import NOT_ON_SCREEN, Device
from ui.control.screens.base import Screen
from ui.view.blocks import Button, Dialog
from ui.view.intrusion.preparing import hackers
from ui.view.theme import Room


def checked_pool(dice: int) -> int:
    require_range(msg("The pool of dice"), dice, 1, MOST_DICE)
    return dice


class Preparation:
    """One device's choices for its next run. Only the GM's device gets the saved library."""

    def __init__(self, device: Device) -> None:
        self._device, controller = device, device.controller
        self.gm = device.role == HOST
        self.library = Library(controller.journal if self.gm else controller.scratch)
        last = self._last_hackers() if self.gm else []
        self.team = Team(
            tuple(TeamMember(one) for one in self.library.characters() if one.name in last)
        )
        self.rules: frozenset[str] = frozenset()
        self._undo: Callable[[], object] | None = None

    def take_up(self, start: Intrusion) -> None:
        """Takes the house rules of a stat block or an earlier run, and its Hackers if it has any."""
        self.rules = start.options
        self.team = Team.of(start.hackers) if start.hackers else self.team

    def start(self, system: System) -> Intrusion:
        """Returns the start of the chosen Hackers' run against a System. Raises GameError."""
        guest = hackers.GUEST.render(self._device.language)
        return Intrusion.start(system, self.team.hackers(guest), self.rules)

    def offer_undo(self, news: Message, undo: Callable[[], object]) -> None:
        self._undo = undo
        self._device.notices.show(news, "gain", offer=Button(msg("Undo"), UndoPreparing()))

    def undo(self) -> None:
        if self._undo is None:
            raise Outdated(NOT_ON_SCREEN)
        undo, self._undo = self._undo, None
        undo()

    def save_hacker(self, character: Character, replacing: str | None = None) -> None:
        self.library.save_character(character, replacing)
        others = self.team.with_member(replacing or "", None)
        self.team = others.with_member(character.name, TeamMember(character))

    def _last_hackers(self) -> list[str]:
        """Returns who made the latest run, unless it was handed out: the next is for someone else."""
        controller = self._device.controller
        with suppress(GameError):
            for game in controller.journal.games(20):
                if game.game == Intrusion.GAME:
                    run = controller.is_public(game) and Table.resume(controller.journal, game.id)
                    known = run and run.position
                    return [h.name for h in known.hackers] if isinstance(known, Intrusion) else []
        return []


class TeamScreen(Screen):
    """A screen on which the Hackers can be chosen."""

    def __init__(self, device: Device, preparation: Preparation) -> None:
        super().__init__(device)
        self.preparation, self.library = preparation, preparation.library
        self.listen(self.controller.storage.edited)

    def chance(self, system: System) -> Chance | None:
        """Returns the chosen Hackers' chance of cracking a System, once it has been worked out."""
        pool = self.preparation.team.pool
        return self.later(listed_chance, system.ratings(), pool) if pool else None

    def answered(self, name: str) -> None:
        if name == hackers.TYPED:  # it is shared with the other screens
            typed = self.answers.pop(name)
            self.preparation.team = replace(self.preparation.team, typed=typed)

    def change_team(self, command: TeamCommand) -> Screen | None:
        preparation, team = self.preparation, self.preparation.team
        saved = {character.name: character for character in self.library.characters()}
        match command:
            case UndoPreparing():
                preparation.undo()
            case SetGuestPool(dice):
                preparation.team = replace(team, guest_pool=checked_pool(dice))
            case EditHacker(name):
                return HackerSheet(self.device, preparation, saved.get(name))
            case PickHacker(name, on) if name in saved:
                preparation.team = team.with_member(name, TeamMember(saved[name]) if on else None)
            case CountTrait(name, at, on) if member := team.member(name):
                left_out = member.left_out - {at} if on else member.left_out | {at}
                preparation.team = team.with_member(name, member._replace(left_out=left_out))
            case SetSituation(name, dice) if member := team.member(name):
                preparation.team = team.with_member(name, member._replace(situation=dice))
            case _:
                raise Outdated(NOT_ON_SCREEN)
        return None


class HackerSheet(Screen):
    """Edits a saved Hacker, or makes a new one."""

    commands = SetTraitDice | SaveHacker | DeleteHacker

    def __init__(self, device: Device, preparation: Preparation, saved: Character | None) -> None:
        super().__init__(device)
        self._preparation, self._saved = preparation, saved
        self._show(saved or Character("", (("", USUAL_POOL),)))

    def view(self, room: Room) -> Dialog:
        return hackers.editor(self._edited(), self._saved is not None)

    def carry_out(self, command: SetTraitDice | SaveHacker | DeleteHacker) -> None:
        preparation, saved, edited = self._preparation, self._saved, self._edited()
        if isinstance(command, SetTraitDice):
            at, traits = max(0, command.at), list(edited.traits)
            name = traits[at][0] if at < len(traits) else ""
            traits[at : at + 1] = [] if command.dice is None else [(name, command.dice)]
            require_range(msg("The number of traits"), len(traits), 1, hackers.MOST_TRAITS)
            self._show(replace(edited, traits=tuple(traits)))
            return
        if isinstance(command, SaveHacker):
            preparation.save_hacker(edited, saved.name if saved else None)
        elif saved:
            preparation.library.delete_character(saved.name)
            preparation.team = preparation.team.with_member(saved.name, None)
            news = msg("{name} is deleted.", name=saved.name)
            preparation.offer_undo(news, partial(preparation.save_hacker, saved))
        self.device.close_screen(self)

    def _show(self, character: Character) -> None:
        self._dice = [dice for _, dice in character.traits]
        self.answers.clear()
        self.answers["name"] = character.name
        self.answers |= {f"trait {at}": name for at, (name, _) in enumerate(character.traits)}

    def _edited(self) -> Character:
        traits = ((tidy(self.answers[f"trait {at}"]), dice) for at, dice in enumerate(self._dice))
        return Character(tidy(self.answers["name"]), tuple(traits))
