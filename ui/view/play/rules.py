"""A game's rules as a page, with pictures that are made of dice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.messages import Message, msg
from ui.view.blocks import (
    Blocks,
    Box,
    Dialog,
    Dice,
    DrawnDie,
    Grid,
    Icon,
    Text,
    blocks,
    panel,
    row,
)
from ui.view.theme import Tone


class HouseRules(NamedTuple):
    options: frozenset[str] = frozenset()
    goal: int = 0  # the winning score, or 0 for the published one


class Rule(NamedTuple):
    title: Message
    text: Message
    picture: Blocks = ()
    faces: tuple[int, ...] = ()  # the d6 faces that it is about
    icon: str = ""


def shown(caption: Message, values: Iterable[int], sides: int = 6, lit: Sequence[int] = ()) -> Box:
    """Returns some dice over a caption. A 0 is an empty place, and `lit` are the places to mark."""
    tones: dict[bool, Tone] = {True: "warning", False: "text"}
    dice = tuple(DrawnDie(value or None, tones[at in lit]) for at, value in enumerate(values))
    words = Text(caption, "aside", "dim", "center")
    return panel(Dice(dice, sides, 32), words, fill="control", gap=4, padding=8)


def picture(*parts: Box) -> Blocks:
    """Returns the parts side by side, or one under another on a narrow screen."""
    return (Grid(parts, 240, 2),)


def _drawn(rule: Rule) -> Box:
    icon = Icon(rule.icon, 24, "action") if rule.icon else None
    faces = Dice(tuple(map(DrawnDie, rule.faces)), 6, 24)
    return panel(
        row(icon, Text(rule.title, "heading", grow=1), faces), Text(rule.text), rule.picture
    )


def rules_page(game: Message, rules: Iterable[Rule]) -> Dialog:
    return Dialog(msg("Rules of {game}", game=game), blocks(map(_drawn, rules)), lasting=True)
