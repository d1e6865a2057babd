"""The quiet icons over a board, and the sheets of the menu, the camera and the record."""

from dataclasses import replace
from typing import Any

from companion.core.messages import msg
from ui.commands.play import AskAdvice, Redo, ShowMenu, ShowTable, Undo
from ui.commands.settings import SetFollowing
from ui.view.blocks import Blocks, Button, Dialog, Grid, Text, blocks, switch
from ui.view.play.state import PlayState
from ui.view.theme import Tone

CAMERA, EXPORT = msg("Camera"), msg("Export the record")


def tools(state: PlayState[Any], advised: bool | None, undo: Undo | None, redo: bool) -> Blocks:
    """Returns the bar's icons. Those that come and go are at the left, so the others never move.

    `advised` says whether advice may be asked for now, and is None if it never may.
    """
    lit: Tone = "gain" if state.camera_live else "text"
    has_camera = state.camera_live or state.picture
    again = Button(msg("Redo"), Redo(), icon="arrow-u-up-right", keys=("ctrl+y", "ctrl+shift+z"))
    camera = Button(CAMERA, ShowTable(), tone=lit, icon="camera") if has_camera else None
    advice = Button(msg("Advice"), AskAdvice() if advised else None, icon="lightbulb")
    playing = (
        camera if state.room.wide or not redo else None,
        again if redo else None,
        None if advised is None else advice,
        Button(msg("Undo"), undo, icon="arrow-u-up-left", keys=("ctrl+z",)),
    )
    shown = [*(() if state.watching else playing), Button(msg("Menu"), ShowMenu(), icon="list")]
    return tuple(replace(button, quiet=True) for button in shown if button)


def _grid(buttons: Blocks) -> Grid:
    aligned = (replace(one, align="left") if isinstance(one, Button) else one for one in buttons)
    return Grid(tuple(aligned), 150, 2)


def menu(entries: Blocks) -> Dialog:
    return Dialog(msg("Menu"), (_grid(entries),))


def camera_sheet(state: PlayState[Any], buttons: Blocks, follows_moves: bool | None) -> Dialog:
    """Returns the camera's picture and state. With `follows_moves` None, that cannot be changed."""
    following = None
    if follows_moves is not None:
        detail = msg("When this is off, the camera reads only the rolls.")
        change = SetFollowing(not follows_moves)
        following = switch(msg("Follow the moves"), follows_moves, change, detail)
    picture = state.picture and replace(state.picture, height=state.room.height * 0.5)
    status = state.camera_status or msg("No camera is watching the table.")
    said = Text(status, tone="gain" if state.camera_live else "dim")
    return Dialog(CAMERA, blocks(picture, said, _grid(buttons), following))
