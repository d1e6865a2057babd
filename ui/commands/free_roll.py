"""What a person can ask of Free roll. `at` is the number of a roll, and `place` of one of its dice."""

from dataclasses import dataclass
from typing import ClassVar

from ui.commands import Command, Rank

UNCHECKED = -1  # in place of a roll's number, the dice that have been read and wait for a check


class Rolling(Command):
    """A command of Free roll. A player's phone sends it for its own rolls, and the table for anyone's."""

    rank: ClassVar[Rank] = "guest"


@dataclass(frozen=True)
class CallRoll(Rolling):
    """Says what the next throw is for. The table may say so for another person, `by`."""

    formula: str
    name: str = ""
    by: str | None = None


@dataclass(frozen=True)
class CancelRoll(Rolling):
    pass


@dataclass(frozen=True)
class RollForMe(Rolling):
    """Rolls virtually the dice that are wanted, or else asks which."""


@dataclass(frozen=True)
class KeepDice(Rolling):
    """Says whether dice that are kept from the last roll count with the next throw."""

    on: bool


@dataclass(frozen=True)
class ShowRollers(Rolling):
    """Asks who rolls at the table or, with `at`, whose that roll was."""

    at: int | None = None
    rank = "table"


@dataclass(frozen=True)
class RollAs(Rolling):
    name: str = ""
    at: int | None = None
    rank = "table"


@dataclass(frozen=True)
class ShowOdds(Rolling):
    formula: str


@dataclass(frozen=True)
class ShowRoll(Rolling):
    at: int


@dataclass(frozen=True)
class KeepDie(Rolling):
    """Keeps a die for the next throw, or lets go of one that is kept."""

    at: int
    place: int


@dataclass(frozen=True)
class ShowDie(Rolling):
    """Asks what a die should be. Past the last one, it asks for a die to add."""

    at: int
    place: int


@dataclass(frozen=True)
class FixDie(Rolling):
    """Gives a die its kind and value, or with None removes it."""

    at: int
    place: int
    sides: int
    value: int | None


@dataclass(frozen=True)
class RemoveRoll(Rolling):
    at: int


@dataclass(frozen=True)
class UseDice(Rolling):
    """Enters the dice that wait for a check."""


@dataclass(frozen=True)
class DiscardDice(Rolling):
    pass


@dataclass(frozen=True)
class ShowKeypad(Rolling):
    pass


@dataclass(frozen=True)
class ChooseKind(Rolling):
    sides: int


@dataclass(frozen=True)
class KeyInDie(Rolling):
    sides: int
    value: int


@dataclass(frozen=True)
class EraseDie(Rolling):
    pass


@dataclass(frozen=True)
class FinishKeying(Rolling):
    pass


@dataclass(frozen=True)
class ShowNamedRolls(Rolling):
    pass


@dataclass(frozen=True)
class EditNamedRoll(Rolling):
    key: str


@dataclass(frozen=True)
class UseTypedRoll(Rolling):
    """Calls the roll that has been typed in, or saves it."""

    save: bool = False
    name: str = ""  # filled in by a field's Enter key; the screen's answers are what counts


@dataclass(frozen=True)
class DeleteNamedRoll(Rolling):
    key: str


AboutRoll = KeepDie | ShowDie | FixDie | RemoveRoll
"""These are for whoever made the roll, and for the table."""
