"""The list of Systems: searched, grouped by campaign, and with the chosen Hackers' chances."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.core.advice import Chance
from companion.core.messages import Message, msg, plural
from companion.intrusion.library import Character, SystemDraft
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from companion.intrusion.team import Team
from ui.commands import Answer, Back
from ui.commands.starting import ShowRulesOf
from ui.commands.systems import (
    BuildSystem,
    ChooseSystem,
    DeleteSystem,
    DiscardDraft,
    DuplicateSystem,
    EditSystem,
    ExportSystem,
    LineUpSystem,
    OpenStatBlock,
    PrintSystem,
    ResumeDraft,
    ShowDesigner,
    ShowPasting,
)
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Button,
    Dialog,
    Field,
    Grid,
    Icon,
    PickFile,
    Text,
    aside,
    blocks,
    column,
    heading,
    meter,
    row,
)
from ui.view.blocks.menus import menu_of, three_dots
from ui.view.intrusion import naming
from ui.view.intrusion.preparing import hackers, shared
from ui.view.screen import View, page
from ui.view.theme import Room

SEARCH, LISTED = "search", "listed"  # the names of two answers
AT_A_TIME = 30  # Systems


class ListedSystem(NamedTuple):
    prepared: PreparedSystem
    saved: bool  # or else ready-made
    group: Message
    chance: Chance | None = None


def _card(icon: Icon, lines: list[Block], tap: Action, beside: Button) -> Box:
    words = column(lines, gap=3, grow=1, justify="center")
    return row(
        row(icon, words, gap=12, padding=12, action=tap, grow=1), beside, gap=0, fill="panel"
    )


def _menu(listed: ListedSystem) -> Dialog:
    which = listed.prepared.system.name, listed.saved
    export = msg("Export, with your notes") if listed.prepared.notes else msg("Export")
    delete = Button(msg("Delete"), DeleteSystem(*which), tone="danger", icon="trash")
    return menu_of(
        naming.title(listed.prepared.system),
        Button(msg("Edit"), EditSystem(*which), icon="pencil-simple"),
        Button(shared.LINE_UP, LineUpSystem(*which), icon="queue"),
        Button(msg("Duplicate"), DuplicateSystem(*which), icon="copy"),
        Button(shared.PRINT, PrintSystem(*which), icon="printer"),
        Button(export, ExportSystem(*which), icon="export"),
        delete if listed.saved else None,
    )


def _system(listed: ListedSystem) -> Box:
    system, chance = listed.prepared.system, shared.chance_text(listed.chance)
    lines: list[Block] = [
        Text(naming.title(system), "heading", lines=2, may_cut=True),
        aside(naming.outline(system)),
        meter(round(100 * listed.chance.win) if listed.chance else 0, 100, chance.tone, 6),
        chance,
    ]
    choose = ChooseSystem(system.name, listed.saved)
    return _card(Icon("cpu", 36, "pink"), lines, choose, three_dots(_menu(listed)))


def _draft(key: str, draft: SystemDraft) -> Box:
    system = draft.prepared.system
    title = Text(naming.title(system), "heading", lines=1, may_cut=True)
    discard = Button(msg("Discard"), DiscardDraft(key), icon="trash", quiet=True)
    icon = Icon("pencil-simple", 36, "warning")
    return _card(icon, [title, aside(naming.outline(system))], ResumeDraft(key), discard)


def _section(title: Message, cards: Iterator[Block], across: int) -> tuple[Block, Block]:
    shown = tuple(cards)
    return heading(title), Grid((*shown, *[Box()] * (across - len(shown))), 1, across)


def library_view(
    room: Room,
    systems: Sequence[ListedSystem],
    more: int,
    drafts: Mapping[str, SystemDraft],
    team: Team,
    saved_hackers: Sequence[Character],
) -> View:
    """Returns the library. `more` is how many further Systems match the search and are not listed."""
    done = Button(msg("Done"), Back(), solid=True, grow=1)
    choosing = blocks(hackers.choosing(team, saved_hackers))
    who = Dialog(hackers.WHO, choosing, (done,), stays=True, key="who")
    chances = msg("Chances for: {who}", who=hackers.summary(team))
    hint = msg("Search names, campaigns and notes")
    top = (
        Button(chances, who, icon="users", align="left"),
        Field(SEARCH, msg("Search"), hint=hint, labelled=False),
    )
    ways = (
        Button(shared.MAKE, ShowDesigner(), icon="magic-wand"),
        Button(msg("Build one"), BuildSystem(), icon="wrench"),
        Button(shared.PASTE, ShowPasting(), icon="clipboard-text"),
        Button(msg("Open a file"), PickFile(OpenStatBlock()), icon="folder-open"),
    )
    parts: list[Block] = [Grid(ways, 150, 4 if room.width > 700 else 2), Grid(top, 300, 2)]
    across = max(1, min(3, int(room.width / 340)))
    if drafts:
        parts += _section(msg("Not saved yet"), map(_draft, drafts, drafts.values()), across)
    for title, group in groupby(systems, lambda one: one.group):
        parts += _section(title, (_system(one) for one in group), across)
    if more:
        say = plural("Show {n} more", "Show {n} more", min(AT_A_TIME, more))
        parts.append(Button(say, Answer(LISTED, str(len(systems) + AT_A_TIME))))
    if not (systems or drafts):
        parts.append(aside(msg("No System matches the search.")))
    rules = Button(msg("Rules"), ShowRulesOf(Intrusion.GAME), icon="book-open", quiet=True)
    return page(msg("Choose a System"), parts, room, (), [rules], 1240, OpenStatBlock())
