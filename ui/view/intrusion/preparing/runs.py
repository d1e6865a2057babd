"""The GM's screen: each run as a small live board, and tonight's line-up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.core.advice import Chance
from companion.core.messages import Message, msg, verbatim
from companion.intrusion.rules import Intrusion, RunStatus
from ui.commands.gm import (
    ChangePlanned,
    CloseRun,
    DropPlanned,
    HandOutPlanned,
    HandOver,
    LendDevice,
    NextCombatTurn,
    PutPlannedFirst,
    ShowCode,
    StartPlanned,
    WatchRun,
)
from ui.commands.online import ShareOnline
from ui.commands.starting import ShowSetup
from ui.view.blocks import (
    FADE,
    Block,
    Box,
    Button,
    Dialog,
    Grid,
    Icon,
    Text,
    aside,
    blocks,
    column,
    heading,
    panel,
    row,
    switch,
)
from ui.view.blocks.menus import menu_of, three_dots
from ui.view.intrusion import naming, wording
from ui.view.intrusion.playing import board, endings
from ui.view.intrusion.preparing import shared
from ui.view.play.lending import lend_button
from ui.view.screen import View
from ui.view.theme import Room, Tone

SIDE, GAP, MARGIN = 300, 12, 10
LIBRARY = msg("Library of Systems")


@dataclass(frozen=True)
class FollowedRun:
    id: str
    position: Intrusion
    notes: str
    chance: Chance | None  # of cracking the System, once it has been worked out
    handed_out: bool  # or else it is on the table
    paced: bool
    held: bool  # whether it waits for the next combat turn
    shared: bool | None  # whether it goes to the online table, or None if that is not a choice


def _secret(icon: str, tone: Tone, title: Message, text: str) -> Box | None:
    """Returns the start of the notes or the reward. A tap shows all of it."""
    words = Text(verbatim(text), "aside", lines=3, may_cut=True, grow=1)
    whole = Dialog(title, (Text(verbatim(text)),), key=f"{icon} {hash(text)}")
    return row(Icon(icon, 20, tone), words, padding=(4, 2), action=whole) if text else None


def _menu(run: FollowedRun) -> Dialog:
    effect = msg("Its code stops working. The run stays in History.")
    close = Button(msg("Close this run"), CloseRun(run.id), effect, "danger", icon="x")
    online = switch(
        msg("Share with the online table"), bool(run.shared), ShareOnline(run.id, not run.shared)
    )
    return menu_of(
        naming.title(run.position.system),
        None if run.shared is None else online,
        lend_button(LendDevice(id=run.id)),
        close if run.handed_out else None,
    )


def _buttons(run: FollowedRun) -> Box:
    second = None
    if run.handed_out and not run.position.awaiting:
        second = Button(msg("Close"), CloseRun(run.id), icon="x", grow=1)
    elif run.handed_out:
        second = Button(msg("Code and terms"), ShowCode(run.id), grow=2)
    elif run.position.awaiting:
        second = Button(shared.TO_A_PHONE, HandOver(run.id), grow=2)
    return row(Button(msg("Open"), WatchRun(run.id), grow=1), second, three_dots(_menu(run)), gap=6)


def _card(run: FollowedRun, width: float, row_height: float) -> Box:
    position, running = run.position, run.position.status is RunStatus.RUNNING
    alarm: Tone | None = "danger" if position.last_chance else None
    state = shared.chance_text(run.chance) if running else None
    if run.held:
        state = Text(msg("Waiting for the next combat turn"), "aside", "warning")
    elif position.awaiting == "backtrace":
        state = Text(wording.prompt(position), "aside", "danger")
    who = naming.with_pools(position.hackers)
    who = who if run.handed_out else msg("{who}, at the table", who=who)
    return column(
        Text(naming.title(position.system), "heading", lines=1, may_cut=True),
        row(Text(who, "aside", "dim", lines=1, may_cut=True, grow=1), state),
        board.small_board(position, width - 2 * MARGIN, board.rows_high(position, row_height)),
        _secret("note", "pink", msg("Private notes"), run.notes),
        _secret("gift", "warning", msg("Reward"), position.system.reward),
        Box(grow=1),
        _buttons(run),
        gap=4,
        padding=MARGIN,
        edge=(alarm or "edge") if running else endings.finale(position).tone,
        key=f"run {run.id}",
        enter=FADE,
    )


def _boards(runs: Sequence[FollowedRun], width: float, height: float) -> Block:
    if not runs:
        how = msg(
            "Hand a System to a Hacker, and get on with the game. Every run shows here as it is played."
        )
        words = Text(how, tone="dim", align="center", size=18)
        return column(
            Icon("detective", 96, "edge"), words, justify="center", padding=(width / 8, 24), grow=1
        )
    across = max(1, min(len(runs), int((width + GAP) / (290 + GAP))))
    wide = (width + GAP) / across - GAP
    walls = min(5, max(len(run.position.walls) for run in runs))
    each = max(54, min(110, (height - 300) / walls)) if len(runs) == across else 54
    return Grid(tuple(_card(run, wide, each) for run in runs), 1, across, GAP)


def _planned(key: str, start: Intrusion) -> Box:
    title = naming.title(start.system)
    menu = menu_of(
        title,
        Button(shared.TO_A_PHONE, HandOutPlanned(key), icon="device-mobile"),
        Button(msg("Start it here"), StartPlanned(key), icon="play"),
        Button(msg("Change the Hackers"), ChangePlanned(key), icon="users"),
        Button(msg("Make it the next"), PutPlannedFirst(key), icon="arrow-line-up"),
        Button(msg("Take it off the list"), DropPlanned(key), tone="danger", icon="x"),
    )
    words = column(
        Text(title, "strong", lines=1, may_cut=True),
        Text(naming.with_pools(start.hackers), "aside", "dim", lines=1, may_cut=True),
        gap=0,
        grow=1,
    )
    dots = Icon("dots-three-vertical", 22, "dim", outline=True)
    return row(words, dots, padding=(12, 6), fill="control", action=menu, key=f"planned {key}")


def _line_up(planned: dict[str, Intrusion]) -> Iterator[Block | None]:
    yield heading(msg("Tonight"))
    if not planned:
        yield aside(msg("Line up Systems from the library, and hand out each with one tap."))
    yield from (_planned(key, start) for key, start in planned.items())
    yield Button(LIBRARY, ShowSetup(Intrusion.GAME), icon="books") if planned else None


def _next(planned: dict[str, Intrusion], has_phones: bool) -> Button:
    """Returns the button that begins another run: the next in the line-up, or one from the library."""
    if not planned:
        return Button(LIBRARY, ShowSetup(Intrusion.GAME), solid=True, icon="books")
    key = next(iter(planned))
    say = msg("Hand out the next") if has_phones else msg("Start the next")
    command = HandOutPlanned(key) if has_phones else StartPlanned(key)
    return Button(say, command, solid=True, icon="paper-plane-tilt")


def runs_view(
    runs: Sequence[FollowedRun], planned: dict[str, Intrusion], has_phones: bool, room: Room
) -> View:
    """Returns the GM's screen. `planned` has the start of each run in the line-up, by its key."""
    paced = any(run.paced and run.position.awaiting for run in runs)
    turn = Button(
        msg("Next combat turn"), NextCombatTurn(), tone="warning", solid=True, icon="sword"
    )
    top = blocks(_next(planned, has_phones), turn if paced else None)
    tonight = panel(_line_up(planned))
    if room.wide:
        boards = _boards(runs, room.width - SIDE - GAP, room.height)
        side = column(top, column(tonight, scrolls=True, grow=1, key="tonight"), width=SIDE)
        body = row(column(boards, scrolls=True, grow=1, key="page"), side, gap=GAP)
    else:
        boards = replace(_boards(runs, room.width, 0), grow=0)
        body = column(column(boards, tonight, gap=GAP, scrolls=True, grow=1, key="page"), top[::-1])
    return View(msg("GM's screen"), body, awake=bool(runs))
