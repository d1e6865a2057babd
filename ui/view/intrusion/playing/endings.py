"""The end of a run: a crack with its reward, a Lock Down with its Backtrace, or a disconnect."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.messages import Message, msg, plural, verbatim
from companion.intrusion.rules import Intrusion, RunStatus
from ui.commands.history import ShowReview
from ui.commands.play import PlayNumber, Rematch
from ui.view.blocks import (
    POP,
    SHAKE,
    Block,
    Box,
    Button,
    Copy,
    Dialog,
    Field,
    Icon,
    Text,
    blocks,
    column,
    panel,
    row,
)
from ui.view.intrusion import naming, wording
from ui.view.play.guide import lesson_panel
from ui.view.play.notes import note_lines
from ui.view.play.state import PlayState
from ui.view.theme import Tone

State = PlayState[Intrusion]
TIERS_OFFERED = 5


class Finale(NamedTuple):
    icon: str
    tone: Tone
    title: Message
    line: Message


def finale(position: Intrusion) -> Finale:
    """Returns how a run that is no longer going is shown."""
    names, system = wording.names(position), naming.title(position.system)
    if position.status is RunStatus.CRACKED:
        rolls = plural("{n} roll", "{n} rolls", position.rolls)
        line = msg(
            "{names} broke into {system} in {rolls}.", names=names, system=system, rolls=rolls
        )
        return Finale("lock-key-open", "gain", msg("Cracked"), line)
    if position.status is RunStatus.DISCONNECTED:
        return Finale("plugs", "sky", msg("Disconnected"), wording.NOTHING_EARNED)
    if position.awaiting:
        line = msg("{walls} held. They are tracing you.", walls=wording.firewalls(position, False))
        return Finale("siren", "danger", msg("Lock Down"), line)
    results = wording.sentences([*wording.backtraces(position)] or [wording.outcome(position)])
    if wording.traced(position):
        return Finale("crosshair", "danger", msg("Traced"), results)
    return Finale("person-simple-run", "warning", msg("Got away"), results)


def _tier_command(position: Intrusion, name: str, tier: int = 0) -> PlayNumber:
    return PlayNumber(f"backtrace {name}" if position.hackers[1:] else "backtrace", tier)


def _any_tier(position: Intrusion) -> Dialog:
    """Returns a field for each Hacker who has yet to report, to take any Tier in any order."""
    fields = (
        Field(
            f"tier {name}", msg("Tier rolled by {name}", name=name), kind="number", fills="value",
            command=_tier_command(position, name), submit=msg("Record it"),
        )
        for name in position.unreported
    )  # fmt: skip
    results = map(Text, wording.backtraces(position))
    return Dialog(msg("Backtrace"), blocks(results, fields), key="tiers")


def _backtrace(state: State, size: float) -> Box:
    """Returns the Tier that is needed, and asks one Hacker for theirs: a phone's own, or the next."""
    position, needed = state.position, state.position.tier_needed or 0
    heading = Text(wording.prompt(position), "heading", align="center", size=size, lines=1)
    own = [name for name in position.unreported if name.casefold() == state.viewer.casefold()]
    if not (state.acting and position.unreported):
        return panel(heading, padding=size)
    name, lowest = (own or position.unreported)[0], max(0, needed + 2 - TIERS_OFFERED)
    tiers = (
        Button(
            verbatim(tier), _tier_command(position, name, tier), grow=1, keys=(str(tier),),
            tone="gain" if tier >= needed else "text",
        )
        for tier in range(lowest, lowest + TIERS_OFFERED)
    )  # fmt: skip
    other = Button(msg("Another Tier"), _any_tier(position), icon="dots-three", quiet=True)
    ask = msg("{name}, which Tier did you roll?", name=name)
    asking = Text(ask, "aside", "dim", "center", lines=2, may_cut=True)
    return panel(heading, asking, row(tiers, other, gap=6, height=48))


def _reward(reward: str, size: float) -> Box:
    words = Text(verbatim(reward), "strong", "warning", size=size, lines=4, may_cut=True, grow=1)
    whole = Dialog(msg("Reward"), (Text(verbatim(reward)),), lasting=True)
    gift = Icon("gift", size * 1.8, "warning")
    return panel(gift, words, direction="row", gap=12, tint="warning", action=whole)


def _afterwards(state: State) -> Box:
    lines = tuple(wording.report(state.position))
    copy = Button(msg("Copy the report"), Copy(lines), solid=True, icon="copy", grow=1)
    report = Dialog(
        msg("Report"), blocks(map(Text, lines), state.afterwards), (copy,), lasting=True
    )
    others = row(
        Button(msg("Report"), report, grow=1),
        Button(msg("Run it again"), Rematch(), grow=1.4),
        Button(msg("Review"), ShowReview(), grow=1),
        gap=6,
    )
    return column(row(copy, height=48), others, gap=6)


def ending(state: State) -> Block:
    position, room, end = state.position, state.room, finale(state.position)
    side_by_side = room.wide and room.height < 560
    scale = min(room.height / (420 if state.watching or side_by_side else 580), 1.7)
    if state.lesson and not room.wide:
        scale = 0.75
    motion = SHAKE if end.tone == "danger" else replace(POP, scale=2.5, seconds=0.5)
    news = column(
        Icon(end.icon, 96 * scale, end.tone, key=f"ending {end.icon}", enter=motion),
        Text(end.title, "giant", end.tone, "center", 48 * scale, lines=1),
        Text(end.line, align="center", size=max(15, 18 * scale), lines=3, may_cut=True),
        justify="center",
        gap=6,
    )
    size = 19 * (scale if state.watching else 1)
    below = column(
        _reward(position.reward, size) if position.reward else None,
        state.lesson and lesson_panel(state.lesson),
        _backtrace(state, size) if position.awaiting else None,
        None if position.awaiting or state.watching else _afterwards(state),
        note_lines(state.notes) if state.notes else None,
        justify="center",
    )
    if side_by_side and below.blocks:
        return row(replace(news, grow=1), replace(below, grow=1), gap=16)
    margin = max(0.0, (room.width - (900 if state.watching else 520)) / 2)
    return column(news, below, gap=16 * scale, padding=(margin, 0), justify="center")
