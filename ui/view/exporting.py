"""The sheet that shows a text which is being exported."""

from companion.core.messages import Message, msg, verbatim
from ui.commands import Command
from ui.view.blocks import Button, Copy, Dialog, aside, panel

LONGEST_PREVIEW = 1500  # characters


def export_dialog(title: Message, text: str, save: Command) -> Dialog:
    """Returns the start of a text, over buttons that copy or `save` all of it."""
    ways = (
        Button(msg("Copy as text"), Copy((verbatim(text),)), icon="copy", grow=1),
        Button(msg("Save to a file"), save, solid=True, grow=1),
    )
    shown = text if len(text) <= LONGEST_PREVIEW else f"{text[:LONGEST_PREVIEW]}…"
    lines = "\n".join(shown.removeprefix("\ufeff").splitlines())
    return Dialog(title, (panel(aside(verbatim(lines))),), ways)
