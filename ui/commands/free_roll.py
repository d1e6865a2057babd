"""What a person can ask of Free roll. `at` is the number of a roll, and `place` of one of its dice."""

from typing import ClassVar

from ui.commands import Command, Rank

UNCHECKED = -1  # in place of a roll's number, the dice that have been read and wait for a check


class Rolling(Command):
    """A command of Free roll. A player's phone sends it for its own rolls, and the table for anyone's."""

    rank: ClassVar[Rank] = "guest"


class CallRoll(Rolling):
    """Says what the next throw is for. The table may say so for another person, `by`."""

    formula: str
    name: str = ""
    by: str | None = None


class CancelRoll(Rolling):
    pass


class RollForMe(Rolling):
    """Rolls virtually the dice that are wanted, or else asks which."""


class KeepDice(Rolling):
    """Says whether dice that are kept from the last roll count with the next throw."""

    on: bool


class ShowRollers(Rolling):
    """Asks who rolls at the table or, with `at`, whose that roll was."""

    at: int | None = None
    rank = "table"


class RollAs(Rolling):
    name: str = ""
    at: int | None = None
    rank = "table"


class ShowOdds(Rolling):
    formula: str


class ShowRoll(Rolling):
    at: int


class KeepDie(Rolling):
    """Keeps a die for the next throw, or lets go of one that is kept."""

    at: int
    place: int


class ShowDie(Rolling):
    """Asks what a die should be. Past the last one, it asks for a die to add."""

    at: int
    place: int


class FixDie(Rolling):
    """Gives a die its kind and value, or with None removes it."""

    at: int
    place: int
    sides: int
    value: int | None


class RemoveRoll(Rolling):
    at: int


class UseDice(Rolling):
    """Enters the dice that wait for a check."""


class DiscardDice(Rolling):
    pass


class ShowKeypad(Rolling):
    pass


class ChooseKind(Rolling):
    sides: int


class KeyInDie(Rolling):
    sides: int
    value: int


class EraseDie(Rolling):
    pass


class FinishKeying(Rolling):
    pass


class ShowNamedRolls(Rolling):
    pass


class EditNamedRoll(Rolling):
    key: str


class UseTypedRoll(Rolling):
    """Calls the roll that has been typed in, or saves it."""

    save: bool = False
    name: str = ""  # filled in by a field's Enter key; the screen's answers are what counts


class DeleteNamedRoll(Rolling):
    key: str


AboutRoll = KeepDie | ShowDie | FixDie | RemoveRoll
"""These are for whoever made the roll, and for the table."""
