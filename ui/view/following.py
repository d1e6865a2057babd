"""What the camera has made of the table, as blocks: its inferences, questions and warnings."""

from collections.abc import Sequence

from companion.following import FollowState
from companion.game import Event, Position
from companion.messages import msg
from companion.table import Step
from ui.commands import Play, TakeTablesDice, Undo
from ui.view.blocks import Blocks, Button, Grid, Panel, Text, blocks
from ui.view.presenter import presenter_of

WHICH = msg("Which move was that?")


def question(position: Position, state: FollowState) -> Blocks:
    """Returns a button for each move that the latest handling of the dice may mean."""
    presenter = presenter_of(position)

    def button(move: Event) -> Button:
        effect = presenter.move_effect(position, move)
        return Button(presenter.move_name(move), Play(str(move)), effect, "amber", solid=True)

    if not state.choices:
        return ()
    asking = Text(state.note if state.note and not state.repair else WHICH, "notice", "amber")
    return (asking, Grid(tuple(map(button, state.choices)), 160, 2))


def inference(steps: Sequence[Step], state: FollowState) -> Blocks:
    """Returns what was last entered from the table, as a button that takes it back."""
    if not 0 < state.inferred <= len(steps):
        return ()
    lines = tuple(presenter_of(s.before).log_line(s) for s in steps[-state.inferred :])
    seen = msg("Seen: {events}", events=lines)
    return (Button(seen, Undo(state.inferred), msg("Tap here to undo."), "green", align="left"),)


def warning(state: FollowState) -> Blocks:
    """Returns why something was not entered, or how the table differs from the game."""
    if state.note is None or (state.choices and not state.repair):  # the question says it
        return ()
    repair = (
        Button(msg("Take the table's"), TakeTablesDice(), tone="amber") if state.repair else None
    )
    return (Panel(blocks(Text(state.note, "strong", "amber"), repair), "amber"),)
