"""The sheets in which one device taps dice in."""

from functools import partial

from companion.core.errors import Illegal
from companion.core.faces import Face
from companion.core.messages import msg
from companion.free_roll.formula import MOST_DICE
from ui.commands.free_roll import (
    UNCHECKED,
    ChooseKind,
    EraseDie,
    FinishKeying,
    FixDie,
    KeyInDie,
    ShowDie,
)
from ui.control.devices.device import Device
from ui.control.screens.base import Screen
from ui.control.screens.free_roll.rolling import RollInput
from ui.view.blocks import Dialog
from ui.view.free_roll import checking, keypads, wording
from ui.view.theme import Room


class _KeypadSheet(Screen):
    def __init__(self, device: Device, rolling: RollInput) -> None:
        super().__init__(device)
        self._rolling, self._game = rolling, rolling.game
        self._shapes = rolling.roller.position.shapes
        latest = rolling.roller.position.latest
        self._sides = latest.kinds[-1] if latest else rolling.roller.position.sides or 6

    def _choose(self, sides: int) -> None:
        self._rolling.roller.position.check_shapes([sides])
        self._sides = sides


class TypingSheet(_KeypadSheet):
    """Takes a throw die by die. The last die that a formula needs enters it."""

    commands = ChooseKind | KeyInDie | EraseDie | FinishKeying

    def __init__(self, device: Device, rolling: RollInput) -> None:
        super().__init__(device, rolling)
        self._typed: list[Face] = []
        self._follow_roll()

    def view(self, room: Room) -> Dialog:
        call = self._rolling.pending.call
        title = wording.caption(call, self._rolling.roller.position, msg("Tap in"))
        return keypads.typing(title, self._typed, self._wanted(), self._shapes, self._sides, room)

    def carry_out(self, command: ChooseKind | KeyInDie | EraseDie | FinishKeying) -> None:
        pending = self._rolling.pending
        match command:
            case ChooseKind(sides):
                self._choose(sides)
            case EraseDie():
                self._typed = self._typed[:-1]
                self._follow_roll()
            case KeyInDie(sides, value):
                typed = [*self._typed, Face(sides, value)]
                self._rolling.roller.position.check_faces(typed)
                if pending.call.formula and (why := pending.why_not(typed)):
                    raise Illegal(why)
                self._typed = typed
                self._follow_roll()
        complete = isinstance(command, KeyInDie) and pending.wanted and not self._wanted()
        if complete or isinstance(command, FinishKeying):
            with self._game.changing():
                self._rolling.type_in(self._typed)
            self.device.close_screen(self)

    def _wanted(self) -> tuple[int, ...]:
        return self._rolling.pending.wanted_after(self._typed)

    def _follow_roll(self) -> None:
        """Turns to the kind of die that the roll needs next."""
        if (wanted := self._wanted()) and self._sides not in wanted:
            self._sides = wanted[0]


class VirtualDiceSheet(_KeypadSheet):
    """Asks which dice to roll virtually, when no roll has been called."""

    commands = ChooseKind | EraseDie | FinishKeying
    _chosen: tuple[int, ...] = ()

    def view(self, room: Room) -> Dialog:
        return keypads.choosing(self._chosen, self._shapes)

    def carry_out(self, command: ChooseKind | EraseDie | FinishKeying) -> None:
        if isinstance(command, ChooseKind):
            self._choose(command.sides)
            self._chosen = (*self._chosen, command.sides)[:MOST_DICE]
        elif isinstance(command, EraseDie):
            self._chosen = self._chosen[:-1]
        else:
            with self._game.changing():
                self._rolling.roll_virtually(self._chosen)
            self.device.close_screen(self)


class DieSheet(_KeypadSheet):
    """Asks what one die should be. It closes if the dice that it is about change."""

    commands = ChooseKind

    def __init__(self, device: Device, rolling: RollInput, die: ShowDie) -> None:
        super().__init__(device, rolling)
        self._die = die
        self._about = self._now()
        kinds = [slot.sides for slot in rolling.draft.slots] if rolling.draft else []
        if die.at != UNCHECKED:
            roll = rolling.roller.roll_at(die.at)
            kinds = [*(face.sides for face in roll.all_faces), *roll.count.missing]
        self._sides = next((s for s in kinds[die.place : die.place + 1] if s), self._sides)
        self.listen(self._game.changed)

    def _now(self) -> object:
        at = self._die.at
        return (
            self._rolling.draft
            if at == UNCHECKED
            else [s.event for s in self._game.table.steps[at : at + 1]]
        )

    def view(self, room: Room) -> Dialog | None:
        at, place, draft = self._die.at, self._die.place, self._rolling.draft
        if not self._about or self._now() != self._about:
            return None
        pictured = self._rolling.pictured(at, place)
        seen = checking.close_up(*pictured, 72) if pictured else None
        dice = (
            draft.slots if draft and at == UNCHECKED else self._rolling.roller.roll_at(at).all_faces
        )
        fix = partial(FixDie, at, place, self._sides)
        return keypads.correcting(fix, self._shapes, seen, place >= len(dice), room)

    def carry_out(self, command: ChooseKind) -> None:
        self._choose(command.sides)
