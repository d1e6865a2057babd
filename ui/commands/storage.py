"""Keeping the saved games safe: backups, mending damage, and closing with something unsaved."""

from ui.commands import Command, WithFile


class BackUp(Command):
    """Offers a file with everything that is stored."""


class RestoreBackup(WithFile):
    largest = 250_000_000


class FillGaps(Command):
    """Adds what the automatic backups have to a journal that was damaged."""


class DismissDamage(Command):
    pass


class AskBeforeClosing(Command):
    """Opens the sheet that offers to export whatever is not saved."""


class ExportUnsaved(Command):
    """Offers the text of one thing that is not saved."""

    at: int  # its place on that sheet, from 0


class CloseApp(Command):
    """Closes the app although something is not saved. The app carries this out itself."""
