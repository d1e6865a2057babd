"""The three dots beside an item, and the menu that they open."""

from dataclasses import replace

from companion.core.messages import Message, msg
from ui.view.blocks.actions import Dialog
from ui.view.blocks.base import blocks
from ui.view.blocks.containers import Grid
from ui.view.blocks.content import Button
from ui.view.blocks.parts import Parts


def menu_of(title: Message, *entries: Parts, key: str = "") -> Dialog:
    """Returns a sheet of choices. Give it a `key` if its title can change while it is open."""
    aligned = (replace(b, align="left") if isinstance(b, Button) else b for b in blocks(*entries))
    return Dialog(title, (Grid(tuple(aligned), 220, 2),), lasting=True, key=key)


def three_dots(menu: Dialog) -> Button:
    return Button(
        msg("More for {name}", name=menu.title), menu, icon="dots-three-vertical", quiet=True
    )
