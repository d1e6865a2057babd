"""One game in play. Nothing else changes a game, and one thread owns it."""

import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import reduce
from typing import NamedTuple

from companion.core import record
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.game import Correction, Event, Position, Roll, Source
from companion.core.game import Step as Step
from companion.core.games import game_of
from companion.core.messages import Message, msg
from companion.storage.digest import digest
from companion.storage.journal import Entry, Journal, JournalError

UNDO, REDO = Entry("undo"), Entry("redo")
RETRACT = Entry("retract")  # takes back an inferred event, which cannot be redone
CORRECT, CORRECTED = "correct", Entry("corrected")
"""`correct N` keeps the first N steps, and the events up to `corrected` replace the others."""


class Rewrite(NamedTuple):
    """A correction in the Log that has been undone, and can be redone."""

    steps: tuple[Step, ...]  # all of the game's, as corrected
    event: None = None  # unlike a step, it is no one event


class _Rewritten(NamedTuple):
    """A correction in the Log that is in force."""

    length: int  # of the game, when it is the next thing to undo
    old: tuple[Step, ...]  # all of the game's steps before it


class Outcome(NamedTuple):
    """What correcting an earlier event would do."""

    events: list[Event]  # from the corrected one on
    dropped: list[Step]
    position: Position


class Unplayable(JournalError):
    """A saved game's text is not what was written, and cannot be replayed."""

    def __init__(self, advice: Message | None = None) -> None:
        damaged = msg("This saved game is damaged.")
        super().__init__(
            msg("{first} {second}", first=damaged, second=advice) if advice else damaged
        )


def _entry(event: Event) -> Entry:
    if isinstance(event, Correction):
        return Entry(str(event), event.by or None)
    return Entry(str(event), event.source if isinstance(event, Roll) else None)


def _after(position: Position, events: Sequence[Event]) -> Position:
    """Returns the position that these events lead to. Raises Illegal."""
    return reduce(lambda now, event: now.apply(event), events, position)


def _not_among(later: Sequence[Step], events: Sequence[Event], cut: Sequence[Step]) -> list[Step]:
    """Returns those of the `cut` steps, which are among the `later` ones, that the events lack."""
    alike = SequenceMatcher(None, [step.event for step in later], events, autojunk=False)
    kept = (later[at : at + size] for at, _, size in alike.get_matching_blocks())
    ids = {id(step) for steps in kept for step in steps}
    return [step for step in cut if id(step) not in ids]


