"""The roll that is being typed or checked, until it is entered."""

import random
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.errors import Illegal, Malformed, require_range
from companion.core.game import Roll, Source
from companion.core.games import game_of
from companion.core.messages import msg
from companion.storage.table import Table
from ui.commands.play import AddDie, ClearRoll, EnterRoll, EntryCommand, RollVirtually, SetDie
from ui.view.camera.draft import Draft, Slot
from ui.view.play.entry import TAP_TO_CORRECT

NOT_WANTED = msg("No roll is wanted just now.")
REPEATED = msg("This throw has been entered already.")


def same_throw(a: Sequence[Slot], b: Sequence[Slot]) -> bool:
    """Says whether two readings have their dice in the same places, with the same values."""
    return len(a) == len(b) and all(map(Slot.is_same_die, a, b))


class RollEntry:
    """Holds the roll until it is entered.

    `counts` returns the sizes that the next throw may have. `learn` gets each checked reading.
    """

    def __init__(
        self,
        table: Table,
        counts: Callable[[], Sequence[int]],
        rng: random.Random,
        learn: Callable[[Draft], object],
    ) -> None:
        self._table, self._counts, self._rng, self._learn = table, counts, rng, learn
        self.draft: Draft | None = None
        self._entered: tuple[int, Draft] | None = None  # the latest roll, and its step
        self._entered_version = -1  # of the game, just after that roll
        self._photos: dict[int, tuple[Slot, ...]] = {}  # each photo as it was read, by its step
        self._as_read: tuple[Slot, ...] = ()

    @property
    def checksum(self) -> int:
        """Returns a number that stands for the draft, and is the same after a restart."""
        dice = [(slot.value, slot.doubt, slot.box) for slot in (self.draft or Draft()).slots]
        return zlib.crc32(repr(dice).encode()) if self.draft else 0

    @property
    def typed(self) -> Draft:
        """Returns the draft to keep across a restart. It is empty if the draft needs its picture."""
        draft = self.draft or Draft()
        return draft if draft.picture is None or (draft.by_hand and not draft.doubtful) else Draft()

    @property
    def expected(self) -> int:
        """Returns how many dice the next throw should have, or 0 if none or any number."""
        return next(iter(self._counts()), 0) if self._table.position.dice_wanted else 0

    @property
    def just_read(self) -> Draft | None:
        """Returns the game's last event with its picture, if that is a roll that was read from one."""
        at, draft = self._entered or (-1, Draft())
        steps = self._table.steps
        roll = steps[at].event if steps and at == len(steps) - 1 else None
        read = isinstance(roll, Roll) and draft.values == tuple(sorted(roll.dice))
        return draft if read and draft.picture is not None else None

    @property
    def latest_reading(self) -> Draft | None:
        """Returns the dice that were entered last, unless the game has changed in any way since."""
        fresh = self._entered_version == self._table.version
        return self._entered[1] if self._entered and fresh else None

    def apply(self, command: EntryCommand) -> None:
        if not self._counts():
            raise Illegal(NOT_WANTED)
        match command:
            case AddDie(value):
                self._add(value)
            case SetDie(at, value):
                self._set(at, value)
            case EnterRoll():
                self._enter()
            case ClearRoll():
                self.show(None)
            case RollVirtually():
                self._roll_virtually()

    def show(self, draft: Draft | None) -> None:
        self.draft = draft

    def take_up(self, dice: Sequence[int], source: str) -> None:
        """Shows the dice that had been typed before a restart, if they still make sense."""
        faces = range(1, self._table.position.sides + 1)
        if dice and self._counts() and source in tuple(Source) and set(dice) <= set(faces):
            self.show(Draft(tuple(map(Slot, dice)), Source(source)))

    def offer(self, draft: Draft | None) -> None:
        """Shows what the camera wants checked, unless a person is in the middle of a roll."""
        if not (self.draft and (self.draft.by_hand or self.draft.source is Source.PHOTO)):
            self.show(draft)

    def read_photo(self, draft: Draft) -> None:
        """Enters a sure photo of the right number of dice, and opens any other for checking."""
        self._as_read = draft.slots
        repeated = self._is_repeat(draft)
        self.show(replace(draft, note=REPEATED if repeated else None))
        if not draft.doubtful and not repeated and len(draft.values) in self._counts():
            self._enter()

    def reopen(self, roll: Roll) -> None:
        """Opens a roll that has just been undone, for correction."""
        at, draft = self._entered or (-1, Draft())
        if at != len(self._table.steps) or draft.values != tuple(sorted(roll.dice)):
            draft = Draft(tuple(map(Slot, roll.dice)), roll.source)
        self.show(replace(draft, note=TAP_TO_CORRECT))

    def correct_reading(self, at: int, value: int) -> None:
        """Changes one die of the roll that has just been read and entered."""
        read, step = self.just_read, len(self._table.steps) - 1
        if read is None or not 0 <= at < len(read.slots):
            raise Malformed(msg("There is no such die."))
        draft, before = read.setting(at, value), self._table.steps[step].before
        self._table.revise(step, [game_of(before).roll(before, draft.values, draft.source)])
        self.remember(draft)
        self._learn(draft)

    def remember(self, draft: Draft) -> None:
        """Keeps the picture of the latest roll, so that undoing it can show the dice."""
        self._entered = len(self._table.steps) - 1, draft
        self._entered_version = self._table.version

    def _is_repeat(self, draft: Draft) -> bool:
        """Says whether a photo was sent before, or shows the throw that a camera has just entered."""
        steps = self._table.steps
        last = steps[-1].event if steps else None
        if isinstance(last, Roll) and last.source is Source.CAMERA:
            return tuple(sorted(last.dice)) == draft.values
        return any(at < len(steps) and same_throw(s, draft.slots) for at, s in self._photos.items())

    def _add(self, value: int) -> None:
        """Adds a tapped or typed die. The last one of a roll that is wholly typed enters it."""
        require_range(msg("A die"), value, 1, self._table.position.sides)
        draft, most = self.draft or Draft(), max(self._counts())
        offered = draft.note and draft.picture is not None and len(draft.values) in self._counts()
        if offered or len(draft.values) >= most:
            draft = Draft()  # typing turns down what was on offer
        self.show(draft := draft.setting(len(draft.slots), value))
        if draft.source is Source.TYPED and len(draft.values) == self.expected:
            self._enter()

    def _set(self, at: int, value: int | None) -> None:
        """Sets, adds or removes a die. Settling the last doubt enters a roll of the right count."""
        if self.draft is None or not 0 <= at <= len(self.draft.slots):
            raise Malformed(msg("There is no such die."))
        if value is not None:
            require_range(msg("A die"), value, 1, self._table.position.sides)
        asked, draft = at in self.draft.doubtful, self.draft.setting(at, value)
        self.show(draft if draft.slots else None)
        if asked and not draft.doubtful and len(draft.values) in self._counts():
            self._enter()

    def _roll_virtually(self) -> None:
        position = self._table.position
        dice = (self._rng.randint(1, position.sides) for _ in range(position.dice_wanted))
        self._play(Draft(tuple(map(Slot, dice)), Source.VIRTUAL))

    def _enter(self) -> None:
        if self.draft and len(self.draft.values) in self._counts():
            self._play(self.draft)

    def _play(self, draft: Draft) -> None:
        position, at = self._table.position, len(self._table.steps)
        self._table.play(game_of(position).roll(position, draft.values, draft.source))
        self.remember(draft)
        self._photos = {step: slots for step, slots in self._photos.items() if step < at}
        if draft.picture is not None and self._as_read:
            self._photos[at], self._as_read = self._as_read, ()
        if draft.checked and draft.picture is not None:
            self._learn(draft)
