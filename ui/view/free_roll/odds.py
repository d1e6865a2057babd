"""Shows the chance of each result of a formula: as a small chart, and as a table."""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil

from companion.core.messages import Message, msg, verbatim
from ui.view.blocks import Action, Box, Dialog, Text, aside, column, row
from ui.view.free_roll.wording import percent
from ui.view.theme import Room

TITLE = msg("The chance of each result")
RARE = 0.001  # the chance of the highest results together, or the lowest, that is left out
LABELLED, NARROWEST = 27, 9  # the least width of a bar that has its own figures, and of any

Odds = Mapping[int, float]


def at_least(odds: Odds, result: int) -> float:
    return sum(chance for other, chance in odds.items() if other >= result)


def _likely(odds: Odds) -> range:
    """Returns the results from the lowest to the highest, without the rare ends."""
    sums = zip(odds.items(), accumulate(odds.values()), strict=True)
    kept = [n for (n, chance), up_to in sums if up_to > RARE and up_to - chance < 1 - RARE]
    return range(kept[0], kept[-1] + 1)


def _average(odds: Odds) -> Message:
    mean = sum(result * chance for result, chance in odds.items())
    figure = f"{mean:.1f}".removesuffix(".0")
    return msg("{n} on average", n=figure)


def _small(say: object, grow: float = 0) -> Text:
    return Text(verbatim(say), "small", "dim", "center", lines=1, grow=grow)


def chart(odds: Odds, room: Room, action: Action) -> Box:
    """Returns a bar for each result, or for each few where there is no room for so many."""
    results = _likely(odds)
    step = ceil(len(results) * NARROWEST / room.width)
    chances = [sum(odds.get(n + more, 0) for more in range(step)) for n in results[::step]]
    labelled = len(results) * LABELLED <= room.width
    width = min(56, room.width / len(chances) - 2)

    def bar(result: int, chance: float) -> Box:
        share = chance / max(chances)
        drawn = Box(fill="action", radius=2, grow=share + 0.02)  # the rarest can still be seen
        parts = (_small(percent(chance)) if chance else None, drawn, _small(result))
        return column(Box(grow=1 - share), parts if labelled else drawn, gap=1, width=width)

    bars = row(map(bar, results[::step], chances), gap=2, justify="center", grow=1)
    ends = row(_small(results[0]), _small(_average(odds), grow=1), _small(results[-1]))
    wide = len(chances) * (width + 2) - 2
    whole = column(bars, None if labelled else ends, gap=2, width=wide, action=action, label=TITLE)
    return row(whole, justify="center", height=room.height)


def table(formula: str, odds: Odds) -> Dialog:
    most, results = max(odds.values()), _likely(odds)

    def line(result: Message, bar: Box, exactly: Message, or_more: Message) -> Box:
        figures = (Text(say, "aside", align="right", width=64) for say in (exactly, or_more))
        return row(Text(result, "strong", align="right", width=52, lines=1), bar, figures)

    def line_of(result: int) -> Box:
        share = odds[result] / most
        bar = row(Box(fill="action", radius=3, grow=share, height=12), Box(grow=1 - share), grow=1)
        chances = (verbatim(percent(one)) for one in (odds[result], at_least(odds, result)))
        return line(verbatim(result), bar, *chances)

    top = line(msg("Result"), Box(grow=1), msg("Exactly"), msg("Or more"))
    lines = column(top, (line_of(result) for result in odds if result in results), gap=4)
    return Dialog(verbatim(formula), (aside(_average(odds)), lines), lasting=True)
