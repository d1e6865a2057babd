"""Turns throws into rolls: whose each is, what it is for, and whether it needs more dice."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.core.errors import GameError, Illegal, Outdated
from companion.core.faces import Face
from companion.core.game import Source
from companion.core.messages import msg
from companion.free_roll.counting import count
from companion.free_roll.formula import parse
from companion.free_roll.pending import Pending
from companion.free_roll.rules import Call, CalledRoll, FreeRoll
from companion.storage.table import Table

_TRUST = (Source.VIRTUAL, Source.DEMO, Source.TYPED, Source.CORRECTED, Source.PHOTO, Source.CAMERA)
"""The sources from the least trusted to the most. A roll is as trusted as its least trusted throw."""


class Roller:
    """Plays each throw on a Table as a roll, or as more of an unfinished one.

    A call says what someone's next throw is for. Each person has their own, so that several phones
    can roll at once. A throw on the table itself belongs to the latest call, or else to `name`.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.name = ""  # of whoever rolls on the table's own devices
        self.keepers = set[str | None]()  # who has switched Keep dice on; None is the table
        self._calls: dict[str, Pending] = {}  # by the person's name in lower case, the latest last

    @property
    def position(self) -> FreeRoll:
        assert isinstance(self.table.position, FreeRoll)
        return self.table.position

    @property
    def rerolled(self) -> CalledRoll | None:
        """Returns the latest roll, if those of its dice that are left lying count with the next throw."""
        last = self.position.latest
        keepers = {name and name.casefold() for name in self.keepers}
        return last if last and keepers & {None, last.call.by.casefold()} else None

    @property
    def unsaved(self) -> str:
        """Returns, as JSON, what no roll holds yet: the table's name, the keepers and the calls."""
        calls = (pending.call for pending in self._calls.values() if not pending.picked)
        written = [(call.by, str(call.formula), call.name) for call in calls]
        return json.dumps([self.name, sorted(self.keepers, key=str), written])

    def take_up(self, unsaved: str) -> None:
        """Goes on from what `unsaved` returned before a restart, as far as that can be read."""
        with suppress(GameError, ValueError, TypeError):
            name, keepers, calls = json.loads(unsaved)
            self.set_name(name)
            self.keepers = {keeper and str(keeper) for keeper in keepers}
            for by, formula, called in calls:
                (call := Call(by, parse(formula), called)).check()
                self._calls[call.by.casefold()] = Pending(call, since=len(self.table.steps))

    def roll_at(self, at: int) -> CalledRoll:
        if not 0 <= at < len(self.table.steps):
            raise Outdated(msg("That roll is no longer there."))
        roll = self.table.steps[at].event
        assert isinstance(roll, CalledRoll)
        return roll

    def waiting(self, by: str | None = None) -> Pending | None:
        """Returns a person's call or unfinished roll or, with None, the table's latest."""
        for person, pending in reversed(self._calls.items()):
            if by is None or person == by.casefold():
                return pending
        for at in reversed(range(len(self.table.steps))):
            roll = self.roll_at(at)
            if not roll.finished and (by is None or roll.call.by.casefold() == by.casefold()):
                return Pending(roll.call, roll.faces(), at, at + 1)
        return None

    def next_of(self, by: str | None) -> Pending:
        """Returns what a person's next throw belongs to or, with None, the next on the table."""
        return self.waiting(by) or Pending(Call(self.name if by is None else by))

    def call(self, call: Call) -> None:
        """Says what someone's next throw is for. It takes the place of their unfinished roll."""
        call.check()
        self.position.check_shapes(call.formula.shapes if call.formula else ())
        self.cancel(call.by)
        self._calls[call.by.casefold()] = Pending(call, since=len(self.table.steps))

    def keep(self, at: int, place: int) -> None:
        """Keeps a die of a roll for its maker's next throw, or lets go of one that is kept."""
        roll = self.roll_at(at)
        faces, person = roll.all_faces, roll.call.by.casefold()
        if not 0 <= place < len(faces):
            raise Outdated(msg("There is no such die."))
        before = self._calls.get(person)
        picked = (before.picked if before and before.picked_from == at else frozenset()) ^ {place}
        call = replace(roll.call, kept=tuple(faces[n] for n in sorted(picked)))
        rest = tuple(face.sides for n, face in enumerate(faces) if n not in picked)
        pending = Pending(call, picked_from=at, picked=picked, rerolled=rest)
        if not pending.wanted:
            raise Illegal(msg("Leave at least one die to throw again."))
        self._calls.pop(person, None)
        if picked:
            self._calls[person] = pending

    def drop_outdated_picks(self) -> None:
        """Lets go of kept dice whose roll has been undone or corrected."""
        for person, pending in list(self._calls.items()):
            if (at := pending.picked_from) is not None:
                faces = self.roll_at(at).all_faces if at < len(self.table.steps) else ()
                picked = tuple(face for n, face in enumerate(faces) if n in pending.picked)
                if picked != pending.call.kept:
                    del self._calls[person]

    def cancel(self, by: str) -> None:
        """Drops a person's call, or takes their unfinished roll out of the game."""
        if (pending := self.waiting(by)) and pending.at is not None:
            self.table.correct(pending.at, None)
        self._calls.pop(by.casefold(), None)

    def set_name(self, name: str) -> None:
        """Changes who rolls on the table's devices. A call that was made there goes with it."""
        Call(name).check()
        pending, self.name = self._calls.pop(self.name.casefold(), None), name
        if pending and not pending.picked:
            self._calls[name.casefold()] = pending._replace(call=replace(pending.call, by=name))

    def throw(self, pending: Pending, faces: Sequence[Face], source: Source) -> None:
        """Enters a throw, and makes its roll the latest. Raises Illegal for the wrong dice."""
        if why := pending.why_not(faces):
            raise Illegal(why)
        thrown, sides = (*pending.thrown, *faces), self.position.sides
        if pending.at is None:
            self.table.play(CalledRoll.of(thrown, source, pending.call, sides))
            self._calls.pop(pending.call.by.casefold(), None)
        else:
            source = min(source, self.roll_at(pending.at).source, key=_TRUST.index)
            others = [step.event for step in self.table.steps[pending.at + 1 :]]
            self.table.rewrite(
                pending.at, [*others, CalledRoll.of(thrown, source, pending.call, sides)]
            )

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
