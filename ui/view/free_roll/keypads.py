"""The sheets in which dice are tapped in: a whole throw, dice to roll virtually, or one to correct."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.faces import Face, values_on
from companion.core.messages import Message, msg
from ui.commands.free_roll import ChooseKind, EraseDie, FinishKeying, FixDie, KeyInDie
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Text,
    blocks,
    column,
    keypad,
    row,
)
from ui.view.free_roll.dice import outlines
from ui.view.free_roll.wording import kind_name
from ui.view.play.entry import backspace
from ui.view.theme import TARGET, Room


def _kinds(shapes: Sequence[int], chosen: int | None) -> Box:
    def button(sides: int) -> Box:
        lit = None if chosen is None else sides == chosen
        words = Text(kind_name(sides), "strong", "ground" if lit else "text", "center", lines=1)
        look = {"fill": "action" if lit else "control", "selected": lit, "justify": "center"}
        return column(words, action=ChooseKind(sides), repeats=True, grow=1, **look)

    return row(map(button, shapes), gap=2, height=TARGET)


def _keys(shapes: Sequence[int], sides: int, action: Callable[[int], Action], room: Room) -> Block:
    """Returns the kinds over the faces of the chosen one. It is as tall for every kind."""
    faces = replace(keypad(values_on(sides), sides, action), size=56)
    if sides > 10:  # typing 17 would give a 1 and a 7
        faces = replace(faces, dice=tuple(replace(die, keys=()) for die in faces.dice))
    faces = replace(faces, height=96 if room.width > 540 else 144)
    return column(_kinds(shapes, sides) if shapes[1:] else None, faces)


def _so_far(dice: Sequence[DrawnDie], hint: Message) -> Block:
    drawn = Dice(tuple(dice), 6, 44, "roll", grow=1) if dice else Text(hint, "aside", "dim", grow=1)
    erase = EraseDie() if any(die.tone == "text" for die in dice) else None
    return row(drawn, backspace(erase), height=TARGET if len(dice) < 16 else 2 * TARGET)


def typing(
    title: Message,
    typed: Sequence[Face],
    wanted: Sequence[int],
    shapes: Sequence[int],
    sides: int,
    room: Room,
) -> Dialog:
    dice = [*(DrawnDie(face.value, sides=face.sides) for face in typed), *outlines(wanted)]
    so_far = _so_far(dice, msg("Choose a kind of die, and tap what it shows."))
    use = Button(msg("Use these"), FinishKeying() if typed else None, solid=True, keys=("enter",))
    keys = _keys(shapes, sides, lambda value: KeyInDie(sides, value), room)
    return Dialog(title, (so_far, keys), (use,))


def choosing(chosen: Sequence[int], shapes: Sequence[int]) -> Dialog:
    so_far = _so_far(
        [DrawnDie(max(values_on(s)), sides=s) for s in chosen], msg("Tap each die to roll.")
    )
    roll = Button(msg("Roll"), FinishKeying() if chosen else None, solid=True, keys=("enter",))
    return Dialog(msg("Roll for me"), (so_far, _kinds(shapes, None)), (roll,))


def correcting(
    fix: Callable[[int | None], FixDie],
    shapes: Sequence[int],
    seen: Block | None,
    new: bool,
    room: Room,
) -> Dialog:
    """Returns the faces that a die may be given. `seen` is its picture, and a `new` one is being added."""
    remove = None if new else Button(msg("Remove it"), fix(None), tone="danger", icon="trash")
    top = (
        row(seen, remove, justify="between" if seen else "end", align="center") if remove else None
    )
    title = msg("Add a die") if new else msg("What does this die show?")
    return Dialog(title, blocks(top, _keys(shapes, fix(None).sides, fix, room)))