class Table:
    """Checks each event, commits it, and only then tells the listeners.

    If the journal cannot be written, play goes on, `unsaved` says why, and each later event tries
    again with all that is still owed.
    """

    def __init__(self, journal: Journal, id: str, start: Position) -> None:
        self.journal, self.id, self.start = journal, id, start
        self.listeners: list[Callable[[], None]] = []
        self.unsaved: Message | None = None
        self.explain: Callable[[Sequence[Event]], Sequence[Event]] = list
        """Continues a game that a correction has cut short, with what a camera saw of the rest."""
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
        return cls.replay(journal, id, *journal.load(id))

    @classmethod
    def replay(cls, journal: Journal, id: str, start: str, entries: Sequence[Entry]) -> "Table":
        """Returns the game that a stored start and log make. Raises Unplayable."""
        try:
            table = cls(journal, id, record.parse(start).start)
            table._restore(entries)
        except GameError as error:  # its message may quote a secret of the start
            raise Unplayable from error
        return table

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def version(self) -> int:
        """Returns a number that grows with every event, undo and redo."""
        return len(self._log)

    @property
    def just_corrected(self) -> bool:
        """Says whether the next thing to undo is a correction in the Log."""
        return bool(self._rewritten) and self._rewritten[-1].length == len(self.steps)

    @property
    def can_undo(self) -> bool:
        return bool(self.steps) or self.just_corrected

    def changed_by_undo(self, count: int = 1) -> list[Step]:
        """Returns the steps that so many undos would take away or bring back."""
        steps, rewritten = list(self.steps), list(self._rewritten)
        for _ in range(min(count, self.version)):
            whole = rewritten and rewritten[-1].length == len(steps)
            steps = list(rewritten.pop().old) if whole else steps[:-1]
        return self._differing(steps)

    def changed_by_redo(self) -> list[Step]:
        """Returns the steps that a redo would bring back or take away."""
        last = self.undone[-1] if self.undone else Rewrite(tuple(self.steps))
        return self._differing(last.steps) if isinstance(last, Rewrite) else [last]

    def _differing(self, other: Sequence[Step]) -> list[Step]:
        same = sum(ours is theirs for ours, theirs in zip(self.steps, other, strict=False))
        return [*self.steps[same:], *other[same:]]

    def play(self, *events: Event) -> None:
        """Plays all of the events, or none if one is illegal."""
        _after(self.position, events)
        self._change([_entry(event) for event in events])

    def undo(self) -> Event | None:
        """Takes back the latest event and returns it, or takes back a correction in the Log whole."""
        if not self.can_undo:
            raise Illegal(msg("There is nothing to undo."))
        event = None if self.just_corrected else self.steps[-1].event
        self._change([UNDO])
        return event

    def redo(self) -> None:
        if not self.undone:
            raise Illegal(msg("There is nothing to redo."))
        self._change([REDO])

    def correct(self, at: int, event: Event | None) -> None:
        """Replaces an earlier event, or with None removes it, as `outcome` says. One undo reverts it."""
        self.rewrite(at, self.outcome(at, event).events)

    def rewrite(self, at: int, events: Sequence[Event]) -> None:
        """Replaces the steps from `at` on with these events. One undo reverts it. Raises Illegal."""
        _after(self.steps[at].before, events)
        self._change([Entry(f"{CORRECT} {at}"), *map(_entry, events), CORRECTED])

    def revise(self, keep: int, events: Sequence[Event]) -> None:
        """Replaces all but the first `keep` steps in one commit, leaving nothing to redo."""
        _after(self.steps[keep - 1].after if keep else self.start, events)
        self._change([RETRACT] * (len(self.steps) - keep) + [_entry(event) for event in events])

    def outcome(self, at: int, event: Event | None) -> Outcome:
        """Returns what replacing step `at` would do. Raises Illegal.

        Later events stay up to the first that is no longer legal. After that only those stay that
        say who is playing. A choice that the app made for the player is made again. What is dropped
        comes back as far as `explain` can tell it.
        """
        before = self.steps[at].before
        events, position = ([event], before.apply(event)) if event else ([], before)
        dropped: list[Step] = []
        for step in self.steps[at + 1 :]:
            if not dropped or (isinstance(step.event, Correction) and step.event.LASTING):
                with suppress(Illegal):
                    again = game_of(position).replayed(step, position)
                    position = position.apply(again)
                    events.append(again)
                    continue
            dropped.append(step)
        if dropped:
            events = list(self.explain([*(step.event for step in self.steps[:at]), *events])[at:])
            position = _after(before, events)
            dropped = _not_among(self.steps[at + 1 :], events[bool(event) :], dropped)
        return Outcome(events, dropped, position)

    def save(self) -> None:
        """Commits what the journal lacks. If it has more, reloads the game and raises Outdated."""
        self._change([])

    def record(self, secret: bool = True) -> str:
        """Returns the game's record. Without `secret`, it holds the GM's only if that was won."""
        game = game_of(self.start)
        whole = secret or game.shows_secret(self.position)
        start = self.start if whole else game.without_secret(self.start)
        return record.write(start, (step.event for step in self.steps))

    def _restore(self, entries: Sequence[Entry]) -> None:
        self.steps: list[Step] = []
        self.undone: list[Step | Rewrite] = []
        self._rewritten: list[_Rewritten] = []
        self._log: list[Entry] = []
        for entry in entries:
            self._advance(entry)
        self._saved = len(entries)

    def _advance(self, entry: Entry) -> None:
        verb, _, kept = entry.line.partition(" ")
        if entry == UNDO and self.just_corrected:
            self.undone.append(Rewrite(tuple(self.steps)))
            self.steps[:] = self._rewritten.pop().old
        elif entry == UNDO and self.steps:
            self.undone.append(self.steps.pop())
        elif entry == REDO and self.undone:
            self._redo(self.undone.pop())
        elif entry == RETRACT and self.steps:
            corrected = self.just_corrected
            self.steps.pop()
            self.undone.clear()
            if corrected:
                self._end_correction()
        elif verb == CORRECT and kept.isdecimal() and int(kept) < len(self.steps):
            self._rewritten.append(_Rewritten(0, tuple(self.steps)))
            del self.steps[int(kept) :]
            self.undone.clear()
        elif entry == CORRECTED and self._rewritten:
            self._end_correction()
        elif entry in (UNDO, REDO, RETRACT, CORRECTED) or verb == CORRECT:
            raise Unplayable
        else:
            event = record.read_event(self.position, entry.line)
            if isinstance(event, Roll) and entry.source in tuple(Source):
                event = replace(event, source=Source(entry.source))
            elif isinstance(event, Correction) and entry.source:
                event = replace(event, by=entry.source)
            self.steps.append(Step(self.position, event, self.position.apply(event)))
            self.undone.clear()
        self._log.append(entry)

    def _end_correction(self) -> None:
        self._rewritten[-1] = self._rewritten[-1]._replace(length=len(self.steps))

    def _redo(self, undone: Step | Rewrite) -> None:
        if isinstance(undone, Rewrite):
            self._rewritten.append(_Rewritten(len(undone.steps), tuple(self.steps)))
            self.steps[:] = undone.steps
        else:
            self.steps.append(undone)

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
            log, kept = self._log, digest(self.steps, self.position, self.version)
            self.journal.append(self.id, self.start.GAME, start, self._saved, log, over, kept)
            self._saved, self.unsaved = len(self._log), None
        except JournalError as error:
            self.unsaved = msg("Not saved: export the game to keep it. {why}", why=error.message)
