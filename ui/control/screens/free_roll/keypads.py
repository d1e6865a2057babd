"""The sheets in which one device taps dice in."""

from contextlib import suppress
from functools import partial

from companion.core.errors import Illegal, Outdated
from companion.core.faces import Face
from companion.core.messages import msg
from companion.free_roll.formula import MOST_DICE
from companion.free_roll.pending import Pending
from companion.free_roll.rules import Call, CalledRoll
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
from ui.view.camera.draft import Draft
from ui.view.free_roll import keypads, wording
from ui.view.play.entry import close_up
from ui.view.theme import Room


class _KeypadSheet(Screen):
    def __init__(self, device: Device, rolling: RollInput) -> None:
        super().__init__(device)
        self._rolling, self._by = rolling, rolling.pending.call.by
        self._shapes = rolling.roller.position.shapes
        latest = rolling.roller.position.latest
        self._sides = latest.kinds[-1] if latest else rolling.roller.position.sides or 6

    @property
    def _pending(self) -> Pending:
        """Returns the roll that the sheet was opened for. Someone else's later call does not take it."""
        return self._rolling.roller.next_of(self._by)

    def _kinds_for(self, call: Call) -> tuple[int, ...]:
        """Returns the kinds of die to offer: those of the call's formula, or else the game's."""
        return tuple(dict.fromkeys(call.formula.shapes)) if call.formula else self._shapes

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
        call = self._pending.call
        kinds = self._kinds_for(call)
        title = wording.caption(call, self._rolling.roller.position, msg("Tap in"))
        return keypads.typing(title, self._typed, self._wanted(), kinds, self._sides, room)

    def carry_out(self, command: ChooseKind | KeyInDie | EraseDie | FinishKeying) -> None:
        pending = self._pending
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
            self._rolling.enter(pending, self._typed)
            self.device.close_screen(self)

    def _wanted(self) -> tuple[int, ...]:
        return self._pending.wanted_after(self._typed)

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
            self._rolling.roll_virtually(self._pending, self._chosen)
            self.device.close_screen(self)


class DieSheet(_KeypadSheet):
    """Asks what one die should be. It closes if the dice that it is about change."""

    commands = ChooseKind

    def __init__(self, device: Device, rolling: RollInput, die: ShowDie) -> None:
        super().__init__(device, rolling)
        self._at, self._place = die.at, die.place
        self._about = self._now()
        if isinstance(self._about, CalledRoll):
            kinds = [face.sides for face in self._about.all_faces]
            self._new, kinds = die.place >= len(kinds), [*kinds, *self._about.count.missing]
        else:
            kinds = [slot.sides for slot in self._about.slots] if self._about else []
            self._new = die.place >= len(kinds)
        self._sides = next(filter(None, kinds[die.place : die.place + 1]), self._sides)
        self.listen(rolling.game.changed)

    def _now(self) -> CalledRoll | Draft | None:
        """Returns the dice that the sheet is about, as they are now."""
        with suppress(Outdated):
            rolling = self._rolling
            return rolling.draft if self._at == UNCHECKED else rolling.roller.roll_at(self._at)
        return None

    def view(self, room: Room) -> Dialog | None:
        if not self._about or self._now() != self._about:
            return None
        pictured = self._rolling.pictured(self._at, self._place)
        seen = close_up(*pictured, 72) if pictured else None
        fix = partial(FixDie, self._at, self._place, self._sides)
        kinds = self._kinds_for(self._about.call if isinstance(self._about, CalledRoll) else Call())
        return keypads.correcting(fix, kinds, seen, self._new, room)

    def carry_out(self, command: ChooseKind) -> None:
        self._choose(command.sides)
