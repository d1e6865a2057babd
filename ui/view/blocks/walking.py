"""Goes through the blocks of a view: to find one, or to take away what a device may not do."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ui.commands import Command
from ui.view.blocks.actions import Action, Dialog, PickFile
from ui.view.blocks.base import Block, Blocks, blocks
from ui.view.blocks.containers import Box, Grid
from ui.view.blocks.content import Button, Dice, DrawnDie, Field, Picture


def walk(parts: Iterable[Block]) -> Iterator[Block]:
    """Yields every block in reading order. It does not go into the dialogs that they open."""
    for block in parts:
        yield block
        if isinstance(block, Box | Grid):
            yield from walk(block.blocks)
        elif isinstance(block, Dice):
            yield from block.dice


def actions_in(parts: Iterable[Block]) -> Iterator[Action]:
    """Yields what each tap, drop and field among the blocks does."""
    for block in walk(parts):
        if isinstance(block, Box | Button | DrawnDie | Picture) and block.action:
            yield block.action
        if isinstance(block, Box):
            yield from (command for _, command in block.drops)
        elif isinstance(block, Picture):
            yield from (mark.action for mark in block.marks if mark.action)
        elif isinstance(block, Field) and block.command:
            yield block.command


def key_of(dialog: Dialog) -> str:
    """Returns what tells a dialog from the others that a screen offers."""
    if dialog.key:
        return dialog.key
    inside = actions_in((*dialog.blocks, *dialog.footer))
    meaning = [key_of(one) if isinstance(one, Dialog) else one for one in inside]
    return f"{zlib.crc32(ascii((dialog.title, meaning)).encode()):x}"


def restricted(parts: Blocks, allowed: Callable[[Command], bool], disable: bool = False) -> Blocks:
    """Returns the blocks without the buttons and fields whose commands are not allowed.

    Anything else that could be tapped stays where it is, and does nothing. With `disable`, so does
    a button.
    """

    def kept(action: Action | None) -> Action | None:
        if isinstance(action, Dialog):
            inside = [kept(one) for one in actions_in((*action.blocks, *action.footer))]
            return action if any(inside) or not inside else None
        command = action.command if isinstance(action, PickFile) else action
        return None if isinstance(command, Command) and not allowed(command) else action

    def keep(block: Block) -> Block | None:
        match block:
            case Button(action=action) if action and not kept(action):
                return replace(block, action=None) if disable else None
            case Field(command=command) if command and not allowed(command):
                return None
            case Dice(dice) if any(die.action for die in dice):
                return replace(block, dice=tuple(replace(d, action=kept(d.action)) for d in dice))
            case Picture(marks=marks):
                marks = tuple(replace(mark, action=kept(mark.action)) for mark in marks)
                return replace(block, marks=marks, action=kept(block.action))
            case Box(inside) if inside or block.action:
                drops = tuple(drop for drop in block.drops if allowed(drop[1]))
                inside = restricted(inside, allowed, disable)
                return replace(block, blocks=inside, action=kept(block.action), drops=drops)
            case Grid(inside):
                return replace(block, blocks=restricted(inside, allowed, disable))
        return block

    return blocks(map(keep, parts))
