"""The quiet icons over a board, and the menu that one of them opens."""

from dataclasses import replace
from typing import Any

from companion.core.messages import msg, verbatim
from ui.commands.history import ShowReview
from ui.commands.play import (
    AskAdvice,
    ExportRecord,
    Redo,
    ShowLog,
    ShowMenu,
    ShowRules,
    ShowTable,
    Undo,
)
from ui.commands.settings import SetFollowing, ShowSettings
from ui.view.blocks import Blocks, Button, Copy, Dialog, Grid, aside, blocks
from ui.view.play.state import PlayState


def tools(state: PlayState[Any], advised: bool, can_undo: bool, can_redo: bool) -> Blocks:
    """Returns the bar's icons. Redo appears at the left, so that the others never move."""
    tone = "gain" if state.camera_live else "text"
    camera = Button(msg("Camera"), ShowTable(), tone=tone, icon="camera")  # type: ignore[arg-type]
    redo = Button(msg("Redo"), Redo(), icon="arrow-u-up-right", keys=("ctrl+y", "ctrl+shift+z"))
    playing = (
        redo if can_redo else camera if state.picture else None,
        Button(msg("Advice"), AskAdvice() if advised else None, icon="lightbulb"),
        Button(msg("Undo"), Undo() if can_undo else None, icon="arrow-u-up-left", keys=("ctrl+z",)),
    )
    shown = [*(() if state.watching else playing), Button(msg("Menu"), ShowMenu(), icon="list")]
    return tuple(replace(button, quiet=True) for button in shown if button)


def _grid(buttons: Blocks) -> Grid:
    return Grid(
        tuple(replace(b, align="left") if isinstance(b, Button) else b for b in buttons), 150, 2
    )


def menu(about_game: Blocks, about_device: Blocks, follows_moves: bool) -> Dialog:
    following = (
        Button(msg("Read only the rolls"), SetFollowing(False), icon="dice-five")
        if follows_moves
        else Button(msg("Follow the table"), SetFollowing(True), icon="hand")
    )
    buttons = blocks(
        Button(msg("Log"), ShowLog(), icon="list-bullets"),
        Button(msg("Rules"), ShowRules(), icon="book-open"),
        Button(msg("Review"), ShowReview(), icon="chart-line"),
        about_game,
        Button(msg("Export the record"), ExportRecord(), icon="export"),
        following,
        about_device,
        Button(msg("Settings"), ShowSettings(), icon="gear"),
    )
    return Dialog(msg("Menu"), (_grid(buttons),))


def exporting(record: str) -> Dialog:
    ways = (
        Button(msg("Copy as text"), Copy((verbatim(record),)), icon="copy", grow=1),
        Button(msg("Save to a file"), ExportRecord(to_file=True), solid=True, grow=1),
    )
    return Dialog(msg("Export the record"), (aside(verbatim(record[:4000])),), ways, lasting=True)
