"""Draws what every screen has around its view: the bar, the sheets over it, and a notice."""

from dataclasses import replace

from companion.core.messages import msg
from ui.commands import Back, DismissNotice
from ui.view.blocks import FADE, Button, Dialog, Icon, Motion, Text, column, panel, row
from ui.view.drawing.layout import Layout
from ui.view.drawing.scene import Control, Node
from ui.view.screen import Notice, View
from ui.view.theme import COLOURS, GAP, PADDING, Room

SHEET_WIDTH = 560
_RISE = Motion(y=24, opacity=0, seconds=0.15)


def scale_for(width: float, height: float) -> float:
    """Returns how much a window magnifies its views.

    Views are written for rooms from a phone's to a tablet's. Any other window gets one of those.
    """
    least = (740, 420) if Room(width, height).wide else (360, 600)
    magnified = max(1.0, min(max(width, height) / 1280, min(width, height) / 760))
    return min(magnified, width / least[0], height / least[1])


def _margins(window: Room) -> tuple[float, float]:
    """Returns the space around a view, and the height of the bar above it."""
    return (16, 60) if min(window) >= 600 else (GAP, 48)


def room_in(window: Room) -> Room:
    """Returns the room that a view's body has in a window."""
    margin, bar = _margins(window)
    return Room(window.width - 2 * margin, window.height - bar - margin)


def screen_node(view: View, window: Room, layout: Layout, back: bool, key: str) -> Node:
    """Returns a view under its bar. `back` says whether there is a screen to go back to."""
    margin, height = _margins(window)
    leave = Button(msg("Back"), Back(), icon="caret-left", quiet=True, keys=("escape",))
    size = 19 if back else 21 if height < 60 else 28
    title = Text(view.title, "heading", size=size, lines=1, may_cut=True, grow=1)
    bar = row(
        leave if back else None,
        title,
        view.tools,
        gap=2,
        height=height,
        padding=(0 if back else 4, 0),
    )
    body = replace(view.body, grow=1)
    whole = column(bar, body, row(height=margin), gap=0, padding=(margin, 0), radius=0)
    return layout.place(replace(whole, fill="ground", glow=view.glow, key=key), 0, 0, *window)


def sheet_node(dialog: Dialog, window: Room, layout: Layout, key: str) -> Node:
    """Returns a dialog: at the bottom of a narrow window, and in the middle of any other."""
    close = Button(msg("Close"), Back(), icon="x", quiet=True, keys=("escape",))
    sheet = panel(
        row(Text(dialog.title, "heading", grow=1, lines=3, may_cut=True), close),
        column(dialog.blocks, scrolls=True, grow=1, key=f"{key} body"),
        row(dialog.footer, justify="end") if dialog.footer else None,
        fill="ground",
        edge="edge",
        radius=16,
        padding=PADDING + 2,
        enter=_RISE,
        key=f"{key} sheet",
    )
    width = min(SHEET_WIDTH, window.width - GAP)
    height = min(layout.measure(sheet, width)[1], window.height - _margins(window)[1] - GAP)
    spare = window.height - height
    top = spare - GAP / 2 if window.width < 600 else max(spare / 2, _margins(window)[1])
    placed = layout.place(sheet, (window.width - width) / 2, top, width, height)
    shade = Node(
        0, 0, *window, fill="#000000", opacity=0.6, role="backdrop", control=Control(Back())
    )
    named = replace(placed, role="dialog", label=layout.words(dialog.title))
    return Node(0, 0, *window, (shade, named), key)


def notice_node(notice: Notice, screen: Node, layout: Layout) -> Node:
    """Returns a notice. It takes the title's place if it fits there, and else lies under the bar."""
    icon = Icon("check-circle" if notice.tone == "gain" else "info", 20, notice.tone)
    words = row(
        icon, Text(notice.say, "aside", grow=1), padding=(10, 3), action=DismissNotice(), grow=1
    )
    whole = row(
        words, notice.offer, gap=0, fill="control", edge=notice.tone, enter=FADE, key="notice"
    )
    bar = screen.children[0]
    title = next(part for part in bar.children if part.role == "heading")
    width, height = layout.measure(whole, title.width)
    left, top = bar.x + title.x, (bar.height - height) / 2
    if top < 0:
        width, height = layout.measure(whole, min(SHEET_WIDTH, bar.width))
        height = min(height, screen.height / 2)
        left, top = (screen.width - width) / 2, bar.height
    return replace(layout.place(whole, left, top, width, height), role="alert")


def window_node(window: Room, layers: list[Node], notice: Node | None) -> Node:
    """Returns a screen with its sheets and notice. Only the top layer can be reached."""
    behind = (replace(layer, inert=True) for layer in layers[:-1])
    children = (*behind, layers[-1], *([notice] if notice else []))
    return Node(0, 0, *window, children, fill=COLOURS["ground"])
