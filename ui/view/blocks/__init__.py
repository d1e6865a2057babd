"""The parts that every view is made of. `ui.view.drawing` lays them out for both front ends."""

from ui.view.blocks.actions import Action, Copy, Dialog, Link, Paste, PickFile, SharePicture
from ui.view.blocks.base import FADE, LAND, LIFT, POP, SHAKE, Block, Blocks, Motion, blocks
from ui.view.blocks.containers import Box, Grid
from ui.view.blocks.content import (
    Button,
    Chart,
    Dice,
    Die,
    Drawing,
    Field,
    Icon,
    Mark,
    Picture,
    Shape,
    Text,
)
from ui.view.blocks.parts import (
    Bar,
    aside,
    bars,
    chip,
    choice,
    column,
    flow,
    heading,
    keypad,
    layers,
    meter,
    panel,
    pips,
    qr_code,
    row,
    stepper,
    switch,
    tinted,
)
from ui.view.blocks.walking import actions_in, restricted, walk

__all__ = [
    "FADE", "LAND", "LIFT", "POP", "SHAKE", "Action", "Bar", "Block", "Blocks", "Box", "Button",
    "Chart", "Copy", "Dialog", "Dice", "Die", "Drawing", "Field", "Grid", "Icon", "Link", "Mark",
    "Motion", "Paste", "PickFile", "Picture", "Shape", "SharePicture", "Text", "actions_in", "aside", "bars",
    "blocks", "chip", "choice", "column", "flow", "heading", "keypad", "layers", "meter", "panel",
    "pips", "qr_code", "restricted", "row", "stepper", "switch", "tinted", "walk",
]  # fmt: skip
