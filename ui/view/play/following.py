"""What the camera has made of the table, as blocks: its inferences, questions and warnings."""

from collections.abc import Sequence

from companion.core.game import Event, Position
from companion.core.messages import Message, msg, plural
from companion.following.follower import FollowState
from companion.storage.table import Step
from ui.commands import Play, TakeTablesDice, Undo
from ui.view.blocks import Blocks, Button, Grid, Panel, Text, blocks
from ui.view.play.presenter import presenter_of

WHICH = msg("Which move was that?")
GONE_ON = msg("Later turns are waiting for the answer.")
MOMENT = msg("The table at the moment in question")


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


def waiting(state: FollowState) -> Text | None:
    """Returns how many turns will be entered once the open question is answered."""
    later = state.waiting - 1
    if not state.blocked or later < 1:
        return None
    count = plural(
        "{n} later turn waits for an answer.", "{n} later turns wait for an answer.", later
    )
    return Text(count, "strong", "pink")


def wrong_kind(count: int, sides: int) -> Message | None:
    """Returns what to say when so many dice of another kind than the game's have been thrown."""
    if not count:
        return None
    return plural(
        "I see {n} thrown die that is not a d{sides}. Only d{sides} count in this game.",
        "I see {n} thrown dice that are not d{sides}. Only d{sides} count in this game.",
        count,
        sides=sides,
    )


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
