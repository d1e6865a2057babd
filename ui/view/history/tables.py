"""Tables, and the titled panels that hold them."""

from collections.abc import Iterable, Sequence

from companion.core.messages import Message, verbatim
from ui.view.blocks import Block, Box, Text, column, heading, panel, row


def section(title: Message, *parts: Block | Iterable[Block | None] | None) -> Box:
    return panel(heading(title), *parts)


def name_cell(name: Message) -> Text:
    return Text(name, lines=1, may_cut=True)


def table(headings: Sequence[Message], rows: Iterable[Sequence[object]], width: float = 56) -> Box:
    """Returns a table. A row begins with a name or a block, and goes on with figures of this width."""

    def figure(cell: object) -> Block:
        say = cell if isinstance(cell, Message) else verbatim(cell)
        return Text(say, "strong", align="right", width=width)

    def line(first: object, *figures: object) -> Box:
        name = name_cell(first) if isinstance(first, Message) else first
        assert isinstance(name, Block)
        cells = row(column(name, grow=1), map(figure, figures), gap=4, align="center")
        return column(Box(fill="control", height=1, radius=0), cells, gap=6)

    titles = (Text(say, "small", "dim", "right", width=width) for say in headings[1:])
    top = row(Text(headings[0], "small", "dim", grow=1), titles, gap=4, align="end")
    return column(top, (line(*cells) for cells in rows), gap=6)
