"""A game's rules as a page, with pictures that are made of dice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.messages import Message, msg
from ui.view.blocks import Blocks, Dialog, Dice, Die, Grid, Panel, Row, Text, Tone, aside, blocks


class HouseRules(NamedTuple):
    options: frozenset[str] = frozenset()
    goal: int = 0  # the winning score, or 0 for the published one


class Rule(NamedTuple):
    title: Message
    text: Message
    picture: Blocks = ()
    faces: tuple[int, ...] = ()  # the d6 faces that it is about


def shown(
    caption: Message, values: Iterable[int], sides: int = 6, lit: Sequence[int] = ()
) -> Panel:
    """Returns some dice over a caption. A 0 is an empty place, and `lit` are the places to mark."""
    tones: dict[bool, Tone] = {True: "amber", False: "text"}
    dice = tuple(Die(value, tones[at in lit]) for at, value in enumerate(values))
    return Panel((Dice(dice, sides, "small"), aside(caption)))


def picture(*parts: Panel) -> Blocks:
    """Returns the parts side by side, or one under another on a narrow screen."""
    return (Grid(parts, 240, 2),)


def _drawn(rule: Rule) -> Blocks:
    title = Text(rule.title, "notice", "cyan")
    faces = Dice(tuple(Die(face, "cyan") for face in rule.faces), 6, "small")
    return blocks(Row((title, faces)) if rule.faces else title, Text(rule.text), rule.picture)


def rules_page(game: Message, rules: Iterable[Rule]) -> Dialog:
    return Dialog(msg("Rules of {game}", game=game), blocks(*map(_drawn, rules)))
