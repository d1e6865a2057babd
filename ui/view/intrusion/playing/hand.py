"""The roll while it is being placed: its dice in groups, the Memory that is left, and Confirm."""

from collections import Counter
from dataclasses import replace

from companion.core.messages import Message, msg
from companion.intrusion import filling
from companion.intrusion.countdown import about_to_lock
from companion.intrusion.rules import Place, RunStatus
from ui.commands.play import Arrange, ConfirmMove, PlaceDice, SelectDice
from ui.view.blocks import (
    LAND,
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Icon,
    Text,
    flow,
    meter,
    row,
    tinted,
)
from ui.view.drawing.dice import SPACING
from ui.view.drawing.stacking import broken_into_lines
from ui.view.intrusion import naming, wording
from ui.view.intrusion.playing.firewalls import Placement, drop_key, kernel_tone
from ui.view.theme import TARGET, Tone

SELECT_FIRST = msg("Tap some dice, then a Firewall.")
SMALLEST_DIE, MARGIN = 20, 4


def _gap(size: float) -> float:
    """Returns the space between groups of dice of this size."""
    return max(6, (size - 20) / 2.5)


def _group_width(count: int, size: float) -> float:
    return max(TARGET, count * size * (1 + SPACING) - size * SPACING + 2 * MARGIN)


def _die_size(counts: list[int], width: float, height: float, largest: int) -> int:
    """Returns the largest size at which groups of so many dice fit a space, or 0 if none does."""
    for size in range(largest, SMALLEST_DIE - 1, -2):
        widths = [_group_width(count, size) for count in counts]
        lines = len(broken_into_lines(widths, width, _gap(size)))
        tall = lines * (max(TARGET, size + 2 * MARGIN) + _gap(size)) - _gap(size)
        if max(widths) <= width and tall <= height:
            return size
    return 0


def groups(now: Placement, width: float, height: float, largest: int) -> Box:
    """Returns every die of the roll, with equal ones together. A placed die leaves its outline.

    If they do not all fit, one die and a count stand for each group.
    """
    position, rolled = now.position, Counter(now.position.dice)
    left = filling.in_hand(position, now.place)
    each = _die_size([*rolled.values()], width, height, largest)
    size = each or _die_size([1] * len(rolled), width, height, largest) or SMALLEST_DIE

    def group(value: int, count: int) -> Box:
        targets, selected = now.targets(value), value == now.selected
        die = DrawnDie(value, dimmed=position.rolled and not targets)
        dice = [die] * left[value] + [DrawnDie(None)] * (count - left[value])
        if not each:
            dice = [replace(dice[0], badge=str(left[value]))]
        drops = ((drop_key(at), PlaceDice(at, value, str(now.place), True)) for at in targets)
        return row(
            Dice(tuple(dice), 10, size, "roll", rows=1, grow=1),
            width=_group_width(len(dice), size),
            height=max(TARGET, size + 2 * MARGIN),
            fill="control" if targets else None,
            tint="action" if selected else None,
            edge="action" if selected else None,
            action=SelectDice(None if selected else value) if now.open and left[value] else None,
            selected=selected if now.open else None,
            drops=tuple(drops) if now.open else (),
            keys=(str(value % 10),),
            label=wording.held(value, left[value]),
            key=f"group {value}",
            enter=replace(LAND, turn=0, delay=value * 0.02),
        )

    shown = (group(*pair) for pair in sorted(rolled.items()))
    return flow(shown, gap=_gap(size), justify="center", grow=1)


def memory(now: Placement, scale: float = 1) -> Box:
    """Returns how many more dice each Kernel with a standing Firewall takes from this roll."""
    position, system = now.position, now.position.system
    free = {
        at: kernel.memory - sum(len(d) for wall, d in now.place.dice if wall in system.guarding(at))
        for at, kernel in enumerate(system.kernels)
        if not all(position.walls[wall].bypassed for wall in system.guarding(at))
    }
    figures = tuple(tinted(str(left), kernel_tone(position, at)) for at, left in free.items())
    say = Text(msg("Memory {free}", free=figures), "aside", size=14 * scale, lines=1, may_cut=True)
    shown: list[Block] = [Icon("memory", 18 * scale, "dim"), say]
    if len(system.kernels) == 1 and (most := system.kernels[0].memory) <= 6:
        shown.append(replace(meter(free[0], most, "action", 8), width=most * 9, gap=2))
    return row(shown, gap=5, justify="center", padding=(4, 0))


def _avoidable(now: Placement) -> bool:
    """Says whether the round as it is laid out ends in a Lock Down that the roll might prevent."""
    locks = now.after.status is RunStatus.LOCKED_DOWN
    return locks and filling.can_fill(now.position, about_to_lock(now.position)) is not False


def forecast(now: Placement) -> tuple[Message, Tone]:
    """Returns what to do next, or what confirming the round would bring about."""
    position, place, after = now.position, now.place, now.after
    if after.status is RunStatus.CRACKED:
        return msg("This cracks the System!"), "gain"
    if now.selected and now.lit:
        return msg("Now tap a Firewall for your {die}s.", die=now.selected), "text"
    if now.selected:
        return msg("No Firewall takes your {die}s.", die=now.selected), "dim"
    if filling.can_crack(position):
        return msg("This roll can crack the System!"), "gain"
    if _avoidable(now):
        locking = (at for at, wall in enumerate(after.walls) if wall.authentication > 10)
        walls = naming.firewall_names(position.system, locking)
        return msg("Fill {walls} to stop the Lock Down.", walls=walls), "warning"
    if after.status is RunStatus.LOCKED_DOWN:
        say = msg(
            "This means Lock Down. It will take Tier {tier} to escape.", tier=after.tier_needed
        )
        return say, "danger"
    if lost := wording.lost_by(position, place):
        return msg("The response will knock out {dice}.", dice=lost), "warning"
    if not any(map(now.targets, filling.in_hand(position, place))):
        say = msg("No more dice can go in.") if place.dice else msg("None of these dice fits.")
        return say, "text"
    more = msg("Add more dice, or tap a Firewall to take one back.")
    return more if place.dice else SELECT_FIRST, "text"


def confirm(now: Placement) -> Button:
    """Returns the button that ends the round. It asks first, if that is a needless Lock Down."""
    place, status = now.place, now.after.status
    label = msg("Confirm") if place.dice else msg("Place nothing")
    button = Button(label, ConfirmMove(str(place)), solid=bool(place.dice), keys=("enter",), grow=1)
    if _avoidable(now):
        why = Text(msg("As the dice lie now, this round ends in a Lock Down."))
        anyway = Button(msg("End the round anyway"), button.action, tone="danger")
        ask = Dialog(msg("This roll can do better"), (why, anyway), key="needless lock down")
        return replace(button, action=ask, solid=False)
    tones: dict[RunStatus, Tone] = {RunStatus.CRACKED: "gain", RunStatus.LOCKED_DOWN: "danger"}
    return replace(button, tone=tones.get(status, "text"))


def take_all_back(now: Placement) -> Button:
    clear = Arrange(str(Place())) if now.place.dice else None
    return Button(msg("Take all back"), clear, icon="eraser", quiet=True, keys=("backspace",))
