"""The Firewalls as cards, each with a place for every die that it needs."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from companion.core.messages import Message, msg, verbatim
from companion.intrusion import filling
from companion.intrusion.rules import Intrusion, Place, Wall
from ui.commands.play import PlaceDice
from ui.view.blocks import (
    POP,
    SHAKE,
    Block,
    Box,
    Dialog,
    Dice,
    DrawnDie,
    Grid,
    Icon,
    Motion,
    Text,
    column,
    meter,
    panel,
    pictured,
    row,
    tinted,
)
from ui.view.drawing.dice import best_fit
from ui.view.intrusion import naming
from ui.view.theme import TARGET, Tone

NARROWEST = 108  # of a card
SMALLEST_DIE = 14  # below this, a bar stands for a Firewall's dice
KERNEL_TONES: tuple[Tone, ...] = ("sky", "violet", "pink", "orange")
KNOCKED_OUT = Motion(y=60, turn=90, opacity=0, seconds=0.5, ease="in")
_TO = pictured(">", "arrow-right", "dim")


def kernel_tone(position: Intrusion, kernel: int) -> Tone:
    """Returns the colour that ties a Kernel's Memory to its Firewalls, if there are several."""
    return KERNEL_TONES[kernel % len(KERNEL_TONES)] if position.system.kernels[1:] else "action"


@dataclass(frozen=True)
class Placement:
    """A round as one device has laid it out so far."""

    position: Intrusion
    place: Place = Place()  # noqa: RUF009
    selected: int | None = None  # the number of the dice that have been picked up
    open: bool = False  # whether this device may place dice now

    @cached_property
    def planned(self) -> tuple[Wall, ...]:
        return self.position.placed(self.place)

    @cached_property
    def after(self) -> Intrusion:
        return self.position.after(self.place)

    @cached_property
    def threatened(self) -> bool:
        """Says whether to show what the coming response would do. A winning roll has none to fear."""
        return self.position.rolled and not filling.can_crack(self.position)

    def targets(self, die: int | None) -> list[int]:
        """Returns the Firewalls that would take a die of that number."""
        walls = range(len(self.position.walls))
        return [at for at in walls if die and filling.fits(self.position, self.place, die, at)]

    @cached_property
    def lit(self) -> list[int]:
        return self.targets(self.selected)


def drop_key(at: int) -> str:
    return f"firewall {at}"


def _offer(now: Placement, at: int, die: int) -> tuple[Message, Tone]:
    """Returns what the selected dice would do in a Firewall that takes them."""
    position, held = now.position, now.planned[at]
    then = position.placed(filling.put(position, now.place, die, at))[at]
    if held.filled and then.value != held.value:
        return msg("Swap out the {value}s", value=held.value), "warning"
    if then.value != die:
        return msg("Storage: {die} {to} {value}", die=die, to=_TO, value=then.value), "action"
    if then.bypassed:
        return msg("Bypass it"), "gain"
    return msg("Place {n}", n=then.filled - held.filled), "action"


def _status(now: Placement, at: int) -> tuple[Message, Tone]:
    wall = now.planned[at]
    if wall.bypassed:
        return msg("Bypassed"), "gain"
    if now.selected and at in now.lit:
        return _offer(now, at, now.selected)
    if wall.authentication > 10:
        return msg("Locked"), "danger"
    takes, later = msg("Takes {n}+", n=wall.authentication), now.after.walls[at].authentication
    if later == wall.authentication or not now.threatened:
        return takes, "dim"
    siren = pictured(msg("Lock Down"), "siren", "danger")
    then = siren if later > 10 else tinted(f"{later}+", "orange")
    return msg("{takes} {to} {then}", takes=takes, to=_TO, then=then), "dim"


def _slots(now: Placement, at: int, size: float, moving: bool) -> Block:
    """Returns a Firewall's dice. Those that the coming response would knock out are red."""
    wall, added = now.planned[at], dict(now.place.dice).get(at, ())
    doomed = now.threatened and now.after.walls[at].filled < wall.filled
    tone: Tone = "gain" if wall.bypassed else "danger" if doomed else "text"
    if size < SMALLEST_DIE:
        count = Text(verbatim(f"{wall.filled}/{wall.encryption}"), "small", lines=1)
        bar = replace(meter(wall.filled, wall.encryption, tone), grow=1, gap=1)
        return row(Dice((DrawnDie(wall.value, tone),), 10, 22), count, bar, gap=4, grow=1)
    kept = wall.filled - len(added)
    dice = [
        DrawnDie(wall.value, tone, opacity=0.7 if now.position.walls[at].bypassed else 1)
    ] * kept
    fresh: Tone = "action" if tone == "text" else tone
    dice += [DrawnDie(wall.value, fresh, enter=Motion(origin=f"group {die}")) for die in added]
    if moving:
        keys = (f"held {at} {wall.value} {n}" for n in range(wall.filled))
        dice = [replace(d, key=key, leave=KNOCKED_OUT) for d, key in zip(dice, keys, strict=True)]
    dice += [DrawnDie(None, "action" if at in now.lit else "dim")] * (wall.encryption - wall.filled)
    return Dice(tuple(dice), 10, size, align="left", grow=1)


