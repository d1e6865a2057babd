"""Turns throws into rolls: whose each is, what it is for, and whether it needs more dice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.errors import Illegal, Outdated
from companion.core.faces import Face
from companion.core.game import Source
from companion.core.messages import Message, msg
from companion.free_roll.counting import Count, count, wrong_dice
from companion.free_roll.rules import Call, CalledRoll, FreeRoll
from companion.storage.table import Table

_TRUST = (Source.VIRTUAL, Source.DEMO, Source.TYPED, Source.CORRECTED, Source.PHOTO, Source.CAMERA)
"""A roll of several throws has the source, of theirs, that comes first here."""


class Pending(NamedTuple):
    """The roll that someone's next throw belongs to."""

    call: Call
    thrown: tuple[Face, ...] = ()  # so far
    at: int | None = None  # the step that holds those

    @property
    def all_faces(self) -> tuple[Face, ...]:
        return (*self.call.kept, *self.thrown)

    @property
    def count(self) -> Count:
        return count(self.call.formula, self.all_faces)

    def why_not(self, faces: Sequence[Face]) -> Message | None:
        """Returns why these dice cannot be its next throw, or None if they can."""
        wrong = count(self.call.formula, (*self.all_faces, *faces)).extra
        return wrong_dice(faces, self.count.missing) if wrong else None

    def without_counted(self, faces: Sequence[Face]) -> list[int] | None:
        """Returns the places of the new dice in a picture, if it shows all the counted ones too."""
        counted, new = Counter(self.all_faces), []
        for at, face in enumerate(faces):
            counted[face] -= 1
            new += [at] if counted[face] < 0 else []
        return new if self.all_faces and new and not +counted else None


class Roller:
    """Plays each throw on a Table as a roll, or as more of an unfinished one.

    Each person has their own call, so that several phones can roll at once. A throw on the table
    itself belongs to the latest call, or else to `name`. A call with no dice yet is not saved.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.name = ""  # of whoever rolls on the table's own devices
        self.keeping = False  # whether dice that are left lying count with the next throw
        self._calls: dict[str, Call] = {}  # by the person's name in lower case, the latest last

    @property
    def position(self) -> FreeRoll:
        assert isinstance(self.table.position, FreeRoll)
        return self.table.position

    def roll_at(self, at: int) -> CalledRoll:
        if not 0 <= at < len(self.table.steps):
            raise Outdated(msg("That roll is no longer there."))
        roll = self.table.steps[at].event
        assert isinstance(roll, CalledRoll)
        return roll

    def waiting(self, by: str | None = None) -> Pending | None:
        """Returns a person's call or unfinished roll or, with None, the table's latest."""
        for call in reversed(self._calls.values()):
            if by is None or call.by.casefold() == by.casefold():
                return Pending(call)
        for at in reversed(range(len(self.table.steps))):
            roll = self.roll_at(at)
            if not roll.finished and (by is None or roll.call.by.casefold() == by.casefold()):
                return Pending(roll.call, roll.faces(), at)
        return None

    def next_of(self, by: str | None) -> Pending:
        """Returns what a person's next throw belongs to or, with None, the next on the table."""
        return self.waiting(by) or Pending(Call(self.name if by is None else by))

    def call(self, call: Call) -> None:
        """Says what someone's next throw is for. It takes the place of their unfinished roll."""
        call.check()
        self.position.check_shapes(call.formula.shapes if call.formula else ())
        if call.kept:
            self.position.check_faces(call.kept)
            if call.formula and not count(call.formula, call.kept).missing:
                raise Illegal(msg("Leave at least one die to throw again."))
        self.cancel(call.by)
        self._calls[call.by.casefold()] = call

    def cancel(self, by: str) -> None:
        """Drops a person's call, or takes their unfinished roll out of the game."""
        if (pending := self.waiting(by)) and pending.at is not None:
            self.table.correct(pending.at, None)
        self._calls.pop(by.casefold(), None)

    def set_name(self, name: str) -> None:
        """Changes who rolls on the table's devices. A call that was made there goes with it."""
        Call(name).check()
        call, self.name = self._calls.pop(self.name.casefold(), None), name
        if call:
            self._calls[name.casefold()] = replace(call, by=name)

    def throw(self, pending: Pending, faces: Sequence[Face], source: Source) -> None:
        """Enters a throw. Raises Illegal if these are not the dice that are wanted."""
        if why := pending.why_not(faces):
            raise Illegal(why)
        thrown, sides = (*pending.thrown, *faces), self.position.sides
        if pending.at is None:
            self.table.play(CalledRoll.of(thrown, source, pending.call, sides))
            self._calls.pop(pending.call.by.casefold(), None)
        else:
            source = min(source, self.roll_at(pending.at).source, key=_TRUST.index)
            self.table.correct(pending.at, CalledRoll.of(thrown, source, pending.call, sides))

    def fix(self, at: int, place: int, face: Face | None) -> None:
        """Corrects one die of an entered roll, removes it, or past the last one adds it.

        If the die no longer explodes, the dice that were thrown for its explosion go.
        """
        roll = self.roll_at(at)
        faces, kept = list(roll.all_faces), len(roll.call.kept)
        if not 0 <= place <= len(faces):
            raise Outdated(msg("There is no such die."))
        same_kind = place < len(faces) and (face is None or face.sides == faces[place].sides)
        faces[place : place + 1] = [face] if face else []
        if faces == list(roll.all_faces):
            return
        kept -= face is None and place < kept
        extra = count(roll.call.formula, faces).extra if same_kind else ()
        thrown = [one for n, one in enumerate(faces) if n >= kept and n not in extra]
        source = min(Source.CORRECTED, roll.source, key=_TRUST.index)
        call = replace(roll.call, kept=tuple(faces[:kept]))
        self.table.correct(at, CalledRoll.of(thrown, source, call, roll.usual) if thrown else None)

    def reassign(self, at: int, by: str) -> None:
        """Gives an entered roll to another person."""
        roll = self.roll_at(at)
        if by != roll.call.by:
            self.table.correct(at, replace(roll, call=replace(roll.call, by=by)))
