"""One game that is being played: its table, dice sources, roll entry, computers and advice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from companion.core import record
from companion.core.errors import Illegal, Outdated, require_range
from companion.core.game import Correction, Event, Position, Roll, Source
from companion.core.games import game_of
from companion.core.messages import Message, msg
from companion.following.choosing import follower_for
from companion.following.follower import of_wrong_kind
from companion.storage.table import Step, Table
from ui.commands import Stamp
from ui.commands.play import (
    ClearRoll,
    Correct,
    CorrectEvent,
    CorrectReading,
    EntryCommand,
    GameCommand,
    Play,
    PlayNumber,
    Redo,
    ResumeComputer,
    TakeTablesDice,
    ThrowDemoDice,
    Undo,
)
from ui.control.access.roles import NOT_ALLOWED, TABLE, Role
from ui.control.access.terms import Terms
from ui.control.cameras.camera import CameraController
from ui.control.cameras.demo import D10_OWNED, DemoCamera
from ui.control.cameras.dice_sources import DiceSources
from ui.control.cameras.observations import observation_of
from ui.control.play.advice import GameAdvice
from ui.control.play.announcer import Announcer
from ui.control.play.computer import ComputerSeats
from ui.control.play.roll_entry import NOT_WANTED, RollEntry
from ui.control.play.services import Services
from ui.control.scheduling.signal import Signal
from ui.view.camera.draft import Draft, wrong_kind
from ui.view.play import following
from ui.view.play.guide import Guide, Lesson, lesson_now
from ui.view.play.presenter import presenter_of
from ui.view.play.state import PlayState
from vision.reading import ANY, Reading
from vision.settled import SettledDice

MOVED_ON = msg("The game has moved on since that was chosen.")
MOST_EXPECTED = 2  # sizes of throw; more than this say nothing that helps the tracker


def _signed(position: Position, text: str, by: Role) -> Event:
    """Reads an event. A correction gets the name of the player who makes it."""
    event = record.read_event(position, text)
    return replace(event, by=by.signature(position)) if isinstance(event, Correction) else event


class OpenGame:
    """Every change to the game goes through one of its methods, and then `changed` is emitted."""

    def __init__(
        self,
        table: Table,
        services: Services,
        demo: DemoCamera | None = None,
        guide: Guide[Any] | None = None,
    ) -> None:
        self.guide = guide
        self.lesson: Lesson | None = None  # what the guide has to say now
        self.table, self.demo, self._services = table, demo, services
        self.game, self.presenter = game_of(table.start), presenter_of(table.start)
        self.kind = f"d{table.start.sides}" if table.start.sides else ANY
        self.changed: Signal[[]] = Signal()
        self.closed = False
        self.trial: list[Event] | None = None  # if a position is tried out, what led to it
        self.terms: Terms | None = None  # set while it is handed out to a Hacker's phone
        self.undo_note: Message | None = None  # who undid what, until the game changes again
        self.follower = follower_for(table, self.counts)
        table.explain = self.follower.explained_again
        self.wrong_kind: frozenset[int] = frozenset()  # the ids of thrown dice that do not count
        self.wrong_kind_note: Message | None = None
        self.sources = DiceSources(self._observed, self.refresh, services.clock)
        self.entry = RollEntry(table, self.counts, services.rng, self.learn)
        self.advice = GameAdvice(table, services.advice_worker, self.changed.emit)
        self.announcer = Announcer(table.steps)
        self.computers = ComputerSeats(
            table,
            services.clock,
            services.rng,
            lambda: services.settings.now.computers_roll,
            lambda: services.attempt(lambda: self.apply(ResumeComputer())),
        )
        self._followed: object = None  # the situation that the follower last saw
        self._shown = -1  # the version that the roll entry and the advice are for
        self._offered: object = ()
        self._catch_up()
        if services.table_state:
            unfinished = services.table_state.unfinished(table)
            self.entry.take_up(unfinished.dice, unfinished.source)
        self.refresh()

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.table.id, self.table.version, self.entry.checksum)

    @property
    def owned(self) -> int:
        if self.terms:
            return self.terms.owned
        owned = D10_OWNED if self.demo else self._services.settings.now.d10_owned
        return owned or (self.guide.dice_owned if self.guide else 0)

    @property
    def held(self) -> bool:
        """Says whether the next roll must wait for the GM's next combat turn."""
        return self.terms is not None and self.terms.holds(self.table)

    @property
    def is_gms(self) -> bool:
        """Says whether it is a saved game with a GM, which can be handed to a phone or a tablet."""
        return self.game.has_gm and self.table.journal.lasting

    @property
    def private(self) -> bool:
        """Says whether it is one device's own, and is not saved: a guided game, a demo or a trial."""
        return bool(self.guide or self.demo) or self.trial is not None

    @property
    def state(self) -> PlayState[Any]:
        """Returns the part of a presenter's state that is the same on every device."""
        followed = self.sources.active is not None and self.follower.moves
        expected, table = self.entry.expected, self.table
        return PlayState(table.position, table.steps, expected, self.owned, followed=followed)

    @property
    def expected_counts(self) -> tuple[int, ...]:
        """Returns the sizes of throw that a tracker should look out for."""
        counts = self.follower.expected
        return tuple(counts) if len(counts) <= MOST_EXPECTED else ()

    @property
    def _situation(self) -> object:
        return self.table.version, self.owned, self.held, self.follower.moves

    def counts(self) -> Sequence[int]:
        """Returns the sizes that the next throw may have, the expected one first."""
        return () if self.held else self.game.throw_counts(self.table.position, self.owned)

    def set_terms(self, terms: Terms | None) -> None:
        if terms != self.terms:
            self.terms = terms
            self.refresh()

    def check(self, stamp: Stamp, draft: bool = False) -> None:
        """Raises Outdated unless the game, and with `draft` the roll entry, is as it was shown."""
        if self.closed:
            raise Outdated(msg("This game is no longer open."))
        if (stamp if draft else replace(stamp, draft=self.entry.checksum)) != self.stamp:
            raise Outdated(MOVED_ON)

    def apply(self, command: GameCommand, by: Role = TABLE) -> None:
        """Carries out a command that the role `by` has been allowed to send. Raises GameError."""
        self.check(self.stamp)  # that the game is still open
        personal = Play | PlayNumber | EntryCommand
        if self.computers.acting and isinstance(command, personal):
            raise Illegal(msg("It is the computer's turn."))
        with self.changing():
            match command:
                case Play(move):
                    self._play(move, by)
                case PlayNumber(verb, value):
                    self._play(f"{verb} {value}", by)
                case Correct(move, name):
                    self._correct(f"{move} {name}", by)
                case Undo(steps):
                    self._undo(steps, by.label)
                case Redo():
                    self.table.redo()
                case CorrectEvent(at, move):
                    self.table.correct(at, self.correction(at, move, by))
                case CorrectReading(at, value):
                    self.entry.correct_reading(at, value)
                case TakeTablesDice():
                    self.follower.repair()
                    self._followed = self._situation
                case ResumeComputer():
                    self.computers.play()
                case ThrowDemoDice():
                    self._throw_demo_dice()
                case _:
                    self.entry.apply(command)
                    if isinstance(command, ClearRoll):
                        self.follower.dismiss()

    def step(self, at: int) -> Step:
        require_range(msg("An event's number"), at + 1, 1, len(self.table.steps))
        return self.table.steps[at]

    def correction(self, at: int, move: str, by: Role = TABLE) -> Event | None:
        """Returns the event that this text means in place of an earlier step, or None to remove it."""
        if not move and isinstance(self.step(at).event, Correction):
            return None
        event = _signed(self.step(at).before, move, by)
        return replace(event, source=Source.CORRECTED) if isinstance(event, Roll) else event

    def try_again(self) -> None:
        """Goes back to the position that is being tried out."""
        assert self.trial is not None
        with self.changing():
            self.table.revise(0, self.trial)

    def observe(
        self, settled: SettledDice, card: bool = False, source: Source = Source.CAMERA
    ) -> None:
        """Follows a camera's report of the dice at rest."""
        seen = observation_of(settled, source, card)
        with self.changing():
            self.wrong_kind = of_wrong_kind(seen, self.wrong_kind)
            others = [one.die for one in settled.dice if one.id in self.wrong_kind]
            self.wrong_kind_note = wrong_kind(others, self.table.start.sides)
            try:
                self.follower.observe(seen)
            finally:
                self._followed = self._situation
            last = self.table.steps[-1].event if self.table.steps else None
            if self._shown != self.table.version and isinstance(last, Roll):
                pool = self.follower.state.pool
                rolled = tuple(one.die for one in settled.dice if one.id in pool)
                self.entry.remember(Draft.of(Reading(rolled), settled.frame, source))

    def finish(self) -> None:
        """Settles what can be settled once a video has ended."""
        with self.changing():
            self.follower.finish()
            self._followed = self._situation

    def require_roll(self, stamp: Stamp) -> None:
        """Raises GameError unless a person may enter a roll in the state that was shown."""
        self.check(stamp)
        if not self.counts() or self.computers.acting:
            raise Illegal(NOT_WANTED)

    def read_photo(self, draft: Draft, stamp: Stamp) -> None:
        self.require_roll(stamp)
        with self.changing():
            self.entry.read_photo(draft)

    def close(self) -> None:
        self.closed = True
        self.sources.close()
        self.computers.stop()
        self.advice.forget()

    def refresh(self) -> None:
        """Brings everything up to date with the table and the settings, and tells the viewers."""
        if not self.closed:
            self._catch_up()
            self._keep_typed_dice()
            self.computers.schedule(handling=self.follower.state.inferred > 0)
            for camera in self.sources.cameras:
                camera.expected = self.expected_counts
            self.announcer.update(self.state, self._asking(), self.undo_note)
            self._services.share(self.table, self.entry.latest_reading)
            self.changed.emit()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Brings everything up to date after what is done inside, even if that is refused."""
        try:
            yield
        finally:
            self.refresh()

    def _catch_up(self) -> None:
        self.follower.moves = bool(self.demo) or self._services.settings.now.follow_moves
        if self._followed != self._situation:
            self.follower.game_changed()
            self._followed = self._situation
        if self._shown != self.table.version:
            self._shown, self._offered = self.table.version, ()
            self.entry.show(None)
            self.undo_note = None
            self.advice.forget()
            self._choose_lesson()
            if not self.table.undone and not self.presenter.warning(self.table.position):
                self._throw_demo_dice()
        dice = self.follower.state.to_check
        offered = tuple((die.id, die.value, die.sure) for die in dice)
        if offered != self._offered:
            self._offered = offered
            self.entry.offer(
                self.sources.draft_of(dice, self.follower.state.note) if dice else None
            )

    def _keep_typed_dice(self) -> None:
        if state := self._services.table_state:
            dice = [slot.value for slot in self.entry.typed.slots if slot.value]
            source = str(self.entry.typed.source) if dice else ""
            state.keep_unfinished(self.table, dice=dice, source=source)

    def _choose_lesson(self) -> None:
        """Finds a guided game's lesson. The computer waits while a new one is read."""
        if self.guide:
            self.lesson, new = lesson_now(self.guide, self.table.start, self.table.steps)
            if new:
                self.computers.hold()

    def _asking(self) -> tuple[Message, ...]:
        """Returns the questions and warnings that people should be told of aloud."""
        draft, state = self.entry.draft, self.follower.state
        read = draft and not draft.by_hand and not self.table.undone
        problem = draft.problem(self.entry.expected) if draft and read else state.note
        question = following.WHICH if state.choices and not state.note else None
        gone_on = following.GONE_ON if state.blocked and state.waiting > 1 else None
        warning = self.presenter.warning(self.table.position)
        lines = (self.wrong_kind_note, problem, question, gone_on, warning)
        return tuple(line for line in lines if line)

    def _play(self, move: str, by: Role) -> None:
        event = _signed(self.table.position, move, by)
        if self.held and isinstance(event, Roll):
            raise Illegal(NOT_ALLOWED)
        self.table.play(event)

    def _correct(self, text: str, by: Role) -> None:
        """Plays a correction. One that changes nothing is not logged."""
        position = self.table.position
        event = _signed(position, text, by)
        if not isinstance(event, Correction):
            raise Illegal(msg("That is a move, and not a correction."))
        if position.apply(event) != position:
            self.table.play(event)

    def _undo(self, steps: int, by: Message) -> None:
        """Undoes steps. A roll that is due, and is undone alone, opens for correction."""
        require_range(msg("The number of events"), steps, 1, max(1, len(self.table.steps)))
        lines: list[Message] = []
        turnless = self.game.turnless  # there, a roll that goes on is rewritten too
        rewrite = msg("the last change to a roll") if turnless else msg("the correction in the Log")
        for _ in range(steps):
            last = self.table.steps[-1:]
            undone = self.table.undo()
            line = self.presenter.log_line(last[0]) if undone else rewrite
            lines.insert(0, line)
        self._catch_up()
        self.undo_note = msg("{who} undid: {events}", who=by, events=tuple(lines))
        if isinstance(undone, Roll) and self.entry.expected:
            self.entry.reopen(undone)

    def _observed(self, settled: SettledDice, camera: CameraController) -> None:
        self._services.attempt(lambda: self.observe(settled, bool(camera.card), camera.origin))

    def learn(self, draft: Draft) -> None:
        """Teaches the reader the dice of a picture that a person has checked."""
        if not self.demo:
            self._services.learn(draft, self.kind)

    def _throw_demo_dice(self) -> None:
        if self.demo and self.demo.throws_on_request and self.entry.expected:
            self.demo.throw(self.kind, self.entry.expected)
