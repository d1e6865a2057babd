"""How far teaching has got with one kind of die, for the Teach screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calibration.profiles import Example
from vision.reading import FACES

WANTED = 3  # examples of each face


class Trouble(NamedTuple):
    """Counts of taught dice."""

    wrong: int
    asked: int  # whose value is in doubt, whether right or wrong


@dataclass(frozen=True)
class Progress:
    """How teaching has gone.

    `before` is without the profile. `after` reads each throw with what the others taught.
    """

    dice: int
    lacking: tuple[int, ...]  # the faces with too few examples
    before: Trouble
    after: Trouble

    @property
    def needed(self) -> bool:
        """Returns whether the reader has any trouble with these dice when it is not taught."""
        return sum(self.before) > 0

    @property
    def helped(self) -> bool:
        """Returns whether fewer dice are wrong, or as many are wrong and fewer asked about."""
        return self.after < self.before


def lacking_faces(examples: Sequence[Example], kind: str) -> tuple[int, ...]:
    """Returns the faces of which a profile has too few examples."""
    values = [example.value for example in examples if example.kind == kind]
    return tuple(value for value in FACES[kind] if values.count(value) < WANTED)
