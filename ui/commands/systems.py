"""Preparing a run: the library of Systems, its editor, and the Hackers.

A System is named with `saved`, which says whether it is the GM's own and not a ready-made one.
"""

from dataclasses import dataclass
from typing import ClassVar

from ui.commands import Command, Rank, WithFile


class Preparing(Command):
    """A command that the table may send too. It never reaches the GM's library from there."""

    rank: ClassVar[Rank] = "table"


@dataclass(frozen=True)
class AboutSystem(Preparing):
    name: str
    saved: bool


@dataclass(frozen=True)
class ChooseSystem(AboutSystem):
    """Opens the set-up of a run against it."""


@dataclass(frozen=True)
class EditSystem(AboutSystem):
    pass


@dataclass(frozen=True)
class ExportSystem(AboutSystem):
    pass


@dataclass(frozen=True)
class PrintSystem(AboutSystem):
    pass


@dataclass(frozen=True)
class DuplicateSystem(AboutSystem):
    rank = "host"


@dataclass(frozen=True)
class DeleteSystem(AboutSystem):
    rank = "host"


@dataclass(frozen=True)
class LineUpSystem(AboutSystem):
    """Adds it to tonight's line-up, for the Hackers whose chances the library shows."""

    rank = "host"


@dataclass(frozen=True)
class BuildSystem(Preparing):
    pass


@dataclass(frozen=True)
class ShowPasting(Preparing):
    pass


@dataclass(frozen=True)
class UsePasted(Preparing):
    pass


@dataclass(frozen=True, kw_only=True)
class OpenStatBlock(WithFile):
    rank = "table"


@dataclass(frozen=True)
class ResumeDraft(Preparing):
    key: str


@dataclass(frozen=True)
class DiscardDraft(Preparing):
    key: str


@dataclass(frozen=True)
class UndoPreparing(Preparing):
    """Takes back the deletion or the design that a notice has just told of."""


@dataclass(frozen=True)
class ShowDesigner(Preparing):
    pass


@dataclass(frozen=True)
class DesignSystem(Preparing):
    chance: int = 0  # of cracking it, in percent


@dataclass(frozen=True)
class SetChartedPool(Preparing):
    """Sets the dice that the editor's chances, or the designer's System, are for."""

    dice: int


@dataclass(frozen=True)
class SetRating(Preparing):
    rating: str
    at: int  # the Kernel or the Firewall, whichever has that rating, counted from 0
    value: int


@dataclass(frozen=True)
class SetStorage(Preparing):
    kernel: int
    at: int
    placed: int
    becomes: int


@dataclass(frozen=True)
class AddKernel(Preparing):
    pass


@dataclass(frozen=True)
class AddFirewall(Preparing):
    kernel: int


@dataclass(frozen=True)
class AddStorage(Preparing):
    kernel: int


@dataclass(frozen=True)
class RemoveKernel(Preparing):
    at: int


@dataclass(frozen=True)
class RemoveFirewall(Preparing):
    at: int


@dataclass(frozen=True)
class RemoveStorage(Preparing):
    kernel: int
    at: int


@dataclass(frozen=True)
class SaveEdited(Command):
    pass


@dataclass(frozen=True)
class RunEdited(Preparing):
    pass


@dataclass(frozen=True)
class PrintEdited(Preparing):
    pass


@dataclass(frozen=True)
class PickHacker(Command):
    name: str
    on: bool


@dataclass(frozen=True)
class CountTrait(Command):
    """Says whether one of a saved Hacker's traits counts in this run."""

    name: str
    at: int
    on: bool


@dataclass(frozen=True)
class SetSituation(Command):
    name: str
    dice: int


@dataclass(frozen=True)
class SetGuestPool(Preparing):
    dice: int


@dataclass(frozen=True)
class EditHacker(Command):
    name: str = ""  # or none, for a new Hacker


@dataclass(frozen=True)
class SetTraitDice(Command):
    """Sets the dice of a trait. Past the last trait it adds one, and with None it removes one."""

    at: int
    dice: int | None


@dataclass(frozen=True)
class SaveHacker(Command):
    pass


@dataclass(frozen=True)
class DeleteHacker(Command):
    pass


@dataclass(frozen=True)
class SetRunRule(Preparing):
    rule: str
    on: bool


@dataclass(frozen=True)
class StartRun(Preparing):
    pass


@dataclass(frozen=True)
class HandOutRun(Command):
    pass


@dataclass(frozen=True)
class LineUpRun(Command):
    pass


@dataclass(frozen=True)
class StartLent(Command):
    """Starts the run, and holds this device to it until `name`, a PIN, is typed."""

    name: str = ""


PartCommand = (
    SetRating
    | SetStorage
    | AddKernel
    | AddFirewall
    | AddStorage
    | RemoveKernel
    | RemoveFirewall
    | RemoveStorage
)
TeamCommand = PickHacker | CountTrait | SetSituation | SetGuestPool | EditHacker | UndoPreparing
