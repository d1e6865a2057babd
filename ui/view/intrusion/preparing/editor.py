"""The editor of a System: its ratings with what each means, its texts, and how hard it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.core.messages import Message, dice_count, msg, verbatim
from companion.intrusion import editing
from companion.intrusion.designer import Difficulty
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.system import MOST_FIREWALLS, MOST_KERNELS, RANGES, RATINGS, System
from ui.commands import Answer, Command
from ui.commands.systems import (
    AddFirewall,
    AddKernel,
    AddStorage,
    DesignSystem,
    PrintEdited,
    RemoveFirewall,
    RemoveKernel,
    RemoveStorage,
    RunEdited,
    SaveEdited,
    SetChartedPool,
    SetRating,
    SetStorage,
    ShowDesigner,
)
from ui.view.blocks import (
    Bar,
    Block,
    Box,
    Button,
    Dialog,
    Field,
    Grid,
    Icon,
    Text,
    aside,
    bars,
    blocks,
    column,
    flow,
    panel,
    row,
    stepper,
)
from ui.view.intrusion import naming
from ui.view.intrusion.preparing import shared
from ui.view.intrusion.preparing.hackers import POOLS
from ui.view.play.advice import figure
from ui.view.screen import View
from ui.view.theme import Room

DIFFICULTIES = {90: msg("Easy"), 65: msg("Fair"), 40: msg("Hard"), 15: msg("Brutal")}
MEANINGS = {
    "cpu": msg("Rolls that the Hacker gets before this Kernel starts to respond."),
    "memory": msg("The most dice of one roll that go into this Kernel's Firewalls."),
    "motherboard": msg("How much each response adds to the standing Firewalls."),
    "power_supply": msg("The most Firewalls that this Kernel may have."),
    "video_card": msg("How much of a response raises Encryption instead of Authentication."),
    "storage": msg("Turns one number into another as it is placed in this Kernel's Firewalls."),
    "encryption": msg("Dice needed to bypass it, all of one number."),
    "authentication": msg("The lowest number that it takes. Above 10 is Lock Down."),
}
AGAINST = msg("Against a pool of")
FACES = range(1, 11)


@dataclass(frozen=True)
class EditorState:
    prepared: PreparedSystem
    pool: int
    difficulty: Difficulty | None  # the latest that was worked out
    outdated: bool  # whether that is for other ratings or another pool
    unsaved: bool
    campaigns: Sequence[str] | None  # the GM's, or None on a device that saves nothing
    news: Message | None  # such as what was made of a stat block


def _ratings(part: object, at: int, names: Iterable[str]) -> Grid:
    def rating(name: str) -> Box:
        low, high = RANGES[name]
        change = partial(SetRating, name, at)
        steps = stepper(RATINGS[name], getattr(part, name), range(low, high + 1), change)
        meaning = Text(MEANINGS[name], "small", "dim")
        return column(steps, meaning, row(height=4), gap=0, padding=(10, 0), fill="control")

    return Grid(tuple(map(rating, names)), 230)


def _titled(icon: Icon, title: Message, middle: Block, remove: Command | None) -> Box:
    button = Button(msg("Remove {what}", what=title), remove, icon="trash", quiet=True)
    return row(icon, Text(title, "heading", icon.tone, lines=1), replace(middle, grow=1), button)


def _name(field: str, of: Message, name: str) -> Field:
    return Field(field, msg("Name of {what}", what=of), name, msg("Name"), labelled=False)


def _kernel(system: System, at: int) -> Iterator[Block]:
    kernel, title = system.kernels[at], msg("Kernel {n}", n=at + 1)
    remove = RemoveKernel(at) if system.kernels[1:] else None
    yield _titled(Icon("cpu", 24, "pink"), title, _name(f"kernel {at}", title, kernel.name), remove)
    yield _ratings(kernel, at, editing.KERNEL_RATINGS)
    for slot, (old, new) in enumerate(kernel.storage):
        icon = Icon("hard-drives", 24, "warning")
        meaning = Text(MEANINGS["storage"], "small", "dim")
        yield _titled(icon, msg("Storage"), meaning, RemoveStorage(at, slot))
        pair = (
            stepper(msg("A placed"), old, FACES, partial(SetStorage, at, slot, becomes=new)),
            stepper(msg("becomes"), new, FACES, partial(SetStorage, at, slot, old)),
        )
        yield Grid(tuple(replace(one, padding=(10, 0), fill="control") for one in pair), 230)
    for wall in system.guarding(at):
        firewall, title = system.firewalls[wall], msg("Firewall {n}", n=wall + 1)
        name = _name(f"firewall {wall}", title, firewall.name)
        drop = RemoveFirewall(wall) if system.firewalls[1:] else None
        yield _titled(Icon("shield", 24, "action"), title, name, drop)
        yield _ratings(firewall, wall, editing.FIREWALL_RATINGS)
    room = len(system.firewalls) < MOST_FIREWALLS, len(kernel.storage) < editing.MOST_STORAGES
    yield row(
        Button(msg("Add a Firewall"), AddFirewall(at) if room[0] else None, grow=1),
        Button(msg("Add Storage"), AddStorage(at) if room[1] else None, grow=1),
    )


def _texts(state: EditorState) -> Iterator[Block]:
    prepared = state.prepared
    reward = msg("Reward, which the Hacker sees on cracking the System")
    yield Field("reward", reward, prepared.system.reward, lines=2)
    yield Field("notes", shared.NOTES, prepared.notes, lines=5)
    if state.campaigns is not None:
        yield Field("campaign", msg("Campaign"), prepared.campaign)
        yield flow(
            Button(verbatim(name), Answer("campaign", name), selected=name == prepared.campaign)
            for name in state.campaigns
        )


def _difficulty(state: EditorState) -> Box:
    """Returns the chance of cracking the System for the pool, and for smaller and larger ones."""
    chart: list[Block] = [aside(msg("Thinking…"))]
    if found := state.difficulty:
        rows = [
            Bar(dice_count(n), c.win, verbatim(figure(c)), "action" if n == found.pool else "edge")
            for n, c in found.chances.items()
        ]
        span = "–".join(map(str, sorted(set(found.rolls))))
        own = shared.chance_text(found.chances[found.pool], "heading")
        chart = [own, bars(rows, level=1), aside(msg("Likely rolls: {rolls}", rolls=span))]
    return panel(
        stepper(AGAINST, state.pool, POOLS, SetChartedPool),
        column(chart, height=166, opacity=0.5 if state.outdated else 1, justify="center"),
        Button(shared.MAKE, ShowDesigner(), icon="magic-wand"),
        gap=6,
    )


def _footer(state: EditorState, room: Room) -> Box:
    """Returns the rule that the System breaks, or else its chance, with Save and Run."""
    valid, problem = editing.verdict(state.prepared.system)
    found = None if state.outdated else state.difficulty
    chance = shared.chance_text(found.chances[found.pool] if found else None)
    say = msg("Save") if state.unsaved else msg("Saved")
    save = Button(say, SaveEdited() if valid and state.unsaved else None)
    run = Button(msg("Run it"), RunEdited() if valid else None, solid=True)
    line = Text(problem, tone="danger") if problem else chance
    buttons = [run] if state.campaigns is None else [save, run]
    return shared.footer(line, room, *buttons)


def editor_view(state: EditorState, room: Room) -> View:
    system = state.prepared.system
    full = len(system.kernels) >= MOST_KERNELS or len(system.firewalls) >= MOST_FIREWALLS
    parts = blocks(
        Text(state.news, "strong", "gain") if state.news else None,
        Field("name", msg("Name"), system.name),
        None if room.wide else _difficulty(state),
        (panel(_kernel(system, at)) for at in range(len(system.kernels))),
        Button(msg("Add a Kernel"), None if full else AddKernel(), icon="plus"),
        _texts(state),
    )
    body = column(parts, gap=12, scrolls=True, grow=1, key="page")
    if room.wide:
        side = column(_difficulty(state), width=min(400, room.width * 0.4), scrolls=True)
        body = row(body, side, gap=16, grow=1)
    tool = Button(shared.PRINT, PrintEdited(), icon="printer", quiet=True)
    return View(naming.title(system), column(body, _footer(state, room)), (tool,))


def designer_dialog(pool: int, busy: bool) -> Dialog:
    """Returns the sheet that asks for a pool, and for its chance against the System to be made."""
    if busy:
        thinking = Text(msg("Thinking…"), "heading", "dim", "center", height=120)
        return Dialog(shared.MAKE, (thinking,))
    levels = (Button(say, DesignSystem(n), verbatim(f"{n}%")) for n, say in DIFFICULTIES.items())
    own = Field(
        "chance", msg("Or any chance, in %"), "60", kind="number", command=DesignSystem(),
        fills="chance", submit=msg("Make it"),
    )  # fmt: skip
    parts = (
        panel(stepper(AGAINST, pool, POOLS, SetChartedPool), padding=(12, 6)),
        aside(msg("How likely should they be to crack it?")),
        Grid(tuple(levels), 70, height=60),
        own,
    )
    return Dialog(shared.MAKE, parts)
