"""Preparing a run: the library of Systems, its editor, and the Hackers.

A System is named with `saved`, which says whether it is the GM's own and not a ready-made one.
"""

from typing import ClassVar

from ui.commands import Command, Rank, WithFile


class Preparing(Command):
    """A command that the table may send too. It never reaches the GM's library from there."""

    rank: ClassVar[Rank] = "table"


class AboutSystem(Preparing):
    name: str
    saved: bool


class ChooseSystem(AboutSystem):
    """Opens the set-up of a run against it."""


class EditSystem(AboutSystem):
    pass


class ExportSystem(AboutSystem):
    pass


class PrintSystem(AboutSystem):
    pass


class DuplicateSystem(AboutSystem):
    rank = "host"


class DeleteSystem(AboutSystem):
    rank = "host"


class LineUpSystem(AboutSystem):
    """Adds it to tonight's line-up, for the Hackers whose chances the library shows."""

    rank = "host"


class BuildSystem(Preparing):
    pass


class ShowPasting(Preparing):
    pass


class UsePasted(Preparing):
    pass


class OpenStatBlock(WithFile):
    rank = "table"


class ResumeDraft(Preparing):
    key: str


class DiscardDraft(Preparing):
    key: str


class UndoPreparing(Preparing):
    """Takes back the deletion or the design that a notice has just told of."""


class ShowDesigner(Preparing):
    pass


class DesignSystem(Preparing):
    chance: int = 0  # of cracking it, in percent


class SetChartedPool(Preparing):
    """Sets the dice that the editor's chances, or the designer's System, are for."""

    dice: int


class SetRating(Preparing):
    rating: str
    at: int  # the Kernel or the Firewall, whichever has that rating, counted from 0
    value: int


class SetStorage(Preparing):
    kernel: int
    at: int
    placed: int
    becomes: int


class AddKernel(Preparing):
    pass


class AddFirewall(Preparing):
    kernel: int


class AddStorage(Preparing):
    kernel: int


class RemoveKernel(Preparing):
    at: int


class RemoveFirewall(Preparing):
    at: int


class RemoveStorage(Preparing):
    kernel: int
    at: int


class SaveEdited(Command):
    pass


class RunEdited(Preparing):
    pass


class PrintEdited(Preparing):
    pass


class PickHacker(Command):
    name: str
    on: bool


class CountTrait(Command):
    """Says whether one of a saved Hacker's traits counts in this run."""

    name: str
    at: int
    on: bool


class SetSituation(Command):
    name: str
    dice: int


class SetGuestPool(Preparing):
    dice: int


class EditHacker(Command):
    name: str = ""  # or none, for a new Hacker


class SetTraitDice(Command):
    """Sets the dice of a trait. Past the last trait it adds one, and with None it removes one."""

    at: int
    dice: int | None


class SaveHacker(Command):
    pass


class DeleteHacker(Command):
    pass


class SetRunRule(Preparing):
    rule: str
    on: bool


class StartRun(Preparing):
    pass


class HandOutRun(Command):
    pass


class LineUpRun(Command):
    pass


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
