"""Free roll's play screen. It has its own ways to enter dice, since they may be of any kind."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from companion.core.errors import GameError, Illegal
from companion.core.faces import Face
from companion.core.text import tidy
from companion.free_roll import named
from companion.free_roll.formula import parse
from companion.free_roll.odds import odds
from companion.free_roll.roller import Roller
from companion.free_roll.rules import FreeRoll
from companion.history.played import played
from companion.history.roster import RECENT, Roster
from ui.commands import Command, Stamp
from ui.commands import free_roll as asked
from ui.commands.free_roll import UNCHECKED
from ui.commands.play import (
    ChooseCorrection,
    CorrectReading,
    EntryCommand,
    InGame,
    PreviewCorrection,
    ReadPhoto,
)
from ui.control.access.roles import Role
from ui.control.devices.device import NOT_ON_SCREEN, Device
from ui.control.devices.screen import OpenScreen, Sheet
from ui.control.play.open_game import OpenGame
from ui.control.screens.free_roll.keypads import DieSheet, TypingSheet, VirtualDiceSheet
from ui.control.screens.free_roll.named import NamedRollsSheet
from ui.control.screens.free_roll.role import FreeRollRole
from ui.control.screens.free_roll.rolling import RollInput
from ui.control.screens.play.screen import PlayScreen
from ui.view.blocks import Dialog
from ui.view.free_roll import feed, lists
from ui.view.free_roll.odds import table as odds_table
from ui.view.free_roll.state import RollingState
from ui.view.play.marks import draft_picture
from ui.view.theme import Room
from vision.crops import Pixels
from vision.reading import Reading

_ONE_KIND = EntryCommand | CorrectReading | ChooseCorrection | PreviewCorrection
"""The other games' ways to enter and correct dice, which know no die's kind."""
_CHANGING = (asked.CallRoll | asked.CancelRoll | asked.KeepDice | asked.KeepDie | asked.RollAs) | (
    asked.FixDie | asked.RemoveRoll | asked.UseDice | asked.DiscardDice
)
_OPENING = (
    asked.ShowRollers | asked.ShowDie | asked.ShowKeypad | asked.ShowNamedRolls | asked.RollForMe
) | (asked.ShowRoll | asked.ShowOdds)


class FreeRollScreen(PlayScreen, game=FreeRoll.GAME):
    commands = InGame | _CHANGING | _OPENING

    def __init__(self, device: Device, game: OpenGame) -> None:
        self._rolling = RollInput(game, device)
        self._roller = self._rolling.roller
        super().__init__(device, game)
        game.table.listeners.append(self._rolling.catch_up)
        kept = self.controller.table_state.unfinished(game.table).moves.get(FreeRoll.GAME, "")
        if kept != self._roller.unsaved:
            self._roller.take_up(kept)
        self.listen(game.changed, self._keep_unsaved)

    def _keep_unsaved(self) -> None:
        """Stores who rolls and what has been called, so that they outlast a restart."""
        unsaved = self._roller.unsaved
        moves = {} if unsaved == Roller(self.game.table).unsaved else {FreeRoll.GAME: unsaved}
        self.controller.table_state.keep_unfinished(self.game.table, moves=moves)

    def close(self) -> None:
        self.game.table.listeners.remove(self._rolling.catch_up)
        super().close()

    @property
    def role(self) -> Role:
        usual = super().role
        return FreeRollRole(usual.kind, usual.name) if usual.rank == "guest" else usual

    def state(self, room: Room) -> RollingState:
        state, rolling, position = super().state(room), self._rolling, self._roller.position
        waiting, unchecked = self._roller.waiting(rolling.who), rolling.unchecked
        shown = waiting or position.latest
        formula = shown.call.formula if shown else None
        saved = []
        with suppress(GameError):  # the board's notes tell of trouble with the journal
            saved = named.offered(named.named_rolls(self.game.table.journal), rolling.name)
        picture = state.picture
        if unchecked:
            picture = draft_picture(unchecked.draft, partial(asked.ShowDie, UNCHECKED))
        elif not state.camera_live and (read := rolling.read_from(at := position.rolls - 1)):
            faces, shown_faces = self._roller.roll_at(at).all_faces, read.faces(position.sides)
            picture = draft_picture(read, lambda n: asked.ShowDie(at, faces.index(shown_faces[n])))
        return RollingState(
            **vars(replace(state, picture=picture)),
            name=rolling.name,
            waiting=waiting,
            unchecked=unchecked,
            named=tuple(one for one in saved if set(one.formula.shapes) <= set(position.shapes)),
            odds=(self.later(odds, formula) if formula else None) or {},
            keeping=rolling.who in self._roller.keepers,
        )

    def photo_read(self, reading: Reading, pixels: Pixels, shown: Stamp) -> None:
        self.game.check(self.game.stamp)  # that it is still open; others may have rolled meanwhile
        with self.game.changing():
            self._rolling.photo_read(reading, pixels)

    def allows(self, command: Command) -> bool:
        return not isinstance(command, _ONE_KIND) and super().allows(command)

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        """Only a tap on a particular roll or die is outdated by someone else's roll."""
        if isinstance(command, _ONE_KIND):
            raise Illegal(NOT_ON_SCREEN)
        particular = isinstance(command, asked.AboutRoll | asked.UseDice)
        if not isinstance(command, asked.Rolling | ReadPhoto):
            super().admit(command, stamp)
        elif stamp and (particular or stamp.game != self.game.stamp.game):
            self.game.check(stamp, draft=True)
        self.role.require(command, self.game.table)

    def carry_out(self, command: Any) -> OpenScreen | Dialog | None:
        if isinstance(command, _CHANGING):
            with self.game.changing():
                self._change(command)
            return None
        return self._open(command) if isinstance(command, _OPENING) else super().carry_out(command)

    def _change(self, command: Command) -> None:
        roller, rolling = self._roller, self._rolling
        match command:
            case asked.CallRoll(formula, name, by):
                rolling.call(parse(formula), tidy(name), by)
                self._close(NamedRollsSheet)
            case asked.CancelRoll():
                rolling.cancel()
            case asked.KeepDice(on):
                (roller.keepers.add if on else roller.keepers.discard)(rolling.who)
                if not on and rolling.pending.picked:
                    rolling.cancel()
            case asked.KeepDie(at, place):
                roller.keep(at, place)
            case asked.RollAs(name, None):
                roller.set_name(tidy(name))
            case asked.RollAs(name, int(at)):
                roller.reassign(at, tidy(name))
            case asked.FixDie(at, place, sides, value):
                rolling.fix(at, place, None if value is None else Face(sides, value))
                self._close(DieSheet)
            case asked.RemoveRoll(at):
                roller.roll_at(at)
                self.game.table.correct(at, None)
            case asked.UseDice():
                rolling.use()
            case asked.DiscardDice():
                rolling.discard()

    def _close(self, kind: type[OpenScreen]) -> None:
        if sheet := self.device.find(kind):
            self.device.close_screen(sheet)

    def _open(self, command: Command) -> OpenScreen | Dialog | None:
        device, rolling = self.device, self._rolling
        match command:
            case asked.RollForMe() if rolling.pending.wanted:
                rolling.roll_virtually(rolling.pending, rolling.pending.wanted)
            case asked.RollForMe():
                return VirtualDiceSheet(device, rolling)
            case asked.ShowKeypad():
                return TypingSheet(device, rolling)
            case asked.ShowNamedRolls():
                return NamedRollsSheet(device, rolling)
            case asked.ShowDie():
                return DieSheet(device, rolling, command)
            case asked.ShowOdds(text) if found := self.later(odds, parse(text)):
                return odds_table(text, found)
            case asked.ShowRoll(at):
                return self._roll_sheet(at)
            case asked.ShowRollers(at):
                chosen = rolling.name if at is None else self._roller.roll_at(at).call.by
                return lists.rollers(self._names(), chosen, at)
        return None

    def _names(self) -> list[str]:
        """Returns those who have rolled in this game, and then the rest of the roster."""
        names, journal = (
            [*self._roller.position.players, self._roller.name],
            self.controller.journal,
        )
        with suppress(GameError):
            public = (g for g in played(journal, RECENT) if self.controller.is_public(g.listing))
            names += [member.name for member in Roster(journal, public).members]
        return list({name.casefold(): name for name in names if name}.values())

    def _roll_sheet(self, at: int) -> Sheet:
        """Returns the sheet of one roll. It closes when any roll is taken out, as it may be this one."""
        self._roller.roll_at(at)
        count = len(self.game.table.steps)

        def draw() -> Dialog | None:
            nonlocal count
            steps = self.game.table.steps
            if len(steps) < count:
                return None
            count = len(steps)
            return feed.roll_sheet(at, steps[at], self.allows(asked.RemoveRoll(at)))

        return Sheet(draw, self, stays=True)
