"""A roll that waits for dice: which it needs, and which of those in a picture are new."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.faces import Face, values_on
from companion.core.messages import Message
from companion.free_roll.counting import count, wrong_dice
from companion.free_roll.rules import Call


class Pending(NamedTuple):
    """The roll that someone's next throw belongs to."""

    call: Call
    thrown: tuple[Face, ...] = ()  # so far
    at: int | None = None  # the step that holds those
    since: int = 0  # how many steps the game had when it began to wait
    picked_from: int | None = None  # the step in which a person chose the call's kept dice
    picked: frozenset[int] = frozenset()  # their places there
    rerolled: tuple[int, ...] = ()  # the sides of the dice that were not chosen

    @property
    def all_faces(self) -> tuple[Face, ...]:
        return (*self.call.kept, *self.thrown)

    @property
    def wanted(self) -> tuple[int, ...]:
        """Returns the sides of each die to throw, or none if any dice will do."""
        return self.wanted_after(())

    def wanted_after(self, faces: Sequence[Face]) -> tuple[int, ...]:
        if self.call.formula:
            return count(self.call.formula, (*self.all_faces, *faces)).missing
        return tuple((Counter(self.rerolled) - Counter(face.sides for face in faces)).elements())

    def why_not(self, faces: Sequence[Face]) -> Message | None:
        """Returns why these dice cannot be its next throw, or None if they can."""
        wrong = bool(count(self.call.formula, (*self.all_faces, *faces)).extra)
        if self.rerolled and not self.call.formula:
            wrong = sorted(self.rerolled) != sorted(face.sides for face in faces)
        return wrong_dice(faces, self.wanted) if wrong else None

    def _uncounted(self, faces: Sequence[Face]) -> list[int]:
        """If these dice include all that the roll has counted, returns the places of the rest."""
        counted, others = Counter(self.all_faces), []
        for place, face in enumerate(faces):
            counted[face] -= 1
            others += [place] if counted[face] < 0 else []
        return [] if +counted or not self.all_faces else others

    def new_among(self, faces: Sequence[Face]) -> Sequence[int]:
        """Returns the places of a photo's new dice. Given too many, it leaves out the counted ones."""
        too_many = len(faces) > len(self.wanted)
        return (self._uncounted(faces) if too_many else None) or range(len(faces))

    def may_repeat(self, faces: Sequence[Face]) -> bool:
        """Says whether it is unclear if a photo shows only new dice, or the counted ones as well."""
        unsure = bool(self.call.formula) and len(faces) <= len(self.wanted)
        return unsure and bool(self._uncounted(faces))

    def rolled(self, shapes: Sequence[int], rng: random.Random) -> list[Face]:
        """Returns a virtual throw of these dice, with all that their explosions call for."""
        faces: list[Face] = []
        while shapes:
            faces += [Face(sides, rng.choice(values_on(sides))) for sides in shapes]
            shapes = self.wanted_after(faces)
        return faces
