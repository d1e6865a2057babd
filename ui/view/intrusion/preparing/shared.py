"""Parts that several of the screens for preparing a run have."""

from dataclasses import replace

from companion.core.advice import Chance
from companion.core.messages import msg, verbatim
from ui.view.blocks import Box, Button, Text, column, panel, row
from ui.view.play.advice import with_margin
from ui.view.theme import Room, Style, Tone

MAKE, PASTE, PRINT = msg("Make me a System"), msg("Paste a stat block"), msg("Print it")
LINE_UP, TO_A_PHONE = msg("Line up for tonight"), msg("Hand to a phone")
NOTES, SEEN = msg("Private notes, which no Hacker sees"), msg("The Hacker will see")


def chance_text(chance: Chance | None, style: Style = "aside") -> Text:
    """Returns the chance of cracking a System in its colour, or dots while it is worked out."""
    if chance is None:
        return Text(verbatim("…"), style, "dim")
    tone: Tone = "gain" if chance.win >= 0.6 else "warning" if chance.win >= 0.3 else "danger"
    return Text(msg("{chance} to crack it", chance=with_margin(chance)), style, tone)


def reward_line(reward: str) -> Text | None:
    return Text(msg("On cracking it: {reward}", reward=reward), tone="warning") if reward else None


def notes_panel(notes: str) -> Box | None:
    return panel(Text(NOTES, "aside", "pink"), Text(verbatim(notes)), gap=4) if notes else None


def footer(line: Text, room: Room, *buttons: Button) -> Box:
    """Returns a line of text with buttons, which stand beside it or under it."""
    line = replace(line, style="strong", lines=3, may_cut=True, grow=int(room.wide))
    shown = row((replace(one, grow=1) for one in buttons), width=360 if room.wide else 0)
    return row(line, shown) if room.wide else column(line, shown, gap=4)
