"""The moves of In Security. Each prints as its line in a record."""

from dataclasses import dataclass
from typing import ClassVar

from companion.core.game import Correction
from companion.core.messages import spaced


@dataclass(frozen=True)
class Hack:
    def __str__(self) -> str:
        return "hack"


@dataclass(frozen=True)
class Lucky:
    def __str__(self) -> str:
        return "lucky"


@dataclass(frozen=True)
class Stash:
    face: ClassVar[int] = 1
    identical: bool

    def __str__(self) -> str:
        return "stash identical" if self.identical else "stash different"


@dataclass(frozen=True)
class Job:
    face: ClassVar[int] = 2
    removed: int | None = None

    def __str__(self) -> str:
        return "job" if self.removed is None else f"job {self.removed}"


@dataclass(frozen=True)
class Documents:
    face: int

    def __str__(self) -> str:
        return f"documents {self.face}"


@dataclass(frozen=True)
class Password:
    face: int

    def __str__(self) -> str:
        return f"password {self.face}"


@dataclass(frozen=True)
class Deal:
    face: ClassVar[int] = 5
    trade: bool = True

    def __str__(self) -> str:
        return "deal" if self.trade else "deal none"


@dataclass(frozen=True)
class Encrypt:
    face: ClassVar[int] = 5
    turned: tuple[int, int] | None = None

    def __str__(self) -> str:
        return f"encrypt {self.turned[0]}>{self.turned[1]}" if self.turned else "encrypt"


@dataclass(frozen=True)
class Party:
    face: ClassVar[int] = 6
    target: str

    def __str__(self) -> str:
        return f"party {self.target}"


@dataclass(frozen=True)
class Repair(Correction):
    """Sets the pool to the dice that lie on the table. It is nobody's move, and ends no turn."""

    pool: tuple[int, ...]

    def __str__(self) -> str:
        return f"repair {spaced(self.pool) or 'none'}"


Action = Stash | Job | Documents | Password | Deal | Encrypt | Party
Move = Hack | Lucky | Action
