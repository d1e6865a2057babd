"""Where dice come in: decides what the camera's readings, photos and taps mean for the game."""

import random
from collections.abc import Callable
from dataclasses import replace

from companion.game import Roll, Source
from companion.intrusion.rules import Throw
from companion.messages import msg
from companion.table import Table
from ui.view.draft import Draft, Slot
from vision.crops import Pixels
from vision.reading import Reading
from vision.settle import Rest


class Desk:
    """`owned` is how many dice can be thrown at once, when the pool is larger."""

    def __init__(self, table: Table, owned: int = 0, rng: random.Random | None = None) -> None:
        self.table, self.owned = table, owned
        self.draft: Draft | None = None
        self.listeners: list[Callable[[], None]] = []
        self.corrected: list[Callable[[Draft], None]] = []
        """Told of each reading that a person has checked, once it is entered."""
        self._rng = rng or random.SystemRandom()
        self._lying: tuple[Rest, Source] | None = None  # at rest, and not entered
        self._count = 0  # of the dice at the last Rest
        self._entered: dict[int, Draft] = {}  # the latest roll, by its place among the steps
        table.listeners.append(self._game_changed)

    @property
    def kind(self) -> str:
        return f"d{self.table.position.sides}"

    @property
    def wanted(self) -> int:
        """How many dice the next throw must have."""
        left = self.table.position.dice_wanted
        return min(left, self.owned) if self.owned and self.kind == "d10" else left

    @property
    def pictured(self) -> Draft | None:
        """The reading to show: the one being checked, or else that of the latest event."""
        draft = self.draft or self._entered.get(len(self.table.steps) - 1)
        return draft if draft and draft.picture is not None else None

    def _fresh(self, rest: Rest) -> Reading:
        """In Security rolls its whole pool. In Intrusion the last throw may still be lying there."""
        return rest.thrown if self.kind == "d10" else rest.reading

    def see(self, rest: Rest, source: Source = Source.CAMERA) -> None:
        """The camera's dice have come to rest."""
        fresh, before = self._fresh(rest), self._count
        self._count = len(rest.moved)
        if not any(rest.moved) and self._count == before:
            return
        self._lying = rest, source
        rolled = rest.is_roll if self.kind == "d6" else bool(fresh.values)
        whole = len(fresh.values) == self.wanted
        if not self.wanted or (self.draft and self.draft.by_hand and not (rolled and whole)):
            return
        if rolled:
            self.read(fresh, rest.frame, source)
        elif (offer := self._offer()) or (self.draft and self.draft.note):
            self._show(offer)

    def read(self, reading: Reading, picture: Pixels, source: Source) -> None:
        """Enters a sure reading of the right number of dice, and opens any other for checking."""
        if not self.wanted:
            return
        self.draft = Draft.of(reading, picture, source)
        if reading.sure and len(reading.values) == self.wanted:
            self.enter()
        else:
            self._show(self.draft)

    def _offer(self) -> Draft | None:
        """Dice that came to rest before they were asked for. They always need a tap."""
        if not self._lying or not self.wanted:
            return None
        rest, source = self._lying
        reading = self._fresh(rest)
        if self.kind == "d10" and len(rest.reading.values) == self.wanted and not self.table.steps:
            reading = rest.reading
        if not reading.values or abs(len(reading.values) - self.wanted) > rest.is_roll:
            return None
        note = msg("These dice are lying on the table.")
        if self.kind == "d6" and any(rest.moved) and not rest.is_roll:
            note = msg("Not every die has moved. Roll them all, or use them as they lie.")
        return replace(Draft.of(reading, rest.frame, source), note=note)

    def add(self, value: int) -> None:
        """A tapped or typed die. The last one of a roll that is wholly typed enters it."""
        draft = self.draft or Draft()
        if draft.note and draft.picture is not None:  # typing turns down what was on offer
            draft = Draft()
        if self.wanted and len(draft.values) < self.table.position.dice_wanted:
            self.draft = draft.setting(len(draft.slots), value)
            if self.draft.source is Source.TYPED and len(self.draft.values) == self.wanted:
                self.enter()
            else:
                self._show(self.draft)

    def correct(self, at: int, value: int | None) -> None:
        """Sets, adds or removes a die. Settling the last doubt enters a roll of the right count."""
        if self.draft is None:
            return
        asked = at in self.draft.doubtful
        self.draft = self.draft.setting(at, value)
        if asked and not self.draft.doubtful and len(self.draft.values) == self.wanted:
            self.enter()
        else:
            self._show(self.draft if self.draft.slots else None)

    @property
    def ready(self) -> bool:
        count = len(self.draft.values) if self.draft else 0
        return count > 0 and count in (self.wanted, self.table.position.dice_wanted)

    def enter(self) -> None:
        if self.draft and self.ready:
            self._play(self.draft)

    def roll_virtually(self) -> None:
        position = self.table.position
        dice = [self._rng.randint(1, position.sides) for _ in range(position.dice_wanted)]
        self._play(Draft(tuple(map(Slot, dice)), Source.VIRTUAL))

    def set_owned(self, owned: int) -> None:
        self.owned = owned
        self._show(self.draft)

    def clear(self) -> None:
        self._lying = None
        self._show(None)

    def undo(self) -> None:
        """Undoing a roll opens it for correction."""
        event = self.table.undo()
        if isinstance(event, Roll):
            plain = Draft(tuple(map(Slot, event.dice)), event.source)
            draft = self._entered.get(len(self.table.steps), plain)
            draft = draft if draft.values == tuple(sorted(event.dice)) else plain
            self._show(replace(draft, note=msg("Tap a die to correct it.")))

    def _play(self, draft: Draft) -> None:
        whole = len(draft.values) == self.table.position.dice_wanted
        self._lying, self._entered = None, {len(self.table.steps): draft}
        self.table.play((Roll if whole else Throw)(draft.values, draft.source))
        if draft.checked and draft.picture is not None:
            for listener in self.corrected:
                listener(draft)

    def _game_changed(self) -> None:
        self._show(self._offer())

    def _show(self, draft: Draft | None) -> None:
        self.draft = draft
        for listener in list(self.listeners):
            listener()
