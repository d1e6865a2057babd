"""Pasting a stat block: what was made of it, and how much of that a Hacker will see."""

from collections.abc import Iterator

from companion.core.errors import GameError
from companion.core.messages import Message, msg, verbatim
from companion.intrusion.editing import verdict
from companion.intrusion.prepared import PreparedSystem, read_prepared
from ui.commands.systems import OpenStatBlock, UsePasted
from ui.view.blocks import Block, Button, Field, Grid, Paste, Text, aside, column, panel, row
from ui.view.intrusion import naming, wording
from ui.view.intrusion.preparing import shared
from ui.view.screen import View, page
from ui.view.theme import Room

BLOCK = "block"  # the name of the field


def understood(prepared: PreparedSystem) -> Message:
    """Returns in one line what a stat block was found to have."""
    system = prepared.system
    kept = {
        msg("Reward"): system.reward,
        msg("Private notes"): prepared.notes,
        msg("Campaign"): prepared.campaign,
    }
    what = (naming.title(system), naming.outline(system), *(say for say in kept if kept[say]))
    return msg("Understood: {what}", what=what)


def _reading(text: str) -> Iterator[Block | None]:
    if not text.strip():
        yield aside(
            msg("Paste it as it is, from a chat or a document. Other text becomes your notes.")
        )
        return
    try:
        prepared, start = read_prepared(text)
    except GameError as error:
        yield Text(error.message, "strong", "warning")
        return
    system, warning = prepared.system, verdict(prepared.system)[1]
    yield Text(understood(prepared), "strong", "gain")
    yield Text(warning, "strong", "danger") if warning else None
    hackers = msg("Hackers: {names}", names=naming.with_pools(start.hackers))
    yield panel(
        Text(shared.SEEN, "aside", "action"),
        Text(naming.title(system), "heading"),
        (aside(msg("{name}: {news}", name=n, news=r)) for n, r in naming.rated_parts(system)),
        aside(hackers) if start.hackers else None,
        (aside(wording.HOUSE_RULES[option]) for option in sorted(start.options)),
        shared.reward_line(system.reward),
        gap=4,
    )
    yield shared.notes_panel(prepared.notes)


def pasting_view(room: Room, text: str) -> View:
    hint = verbatim("Kernel CPU: 4\nKernel Memory: 4\nFirewall #1 Encryption: 5\n…")
    lines = max(6, int(room.height / 20) - 7) if room.wide else 9
    field = Field(BLOCK, shared.PASTE, hint=hint, lines=lines, labelled=False)
    paste = Button(msg("From the clipboard"), Paste(BLOCK), icon="clipboard-text", grow=3)
    use = Button(msg("Use it"), UsePasted(), solid=True, grow=2)
    buttons = row(paste, use, width=min(420, room.width))
    both = Grid((column(field), column(_reading(text))), 340, 2, 16)
    return page(shared.PASTE, [both], room, [buttons], width=1100, dropped=OpenStatBlock())
