"""A roll that is being checked or typed, before it is entered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.core.faces import Face, sides_of
from companion.core.game import Source
from companion.core.messages import Message, dice_count, msg, plural
from vision.crops import Pixels, cut
from vision.detect import Box, overlap
from vision.reading import Die, Doubt, Reading


def wrong_kind(dice: Sequence[Die], sides: int) -> Message | None:
    """Returns what to say of dice that are not of the game's kind, whose dice have these `sides`."""
    if not dice:
        return None
    if all(die.shape for die in dice):
        seen = tuple(f"{n} {shape}" for shape, n in Counter(d.shape for d in dice).most_common())
        return msg("I see {dice}, but this game is played with d{sides}.", dice=seen, sides=sides)
    return plural(
        "I see {n} die that is not a d{sides}. Only d{sides} count in this game.",
        "I see {n} dice that are not d{sides}. Only d{sides} count in this game.",
        len(dice),
        sides=sides,
    )


@dataclass(frozen=True)
class Slot:
    """One die of a draft. With no value, it is something that a person must name or dismiss."""

    value: int | None
    doubt: Doubt | None = None
    likeliest: tuple[int, ...] = ()
    box: Box | None = None
    checked: bool = False  # whether a person gave its value
    sides: int = 0  # of the die, or 0 for the game's own kind

    def is_same_die(self, other: "Slot") -> bool:
        """Says whether two pictures show a die of this value in the same place."""
        near = self.box and other.box and overlap(self.box, other.box) > 0.7
        return bool(near) and self.value == other.value


@dataclass(frozen=True)
class Draft:
    slots: tuple[Slot, ...] = ()
    source: Source = Source.TYPED
    picture: Pixels | None = field(default=None, compare=False)
    note: Message | None = None
    left_out: Message | None = None  # names the picture's dice that are of the wrong kind

    @classmethod
    def of(cls, reading: Reading, picture: Pixels, source: Source, sides: int = 0) -> "Draft":
        """Returns a reading as a draft, without the dice that are clearly of another kind.

        Given the `sides` of the game's dice, it names those others in `left_out`.
        """
        dice = [die for die in reading.dice if die.value is not None or die.doubt]
        left_out = wrong_kind([die for die in reading.dice if sides and die not in dice], sides)
        slots = [
            Slot(die.value, die.doubt, die.likeliest, die.box, sides=sides_of(die.kind))
            for die in dice
        ]
        slots += [Slot(None, Doubt.PRESENCE, (), box) for box in reading.maybe]
        return cls(tuple(slots), source, picture, left_out=left_out)

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(slot.value for slot in self.slots if slot.value is not None))

    def faces(self, sides: int) -> tuple[Face, ...]:
        """Returns the dice that have a value, in their order. `sides` are those of the game's dice."""
        return tuple(Face(s.sides or sides, s.value) for s in self.slots if s.value is not None)

    @property
    def doubtful(self) -> list[int]:
        return [at for at, slot in enumerate(self.slots) if slot.doubt]

    @property
    def by_hand(self) -> bool:
        return self.source in (Source.TYPED, Source.CORRECTED)

    @property
    def checked(self) -> bool:
        return self.source is Source.CORRECTED or any(slot.checked for slot in self.slots)

    def close_up(self, at: int, side: int = 160) -> Pixels | None:
        box = self.slots[at].box
        return None if box is None or self.picture is None else cut(self.picture, box, side, 1.5)

    def problem(self, expected: int) -> Message | None:
        """Returns why the roll has not been entered. With `expected` 0, any number will do."""
        seen = len(self.values)
        wanted = expected or seen
        if seen != wanted and self.by_hand:
            return msg("{seen} of {wanted} so far.", seen=seen, wanted=dice_count(wanted))
        if seen < wanted and self.left_out:
            return self.left_out
        if seen != wanted:
            return msg("I see {seen}, expected {wanted}.", seen=dice_count(seen), wanted=wanted)
        if self.doubtful:
            return msg("Please check {dice}.", dice=dice_count(len(self.doubtful)))
        return self.note

    def setting(self, at: int, value: int | None, sides: int = 0) -> "Draft":
        """Returns the draft with a slot's value set, or with None removed. Past the end adds one.

        With `sides`, the die's kind is set too.
        """
        old = self.slots[at] if at < len(self.slots) else Slot(None)
        new = replace(old, value=value, doubt=None, checked=True, sides=sides or old.sides)
        settled = () if value is None else (new,)
        changed = (value, new.sides) != (old.value, old.sides) and self.source is not Source.TYPED
        slots = (*self.slots[:at], *settled, *self.slots[at + 1 :])
        return Draft(slots, Source.CORRECTED if changed else self.source, self.picture)
