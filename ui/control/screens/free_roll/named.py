"""The sheet in which a roll is typed, to be rolled once or saved under a name."""

from companion.core.errors import GameError, Illegal
from companion.core.messages import msg
from companion.core.text import tidy
from companion.free_roll import named
from companion.free_roll.formula import parse
from companion.free_roll.named import NamedRoll
from ui.commands import Command, Stamp
from ui.commands.free_roll import CallRoll, DeleteNamedRoll, EditNamedRoll, UseTypedRoll
from ui.control.devices.device import Device
from ui.control.screens.base import Screen
from ui.control.screens.free_roll.rolling import RollInput
from ui.view.blocks import Dialog
from ui.view.free_roll import lists
from ui.view.theme import Room

NOT_YOURS = msg("A player changes only their own rolls. The table can change any.")


class NamedRollsSheet(Screen):
    """The table sees and changes everyone's rolls. A player changes their own, and sees the shared ones."""

    commands = EditNamedRoll | UseTypedRoll | DeleteNamedRoll

    def __init__(self, device: Device, rolling: RollInput) -> None:
        super().__init__(device)
        self._rolling, self._journal = rolling, rolling.game.table.journal
        self._editing: NamedRoll | None = None
        everyones = named.named_rolls(self._journal)
        self._saved = everyones if rolling.who is None else named.offered(everyones, rolling.who)

    @property
    def _owner(self) -> str:
        return (self._editing and self._editing.owner) or self._rolling.name

    def view(self, room: Room) -> Dialog:
        editing = self._editing.key if self._editing else ""
        choice = self._owner if self._rolling.who is None else ""
        return lists.named_rolls(self._saved, self.answers, editing, choice)

    def _own(self, key: str) -> NamedRoll | None:
        who, found = self._rolling.who, (roll for roll in self._saved if roll.key == key)
        return next((r for r in found if who is None or r.owner.casefold() == who.casefold()), None)

    def allows(self, command: Command) -> bool:
        return not isinstance(command, EditNamedRoll | DeleteNamedRoll) or bool(
            self._own(command.key)
        )

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        if not self.allows(command):
            raise Illegal(NOT_YOURS)

    def carry_out(self, command: EditNamedRoll | UseTypedRoll | DeleteNamedRoll) -> None:
        if isinstance(command, UseTypedRoll):
            self._use(command.save)
        elif isinstance(command, DeleteNamedRoll):
            named.delete(self._journal, command.key)
            self._done()
        elif roll := self._own(command.key):
            self._editing = roll
            self.answers |= {"formula": str(roll.formula), "name": roll.name, "own": roll.owner}
            self.problems.clear()

    def _use(self, save: bool) -> None:
        """Calls or saves what has been typed. Why that is refused stands beside its field."""
        text, name = (tidy(self.answers.get(field, "")) for field in ("formula", "name"))
        if ":" in text:  # as in "Stealth: 2d20kh1+5"
            name, _, text = map(tidy, text.rpartition(":"))
        field = "formula"
        try:
            formula = parse(text)
            self._rolling.roller.position.check_shapes(formula.shapes)
            field = "name"
            if save:
                own = self._rolling.who is not None or self.answers.get("own")
                roll = NamedRoll(name, formula, self._owner if own else "")
                named.save(self._journal, roll, self._editing.key if self._editing else "")
                self._done()
            else:
                self.device.send(CallRoll(str(formula), name))
        except GameError as error:
            self.problems[field] = error.message

    def _done(self) -> None:
        self.device.close_screen(self)
        self._rolling.game.refresh()
