"""The computers' latest turns, each drawn with its dice and its move."""

from collections.abc import Sequence
from typing import cast

from companion.core.messages import msg
from companion.in_security import moves
from companion.in_security.rules import InSecurity, Phase
from companion.storage.table import Step
from ui.view.blocks import Box, Dice, Die, Grid, Text, aside, panel
from ui.view.in_security import wording


def _card(before: InSecurity, move: moves.Action | moves.Lucky) -> Box:
    """Returns a turn: the pool that was rolled or found, with the picked die lit, and what it did."""
    said = Text(wording.move_line(before, move), "strong", "warning")
    if isinstance(move, moves.Lucky):
        return panel((said,), "warning")
    picked = before.pool.index(move.face)
    dice = (Die(die, "warning" if at == picked else "dim") for at, die in enumerate(before.pool))
    how = msg("Hacked and rolled") if before.phase is Phase.PICKING else msg("Scavenged")
    return panel((Grid((Dice(tuple(dice), 6, "small"), aside(how)), 200, 2), said), "warning")


def computer_turns(steps: Sequence[Step]) -> list[Box]:
    """Returns the turns that computers have finished since a person last moved, the latest first."""
    cards: list[Box] = []
    for step in reversed(steps):
        before = cast(InSecurity, step.before)
        if before.turn not in dict(before.computers) or len(cards) == len(before.players):
            break
        if isinstance(step.event, moves.Action | moves.Lucky):
            cards.append(_card(before, step.event))
    return cards
