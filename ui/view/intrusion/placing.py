"""A round of Intrusion while its dice are being placed: the Firewalls, and what confirming does."""

from collections import Counter
from dataclasses import dataclass

from companion.core.errors import Illegal
from companion.core.messages import Message, dice_count, msg, plural, verbatim
from companion.intrusion.rules import Intrusion, Place, RunStatus
from companion.intrusion.system import RATINGS, Kernel, System


@dataclass(frozen=True)
class WallView:
    index: int
    title: Message
    status: Message
    encryption: int
    value: int | None
    kept: int  # positions filled in earlier rounds
    added: int
    bypassed: bool
    target: bool  # whether the selected dice can go here
    hint: Message | None  # what placing them would do, or why it cannot be done


@dataclass(frozen=True)
class KernelView:
    title: Message
    status: Message
    devices: Message | None
    walls: tuple[WallView, ...]


def _named(part: Message, name: str) -> Message:
    return msg("{part} ({name})", part=part, name=name) if name else part


def kernel_title(system: System, at: int) -> Message:
    return _named(msg("Kernel {n}", n=at + 1), system.kernels[at].name)


def firewall_title(system: System, at: int) -> Message:
    return _named(msg("Firewall {n}", n=at + 1), system.firewalls[at].name)


def groups(position: Intrusion, place: Place) -> list[tuple[int, int]]:
    """Returns each number that is still in hand, and how many dice show it."""
    left = Counter(position.dice) - Counter(die for _, dice in place.dice for die in dice)
    return sorted(left.items())


def put(position: Intrusion, place: Place, die: int, wall: int) -> Place:
    """Adds as many of that number as fit. Raises Illegal, with the reason, if none does."""
    result = place.adding(wall, [die])
    position.placed(result)
    while True:
        try:
            position.placed(result.adding(wall, [die]))
        except Illegal:
            return result
        result = result.adding(wall, [die])


def take_back(place: Place, wall: int) -> Place:
    """Returns the placement without the die that went into that Firewall last."""
    fewer = ((at, dice[:-1] if at == wall else dice) for at, dice in place.dice)
    return Place(tuple((at, dice) for at, dice in fewer if dice))


def _hint(position: Intrusion, place: Place, die: int, index: int) -> tuple[bool, Message]:
    try:
        after = put(position, place, die, index)
    except Illegal as error:
        return False, error.message
    count = len(dict(after.dice)[index]) - len(dict(place.dice).get(index, ()))
    value, held = position.system.kernel_of(index).convert(die), position.walls[index]
    parts = [msg("Tap to place {dice}", dice=dice_count(count))]
    if value != die:
        parts.append(msg("Storage turns {die} into {value}", die=die, value=value))
    if held.filled and held.value != value:
        parts.append(msg("discards the {dice} held", dice=dice_count(held.filled)))
    return True, verbatim(tuple(parts))


def accepted(position: Intrusion, place: Place, die: int) -> bool:
    """Says whether any Firewall would take a die of that number."""
    return any(_hint(position, place, die, index)[0] for index in range(len(position.walls)))


def devices(kernel: Kernel) -> Message | None:
    shown = [name for name in ("motherboard", "video_card") if getattr(kernel, name)]
    parts = [msg("{part} {n}", part=RATINGS[name], n=getattr(kernel, name)) for name in shown]
    parts += [msg("Storage {old}:{new}", old=old, new=new) for old, new in kernel.storage]
    return verbatim(tuple(parts))


def kernels(position: Intrusion, place: Place, selected: int | None) -> list[KernelView]:
    planned, added, views = position.placed(place), dict(place.dice), []
    for number, kernel in enumerate(position.system.kernels):
        walls = []
        for index in position.system.guarding(number):
            wall, new, done = (
                planned[index],
                len(added.get(index, ())),
                position.walls[index].bypassed,
            )
            asked = selected is not None and not done
            target, hint = _hint(position, place, selected or 0, index) if asked else (False, None)
            status = msg("Authentication {least}", least=wall.authentication)
            walls.append(
                WallView(
                    index,
                    firewall_title(position.system, index),
                    msg("Bypassed") if done else status,
                    wall.encryption,
                    wall.value,
                    wall.filled - new,
                    new,
                    done,
                    target,
                    hint,
                )
            )
        rolls = kernel.cpu - position.rolls
        clock = plural("{n} roll before it responds", "{n} rolls before it responds", rolls)
        if rolls <= 0:
            clock = msg("responds after every round")
        free = kernel.memory - sum(wall.added for wall in walls)
        status = msg(
            "Memory {free} of {memory} left, {clock}", free=free, memory=kernel.memory, clock=clock
        )
        if all(wall.bypassed for wall in walls):
            status = msg("All of its Firewalls are bypassed")
        views.append(
            KernelView(kernel_title(position.system, number), status, devices(kernel), tuple(walls))
        )
    return views


def forecast(position: Intrusion, place: Place) -> list[Message]:
    """Returns what confirming this round will do, the gravest first."""
    planned, after = position.placed(place), position.after(place)
    if after.status is RunStatus.CRACKED:
        return [msg("This cracks the System.")]
    lines = []
    if after.status is RunStatus.LOCKED_DOWN:
        lines.append(
            msg("This means LOCK DOWN, and a Backtrace of Tier {tier}.", tier=after.tier_needed)
        )
    for number, (old, now, then) in enumerate(
        zip(position.walls, planned, after.walls, strict=True), 1
    ):
        parts = []
        if old.filled and now.value != old.value:
            parts.append(msg("the swap discards {dice}", dice=dice_count(old.filled)))
        if now.bypassed and not old.bypassed:
            parts.append(msg("now bypassed"))
        if then.authentication != now.authentication:
            parts.append(msg("Authentication rises to {n}", n=then.authentication))
        if then.encryption != now.encryption:
            parts.append(msg("Encryption rises to {n}", n=then.encryption))
        if then.filled < now.filled:
            parts.append(
                msg("loses {dice} showing {value}", dice=dice_count(now.filled), value=now.value)
            )
        if parts:
            lines.append(msg("Firewall {n}: {changes}.", n=number, changes=tuple(parts)))
    return lines or [msg("No response follows this round.")]
