"""Draws a roll's dice, each in its own shape and marked with what it counts for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.faces import Face
from companion.core.messages import Message
from companion.free_roll.counting import Count
from companion.free_roll.rules import CalledRoll
from ui.view.blocks import Action, Block, Dice, DrawnDie, column
from ui.view.drawing.dice import SPACING, best_fit
from ui.view.free_roll.wording import shown_order
from ui.view.theme import TARGET, Room, Tone

Tap = Callable[[int], Action | None]
KEPT = "•"  # the badge of a die that is kept from an earlier roll


def _marked(face: Face, place: int, count: Count, kept: bool) -> DrawnDie:
    marks: tuple[tuple[bool, Tone, str], ...] = (
        (place in count.dropped, "text", "×"),
        (place in count.subtracted, "danger", "−"),
        (place in count.successes, "gain", "!" if place in count.exploded else "+"),
        (place in count.exploded, "orange", "!"),
        (kept, "sky", KEPT),
        (True, "text", ""),
    )
    tone, badge = next(mark[1:] for mark in marks if mark[0])
    return DrawnDie(face.value, tone, badge, sides=face.sides, dimmed=place in count.dropped)


def dice_of(roll: CalledRoll, tap: Tap = lambda place: None) -> list[DrawnDie]:
    """Returns a roll's dice in `shown_order`, and then a place for each that is still to be thrown."""
    faces, kept = roll.all_faces, len(roll.call.kept)
    dice = (
        replace(_marked(faces[place], place, roll.count, place < kept), action=tap(place))
        for place in shown_order(roll)
    )
    return [*dice, *outlines(roll.count.missing)]


def outlines(shapes: Sequence[int]) -> list[DrawnDie]:
    return [DrawnDie(None, "action", sides=sides) for sides in shapes]


def fitted(
    dice: Sequence[DrawnDie], room: Room, size: float, whole: Action | None, label: Message
) -> Block:
    """Returns dice that fill a room. If they are too small to tap, a tap on them all does `whole`."""
    drawn = Dice(tuple(dice), 6, size, "roll", height=room.height)
    if not dice or best_fit(len(dice), *room, size, 0)[0] * (1 + SPACING) >= TARGET:
        return drawn
    small = replace(drawn, dice=tuple(replace(die, action=None) for die in dice))
    return column(small, action=whole, label=label if whole else None)
