"""One game in play. Nothing else changes a game, and one thread owns it."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion import record
from companion.errors import Illegal, Outdated
from companion.game import Event, Position, Roll, Source
from companion.journal import Entry, Journal, JournalError
from companion.messages import Message, msg

UNDO, REDO = Entry("undo"), Entry("redo")
RETRACT = Entry("retract")  # takes back an inferred event, which cannot be redone


class Step(NamedTuple):
    before: Position
    event: Event
    after: Position


def _entry(event: Event) -> Entry:
    return Entry(str(event), event.source if isinstance(event, Roll) else None)


class Table:
    """Checks each event, commits it, and only then tells the listeners.

    If the journal cannot be written, play goes on, `unsaved` says why, and each later event tries
    again with all that is still owed.
    """

    def __init__(self, journal: Journal, id: str, start: Position) -> None:
        self.journal, self.id, self.start = journal, id, start
        self.listeners: list[Callable[[], None]] = []
        self.unsaved: Message | None = None
        self._restore([])

    @classmethod
    def begin(cls, journal: Journal, start: Position, events: Sequence[Event] = ()) -> "Table":
        table = cls(journal, uuid.uuid4().hex[:16], start)
        for event in events:
            table._advance(_entry(event))
        table._commit()
        return table

    @classmethod
    def resume(cls, journal: Journal, id: str) -> "Table":
        start, entries = journal.load(id)
        table = cls(journal, id, record.parse(start).start)
        table._restore(entries)
        return table

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def version(self) -> int:
        """Returns a number that grows with every event, undo and redo."""
        return len(self._log)

    def play(self, *events: Event, version: int | None = None) -> None:
        """Plays all of the events or none. With `version`, only if nothing has happened since."""
        position = self.position
        self._check_version(version)
        for event in events:
            position = position.apply(event)
        self._change([_entry(event) for event in events])

    def undo(self, version: int | None = None) -> Event:
        self._check_version(version)
        if not self.steps:
            raise Illegal(msg("There is nothing to undo."))
        event = self.steps[-1].event
        self._change([UNDO])
        return event

    def redo(self, version: int | None = None) -> None:
        self._check_version(version)
        if not self.undone:
            raise Illegal(msg("There is nothing to redo."))
        self._change([REDO])

    def correct(self, at: int, event: Event, version: int | None = None) -> None:
        """Replaces an earlier event. Those after it stay for as long as they are still legal."""
        self._check_version(version)
        kept = [event, *(step.event for step in self.steps[at + 1 :][: self.surviving(at, event)])]
        self._change([UNDO] * (len(self.steps) - at) + [_entry(event) for event in kept])

    def revise(self, keep: int, events: Sequence[Event]) -> None:
        """Replaces all but the first `keep` steps in one commit, leaving nothing to redo."""
        position = self.steps[keep - 1].after if keep else self.start
        for event in events:
            position = position.apply(event)
        self._change([RETRACT] * (len(self.steps) - keep) + [_entry(event) for event in events])

    def surviving(self, at: int, event: Event) -> int:
        """Returns how many later events would hold if this replaced step `at`. Raises Illegal."""
        position = self.steps[at].before.apply(event)
        for count, step in enumerate(self.steps[at + 1 :]):
            try:
                position = position.apply(step.event)
            except Illegal:
                return count
        return len(self.steps) - at - 1

    def record(self) -> str:
        return record.write(self.start, (step.event for step in self.steps))

    def _check_version(self, version: int | None) -> None:
        if version not in (None, self.version):
            raise Outdated(msg("The game has moved on since that was chosen."))

    def _restore(self, entries: Sequence[Entry]) -> None:
        self.steps: list[Step] = []
        self.undone: list[Step] = []
        self._log: list[Entry] = []
        for entry in entries:
            self._advance(entry)
        self._saved = len(entries)

    def _advance(self, entry: Entry) -> None:
        if entry in (UNDO, REDO, RETRACT):
            source, target = (self.steps, self.undone)[:: -1 if entry == REDO else 1]
            if not source:
                raise JournalError(msg("This saved game is damaged."))
            target.append(source.pop())
            if entry == RETRACT:
                self.undone.clear()
        else:
            event = record.read_event(self.position, entry.line)
            if isinstance(event, Roll) and entry.source in tuple(Source):
                event = replace(event, source=Source(entry.source))
            self.steps.append(Step(self.position, event, self.position.apply(event)))
            self.undone.clear()
        self._log.append(entry)

    def _change(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._advance(entry)
        try:
            self._commit()
        except Outdated:
            self._restore(self.journal.load(self.id)[1])
            raise
        finally:
            for listener in list(self.listeners):
                listener()

    def _commit(self) -> None:
        start, over = record.write(self.start), self.position.awaiting is None
        try:
            owed = self._log[self._saved :]
            self.journal.append(self.id, self.start.GAME, start, self._saved, owed, over)
            self._saved, self.unsaved = len(self._log), None
        except JournalError as error:
            self.unsaved = msg("Not saved: export the game to keep it. {why}", why=error.message)
