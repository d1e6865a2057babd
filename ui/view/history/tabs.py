"""The frame of History: tabs for the saved games, the statistics and the players."""

from collections.abc import Iterable
from dataclasses import replace

from companion.core.messages import msg
from ui.commands import Command
from ui.commands.history import ImportRecord, ShowPlayers, ShowSavedGames, ShowStatistics
from ui.view.blocks import Block, Button, column, row
from ui.view.screen import READABLE, View, page
from ui.view.theme import Room

TABS = (
    (msg("Games"), "clock-counter-clockwise", ShowSavedGames()),
    (msg("Statistics"), "chart-bar", ShowStatistics()),
    (msg("Players"), "users", ShowPlayers()),
)


def history_page(
    tab: type[Command],
    room: Room,
    parts: Iterable[Block | None],
    footer: Iterable[Block | None] = (),
    tools: Iterable[Block | None] = (),
    width: float = READABLE,
) -> View:
    """Returns a page under the tabs. `tab` is the kind of command that opens this one."""
    roomy = room.width > 480
    tabs = (
        Button(say, show, icon=icon * roomy, selected=isinstance(show, tab), grow=1)
        for say, icon, show in TABS
    )
    view = page(msg("History"), parts, room, footer, tools, width, ImportRecord())
    bar = row(tabs, padding=(max(0.0, (room.width - READABLE) / 2), 0), gap=4)
    return replace(view, body=column(bar, replace(view.body, grow=1)))
