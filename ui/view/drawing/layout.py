"""Gives each block of a view its size and place."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from gettext import NullTranslations
from typing import Any

from companion.core.messages import Message
from ui.commands import OpenDialog, Submit
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Button,
    Chart,
    Copy,
    Dialog,
    Dice,
    Drawing,
    Field,
    Grid,
    Icon,
    Picture,
    SharePicture,
    Text,
)
from ui.view.blocks.walking import key_of
from ui.view.drawing import controls, figures, stacking, typesetting
from ui.view.drawing.scene import LINE_HEIGHT, Control, CopyText, Input, Lines, Node, ShareNode, Tap
from ui.view.drawing.stacking import Claim, offset, starts
from ui.view.theme import COLOURS, RADIUS, TARGET, TEXT_STYLES, mixed

Size = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, top, width and height
KEPT_FOR_GROWERS = 0.35  # of a crowded row, so that a long text beside them cannot take it all
TINT, GLOW = 0.16, 0.2  # the share of their colour that is mixed in


def _padding(box: Box) -> Size:
    return box.padding if isinstance(box.padding, tuple) else (box.padding, box.padding)


def _least(block: Block) -> float:
    """Returns the least width and height of a block, which matter for one that can be tapped."""
    tappable = isinstance(block, Box) and (block.action or block.dimmed)
    return TARGET if tappable or isinstance(block, Button) else 0


class Layout:
    """Lays out the blocks of one screen.

    `answers` are what has been typed into its fields, and `problems` why any of that was refused.
    """

    def __init__(
        self,
        language: NullTranslations,
        zoom: float = 1,
        answers: Mapping[str, str] | None = None,
        problems: Mapping[str, Message] | None = None,
    ) -> None:
        self.language, self._zoom = language, zoom
        self._answers, self._problems = answers or {}, problems or {}
        self._sizes: dict[tuple[int, float], Size] = {}
        self._seen: dict[
            int, tuple[Block, Block]
        ] = {}  # holds each block, so that its id stays its own
        self._spans: dict[int, typesetting.Spans] = {}

    def measure(self, block: Block, width: float) -> Size:
        """Returns the size that a block would like, if it may be this wide."""
        block, width = self._simplest(block), block.width or width
        if (known := (id(block), width)) not in self._sizes:
            wide, tall = self._natural(block, width)
            least = _least(block)
            self._sizes[known] = block.width or max(wide, least), block.height or max(tall, least)
        return self._sizes[known]

    def place(self, block: Block, x: float, y: float, width: float, height: float) -> Node:
        """Returns the node that draws a block in this rectangle of its parent."""
        block = self._simplest(block)
        return Node(
            round(x, 1), round(y, 1), round(width, 1), round(height, 1), key=block.key,
            opacity=block.opacity, enter=block.enter, leave=block.leave,
            **self._inside(block, width, height),
        )  # fmt: skip

    def words(self, say: Message | None) -> str:
        return say.render(self.language) if say else ""

    def tap(self, action: Action | None) -> Tap | None:
        """Returns an action as a front end carries it out."""
        match action:
            case Dialog():
                return OpenDialog(key_of(action))
            case Copy(lines):
                return CopyText("\n".join(map(self.words, lines)))
            case SharePicture(block, name):
                return ShareNode(self.place(block, 0, 0, block.width, block.height), name)
        return action

    def _simplest(self, block: Block) -> Block:
        """Returns the block, or the simpler ones that it is built from."""
        if id(block) not in self._seen:
            simplest = block
            if isinstance(block, Button):
                simplest = controls.button_box(block)
            elif isinstance(block, Field):
                simplest = controls.field_box(block, self._problems.get(block.name))
            elif isinstance(block, Chart):
                simplest = figures.chart_box(block)
            self._seen[id(block)] = block, simplest
        return self._seen[id(block)][1]

    def _natural(self, block: Block, width: float) -> Size:
        match block:
            case Text():
                text = self._typeset(block, width, block.height or math.inf)
                widest = max(typesetting.line_width(line, text.bold) for line in text.lines)
                return min(width, widest * text.size + 0.1), len(
                    text.lines
                ) * text.size * LINE_HEIGHT
            case Box():
                across, down = _padding(block)
                parts = self._arranged(block, max(0.0, width - 2 * across), None)
                tall = max((y + height for _, y, _, height in parts), default=0)
                wide = [self.measure(part, width - 2 * across)[0] for part in block.blocks] or [0]
                in_line = block.direction in ("row", "flow")
                used = sum(wide) + block.gap * (len(wide) - 1) if in_line else max(wide)
                return min(width, used + 2 * across), tall + 2 * down
            case Grid():
                return width, max(
                    (y + h for _, y, _, h in self._cells(block, width, None)), default=0
                )
        return figures.natural_size(block, width)

    def _inside(self, block: Block, width: float, height: float) -> dict[str, Any]:
        """Returns the attributes of a block's node, other than those that all blocks have."""
        match block:
            case Text(style=style):
                role = "heading" if style in ("heading", "title") else ""
                return {"content": self._typeset(block, width, height), "role": role}
            case Box():
                return self._box(block, width, height)
            case Grid(parts):
                cells = zip(parts, self._cells(block, width, height), strict=True)
                return {"children": tuple(self.place(part, *cell) for part, cell in cells)}
            case controls.InputBox(field, wrong):
                edge = COLOURS["danger" if wrong else "edge"]
                look = {"fill": COLOURS["ground"], "edge": edge, "radius": RADIUS - 2}
                return {"content": self._input(field), "label": self.words(field.label), **look}
            case Icon():
                return figures.icon(block, width, height)
            case Dice():
                return figures.dice(block, width, height, self)
            case Drawing():
                return figures.drawing(block, width, height, self)
            case Picture():
                return figures.picture(block, width, height, self)
        assert isinstance(block, figures.Plot), block
        return figures.plot(block, width, height, self)

    def _typeset(self, text: Text, width: float, height: float) -> Lines:
        if id(text) not in self._spans:
            found = typesetting.spans_of(text.say, self.language, COLOURS[text.tone])
            self._spans[id(text)] = typesetting.joined(found)
        size, bold = TEXT_STYLES[text.style]
        lines, fitted, cut = typesetting.fitted(
            self._spans[id(text)], (text.size or size) * self._zoom, bold, width, height, text.lines
        )
        whole = self.words(text.say) if cut else ""
        return Lines(lines, round(fitted, 1), bold, text.align, whole, text.may_cut)

    def _input(self, field: Field) -> Input:
        value, hint = self._answers.get(field.name, field.value), self.words(field.hint)
        submit = Submit(field.name) if field.command else None
        size = TEXT_STYLES["body"][0] * self._zoom
        return Input(field.name, value, hint, field.kind, field.lines, size, submit)

    def _box(self, box: Box, width: float, height: float) -> dict[str, Any]:
        across, down = _padding(box)
        inner = max(0.0, width - 2 * across)
        wanted = self.measure(replace(box, height=0), width)[1] if box.scrolls else 0
        extent = wanted if wanted > height + 0.5 else 0
        parts = self._arranged(box, inner, max(0.0, (extent or height) - 2 * down))
        children = (
            self.place(part, x + across, y + down, wide, tall)
            for part, (x, y, wide, tall) in zip(box.blocks, parts, strict=True)
        )
        fill = box.fill and COLOURS[box.fill]
        control = Control(
            self.tap(box.action), box.selected, box.dimmed, box.keys, box.drops, repeats=box.repeats
        )
        return {
            "children": tuple(children),
            "fill": mixed(box.tint, box.fill or "panel", TINT) if box.tint else fill or "",
            "glow": mixed(box.glow, box.fill or "ground", GLOW) if box.glow else "",
            "edge": COLOURS[box.edge] if box.edge else "",
            "radius": box.radius if fill or box.tint or box.edge or box.action or box.glow else 0,
            "control": control if box.action or box.dimmed or box.drops else None,
            "label": self.words(box.label),
            "extent": round(extent, 1),
        }

    def _arranged(self, box: Box, width: float, height: float | None) -> list[Rectangle]:
        """Returns where a box's blocks go in its inner space. With no height, each has its own."""
        if not box.blocks:
            return []
        arrange = {"column": self._column, "row": self._row, "flow": self._flow}
        return arrange.get(box.direction, self._layers)(box, width, height)

    def _across(self, box: Box, room: float, natural: Callable[[], float], fixed: float) -> Size:
        """Returns where a block starts across its box's direction, and how long it is that way."""
        if box.align == "stretch" and not fixed:
            return 0, room
        size = fixed or min(natural(), room)
        return offset("center" if box.align == "stretch" else box.align, room - size), size

    def _wide(self, block: Block, width: float) -> float:
        return block.width or self.measure(block, width)[0]

    def _tall(self, block: Block, width: float) -> float:
        return block.height or self.measure(block, width)[1]

    def _column(self, box: Box, width: float, height: float | None) -> list[Rectangle]:
        talls = [
            0 if part.grow and height is not None else self._tall(part, width)
            for part in box.blocks
        ]
        if height is not None:
            claims = [
                Claim(tall, part.grow, part.height or _least(part))
                for part, tall in zip(box.blocks, talls, strict=True)
            ]
            talls = stacking.shared_out(claims, height - box.gap * (len(talls) - 1))
        tops, found = starts(talls, height or 0, box.gap, box.justify), []
        for part, top, tall in zip(box.blocks, tops, talls, strict=True):
            left, wide = self._across(box, width, partial(self._wide, part, width), part.width)
            found.append((left, top, wide, tall))
        return found

    def _row(self, box: Box, width: float, height: float | None) -> list[Rectangle]:
        room, parts = width - box.gap * (len(box.blocks) - 1), box.blocks
        claims = [
            Claim(0 if p.grow else self._wide(p, width), p.grow, self._narrowest(p)) for p in parts
        ]
        saved = room * KEPT_FOR_GROWERS
        if sum(claim.natural for claim in claims) > room - saved:
            saved = min(saved, sum(self._wide(part, width) for part in parts if part.grow))
        wides = stacking.shared_out(claims, room, saved)
        lefts, found = starts(wides, width, box.gap, box.justify), []
        height = max(map(self._tall, parts, wides)) if height is None else height
        for part, left, wide in zip(parts, lefts, wides, strict=True):
            top, tall = self._across(
                box, height, partial(self._tall, part, wide), self._simplest(part).height
            )
            found.append((left, top, wide, tall))
        return found

    def _narrowest(self, block: Block) -> float:
        return self._simplest(block).width or (
            block.size if isinstance(block, Icon) else _least(block)
        )

    def _flow(self, box: Box, width: float, height: float | None) -> list[Rectangle]:
        sizes = [self.measure(part, width) for part in box.blocks]
        lines = stacking.broken_into_lines([wide for wide, _ in sizes], width, box.gap)
        talls = [max(sizes[at][1] for at in line) for line in lines]
        found: list[Rectangle] = []
        for line, top, tall in zip(
            lines, starts(talls, height or 0, box.gap, "center"), talls, strict=True
        ):
            lefts = starts([sizes[at][0] for at in line], width, box.gap, box.justify)
            found += [
                (left, top + (tall - sizes[at][1]) / 2, *sizes[at])
                for at, left in zip(line, lefts, strict=True)
            ]
        return found

    def _layers(self, box: Box, width: float, height: float | None) -> list[Rectangle]:
        height = max(self.measure(p, width)[1] for p in box.blocks) if height is None else height
        return [(0, 0, width, height)] * len(box.blocks)

    def _cells(self, grid: Grid, width: float, height: float | None) -> list[Rectangle]:
        """Returns where a grid's blocks go. The rows of a grid that grows are equally tall."""
        if not grid.blocks:
            return []
        count, gap = len(grid.blocks), grid.gap
        across = max(1, min(grid.most, count, int((width + gap) / (grid.least + gap))))
        wide = (width - gap * (across - 1)) / across
        lines = [grid.blocks[at : at + across] for at in range(0, count, across)]
        equal = height is not None and bool(grid.grow or grid.height)
        talls = [0 if equal else max(self._tall(part, wide) for part in line) for line in lines]
        if height is not None:
            claims = [Claim(tall, equal, _least(grid.blocks[0])) for tall in talls]
            talls = stacking.shared_out(claims, height - gap * (len(lines) - 1))
        tops = starts(talls, height or 0, gap, "start")
        return [
            (at % across * (wide + gap), tops[at // across], wide, talls[at // across])
            for at in range(count)
        ]
