"""The pages of "Correct the game" for Intrusion.

A page's topic is a word and some numbers: `hacker 1`, `firewall 2`, or `firewall 2 5` once 5s are chosen.
"""

from collections.abc import Iterator

from companion.core.errors import require_range
from companion.core.messages import dice_count, msg, verbatim
from companion.core.text import numbers, split_event, unknown_word
from companion.intrusion.corrections import RenameHacker, SetFirewall, SetPool, held_values
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import MOST_DICE
from ui.commands.play import Correct, ShowCorrections
from ui.view.blocks import (
    Block,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Field,
    Grid,
    aside,
    blocks,
    heading,
)
from ui.view.intrusion import naming, wording
from ui.view.play.presenter import CORRECT_THE_GAME

NEAR = 7  # pools this much smaller and larger are offered


def _overview(position: Intrusion) -> Iterator[Block]:
    yield aside(msg("The table is right. Each correction is logged, and can be undone."))
    walls = (
        Button(
            naming.firewall_title(position.system, at),
            ShowCorrections(f"firewall {at + 1}"),
            wording.held(wall.value, wall.filled),
        )
        for at, wall in enumerate(position.walls)
    )
    hackers = (
        Button(verbatim(name), ShowCorrections(f"hacker {seat}"), dice_count(pool), "pink")
        for seat, (name, pool) in enumerate(position.hackers, 1)
    )
    yield from (Grid(tuple(walls), 150, 3), Grid(tuple(hackers), 150, 3))


def _firewall(position: Intrusion, at: int, value: int | None) -> Iterator[Block]:
    wall = position.walls[at]
    keys = (
        DrawnDie(
            n,
            "warning" if n == value else "action",
            action=ShowCorrections(f"firewall {at + 1} {n}"),
        )
        for n in held_values(position, at)
    )
    yield from (heading(msg("Which number does it hold?")), Dice(tuple(keys), 10, role="keys"))
    if value:
        counts = (
            Button(
                verbatim(count),
                Correct(str(SetFirewall(at, (value,) * count))),
                tone="gain" if count == wall.encryption else "text",
                selected=(value, count) == (wall.value, wall.filled),
            )
            for count in range(1, wall.encryption + 1)
        )
        yield from (heading(msg("How many?")), Grid(tuple(counts), 52, 10))
    yield Button(msg("It holds no dice"), Correct(str(SetFirewall(at))), selected=not wall.filled)


def _hacker(position: Intrusion, seat: int) -> Iterator[Block]:
    name, pool = position.hackers[seat]
    most = min(pool + NEAR, MOST_DICE - position.pool + pool)
    if position.awaiting == "roll" and not position.dice:
        pools = (
            Button(verbatim(n), Correct(str(SetPool(name, n))), selected=n == pool)
            for n in range(max(1, pool - NEAR), most + 1)
        )
        yield from (heading(msg("The pool of dice")), Grid(tuple(pools), 52, 10))
    elif position.dice:
        yield aside(msg("A pool changes between rounds. End this one, or undo its roll."))
    rename = Correct(str(RenameHacker(name, "")))
    yield Field(f"name {seat}", msg("Name"), name, command=rename, submit=msg("Rename"))


def page(position: Intrusion, topic: str) -> Dialog:
    """Returns one page of the corrections. Raises GameError for a topic that there is not."""
    word, rest = split_event(topic)
    match word, numbers(rest):
        case "", ():
            return Dialog(CORRECT_THE_GAME, blocks(_overview(position)))
        case "firewall", (number, *chosen):
            require_range(msg("A Firewall's number"), number, 1, len(position.walls))
            at = number - 1
            value = chosen[0] if chosen else position.walls[at].value
            title = naming.firewall_title(position.system, at)
            return Dialog(title, blocks(_firewall(position, at, value)))
        case "hacker", (seat,):
            require_range(msg("A seat's number"), seat, 1, len(position.hackers))
            name = verbatim(position.hackers[seat - 1].name)
            return Dialog(name, blocks(_hacker(position, seat - 1)))
    raise unknown_word(topic, ("firewall 1", "hacker 1"))
