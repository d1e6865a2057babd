"""The lines that a board keeps a place for: warnings, the advice and the last move."""

from collections.abc import Sequence

from companion.core.messages import msg, verbatim
from companion.storage.table import Table
from ui.commands.play import ExportRecord, ResumeComputer, StopTrying, TryAgain
from ui.view.blocks import Blocks, Box, Button, Dialog, Icon, Text, column, row
from ui.view.play.state import Note
from ui.view.theme import TARGET, Tone

HELD = msg("Wait for the next combat turn")
RESUME = Note(msg("Let the computer play on"), "action", "play", ResumeComputer())
TRYING = Note(
    msg("You are trying this out. Nothing is saved."),
    "warning",
    "flask",
    Dialog(
        msg("Try from here"),
        (Button(msg("Try again"), TryAgain()), Button(msg("Stop trying"), StopTrying())),
        lasting=True,
    ),
)


def demo(throws_only: bool) -> Note:
    """Returns what a demo is showing: filmed throws for the viewer to play, or a whole filmed game."""
    throws = msg("Demo: filmed throws are read as your own would be. The moves are yours.")
    game = msg("Demo: the app follows a filmed game from the dice alone. Nobody taps.")
    return Note(throws if throws_only else game, "action", "film-strip")


def not_saved(table: Table) -> Note | None:
    """Returns why a game is only in memory. A tap gets its record out."""
    if why := table.unsaved or table.journal.notice:
        export = Button(msg("Export the record"), ExportRecord(), solid=True)
        dialog = Dialog(msg("Not saved yet"), (Text(why), export), lasting=True)
        return Note(msg("This game is not being saved."), "danger", "warning", dialog)
    return None


def trouble(report: Blocks) -> Note:
    dialog = Dialog(msg("Saved games"), report, lasting=True)
    return Note(msg("The saved games need a look."), "warning", "warning", dialog)


def _line(note: Note, lines: int, size: float = 0) -> Box:
    words = Text(note.say, "aside", note.tone, "center", size, lines, may_cut=bool(lines))
    icon = Icon(note.icon, 18, note.tone) if note.icon else None
    look = {"action": note.action, "fill": "control" if note.action else None}
    return row(icon, words, justify="center", padding=(8, 2), grow=1, **look)


def note_lines(notes: Sequence[Note], most: int = 1, size: float = 0) -> Box:
    """Returns the first notes in a place that is always as tall. A button opens any others."""
    every = Dialog(
        msg("Notes"), tuple(row(_line(note, 0)) for note in notes), lasting=True, key="notes"
    )
    shown, others = notes[:most], notes[most:]
    tone: Tone = "danger" if any(note.tone == "danger" for note in others) else "text"
    more = Button(verbatim(f"+{len(others)}"), every, tone=tone) if others else None
    lines = (
        row(_line(note, 2, size), more if note is shown[-1] else None, height=TARGET, gap=4)
        for note in shown
    )
    return column(lines, height=most * (TARGET + 4) - 4, gap=4, justify="end")