def _card(now: Placement, at: int, width: float, height: float, scale: float, keyed: bool) -> Box:
    """Returns one Firewall. Only the cards of a board are `keyed`, so that they move."""
    position, wall, firewall = now.position, now.planned[at], now.position.system.firewalls[at]
    beside, (status, tone) = width > 480 * scale, _status(now, at)
    size = max(12, min(16 * scale, height * 0.3))
    margin, label = min(14, height / 14), size * 11
    most = max(one.encryption for one in position.walls)
    inner = width - 2 * margin - 8
    room = (inner - label - 8, height) if beside else (inner, height - size * 1.25)
    die = best_fit(most, room[0], room[1] - 2 * margin, 64 * scale, 0)[0]
    done, roomy = position.walls[at].bypassed, width > 150
    icon = Icon(
        "lock-open" if wall.bypassed else "shield",
        size * (1.9 if beside else 1.1),
        "gain" if wall.bypassed else kernel_tone(position, firewall.kernel),
        key=f"shield {at} {done}" if keyed else "",
        enter=replace(POP, scale=3, seconds=0.6) if done else None,
    )
    title = naming.firewall_names(position.system, [at])[0]
    if firewall.name:
        title = msg("{n} {name}", n=tinted(str(at + 1), "dim"), name=title)
    name = Text(title if roomy else verbatim(at + 1), "strong", size=size, lines=1, may_cut=True)
    state = Text(status, "aside", tone, size=max(12, size * 0.8), lines=1, may_cut=not roomy)
    if keyed and position.rounds:  # each response shakes it
        state = replace(state, key=f"takes {at} {wall.authentication}", enter=SHAKE)
    slots, lit = _slots(now, at, die, keyed), at in now.lit
    if beside:
        words = column(name, state, gap=0, justify="center", grow=1)
        inside = (row(icon, words, gap=size * 0.6, width=label), slots)
    else:
        inside = (row(icon, replace(name, grow=1), state, gap=4), slots)
    tap = PlaceDice(at, now.selected, str(now.place)) if now.open and not done else None
    holds = msg("{filled} of {needed}", filled=wall.filled, needed=wall.encryption)
    if wall.value:
        holds = msg("{holds}, showing {value}", holds=holds, value=wall.value)
    return panel(
        *inside,
        direction="row" if beside else "column",
        padding=(margin + 4, margin),
        gap=8 if beside else 0,
        edge="action" if lit else None,
        action=tap,
        repeats=True,
        label=verbatim((naming.firewall_title(position.system, at), status, holds)),
        key=drop_key(at) if keyed else "",
    )


def _tiles(now: Placement, width: float, height: float) -> Grid:
    """Returns a small tile for each Firewall, which shows only how full it is."""

    def tile(at: int, wall: Wall) -> Box:
        tone: Tone = "gain" if wall.bypassed else "action" if at in now.lit else "text"
        say = verbatim(f"{wall.filled}/{wall.encryption}")
        return column(
            Text(say, "small", tone, "center", lines=1), justify="center", fill="panel", radius=6
        )

    return Grid(tuple(map(tile, range(len(now.planned)), now.planned)), 40, 12, 3, height=height)


def firewalls(
    now: Placement, width: float, height: float, scale: float = 1, keyed: bool = True
) -> Block:
    """Returns all Firewalls in a space of this size. `scale` magnifies their text and dice.

    If there is no room for their cards, they are tiles, and a tap on those opens the cards.
    """
    count, gap = len(now.planned), 3 if height < 260 else 8
    for across in range(1, int((width + gap) / (NARROWEST + gap)) + 1):
        wide = (width + gap) / across - gap
        tall = (height + gap) / ceil(count / across) - gap
        if tall >= TARGET * max(1, scale):
            cards = tuple(_card(now, at, wide, tall, scale, keyed) for at in range(count))
            return Grid(cards, 1, across, gap, height=height)
    if scale > 1:
        return firewalls(now, width, height, 1, keyed)
    listed = (replace(_card(now, at, 320, 64, 1, False), height=64) for at in range(count))
    every = Dialog(title := msg("Firewalls"), tuple(listed), key="firewalls")
    return column(_tiles(now, width, height), action=every if keyed else None, label=title)
