"""Keeping the saved games safe: backups, mending damage, and closing with something unsaved."""

from dataclasses import dataclass

from ui.commands import Command, WithFile


@dataclass(frozen=True)
class BackUp(Command):
    """Offers a file with everything that is stored."""


@dataclass(frozen=True)
class RestoreBackup(WithFile):
    largest = 250_000_000


@dataclass(frozen=True)
class FillGaps(Command):
    """Adds what the automatic backups have to a journal that was damaged."""


@dataclass(frozen=True)
class DismissDamage(Command):
    pass


@dataclass(frozen=True)
class AskBeforeClosing(Command):
    """Opens the sheet that offers to export whatever is not saved."""


@dataclass(frozen=True)
class ExportUnsaved(Command):
    """Offers the text of one thing that is not saved."""

    at: int  # its place on that sheet, from 0


@dataclass(frozen=True)
class CloseApp(Command):
    """Closes the app although something is not saved. The app carries this out itself."""
