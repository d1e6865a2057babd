"""An Intrusion run as a screen shows it, while a round is being arranged."""

from collections import Counter
from dataclasses import dataclass

from companion.errors import Illegal
from companion.game import Roll
from companion.intrusion.rules import LAST_ROLL_FREE, Backtrace, Intrusion, Place, Status, Throw
from companion.intrusion.system import RATINGS, Kernel, System
from companion.messages import Message, dice_count, msg, plural, spaced, verbatim
from companion.table import Step

HOUSE_RULES = {LAST_ROLL_FREE: msg("The Hacker may disconnect even after a last-chance roll")}
OUTCOMES = {
    Status.RUNNING: msg("Running"),
    Status.CRACKED: msg("System cracked"),
    Status.LOCKED_DOWN: msg("Lock Down"),
    Status.DISCONNECTED: msg("Disconnected"),
}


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


def groups(position: Intrusion, place: Place) -> list[tuple[int, int]]:
    """Each number that is still in hand, and how many dice show it."""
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
    """Without the die that went into that Firewall last."""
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
                    msg("Firewall {n}", n=index + 1),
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
            KernelView(msg("Kernel {n}", n=number + 1), status, devices(kernel), tuple(walls))
        )
    return views


def forecast(position: Intrusion, place: Place) -> list[Message]:
    """What confirming this round will do, the gravest first."""
    planned, after = position.placed(place), position.after(place)
    if after.status is Status.CRACKED:
        return [msg("This cracks the System.")]
    lines = []
    if after.status is Status.LOCKED_DOWN:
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


def last_chance_warning(position: Intrusion) -> Message | None:
    if not (position.awaiting == "roll" and position.last_chance):
        return None
    if LAST_ROLL_FREE in position.options:
        return msg(
            "Last chance: the next response is a Lock Down. You may still disconnect after rolling."
        )
    return msg(
        "Last chance: the next response is a Lock Down. Once you roll, you cannot disconnect."
    )


def prompt(position: Intrusion, throw: int = 0) -> Message:
    """`throw` is how many dice are to be thrown next, if not all that are wanted."""
    if position.awaiting == "move":
        return msg("Round {n}: Place your dice", n=position.rolls)
    if position.awaiting == "backtrace":
        return msg("Lock Down: roll Speed, Tier {tier} or better", tier=position.tier_needed)
    if position.awaiting is None or not position.hackers:
        return (
            OUTCOMES[position.status]
            if position.hackers or not position.awaiting
            else msg("No Hacker yet")
        )
    n, dice = position.rolls + 1, dice_count(throw or position.dice_wanted)
    if (throw or position.dice_wanted) == position.pool:
        return msg("Round {n}: Roll {dice}", n=n, dice=dice)
    return msg(
        "Round {n}: Throw {dice} ({had} of {pool} in)",
        n=n,
        dice=dice,
        had=len(position.dice),
        pool=position.pool,
    )


def title(system: System) -> Message:
    return verbatim(system.name) if system.name else msg("Unnamed System")


def outline(system: System) -> Message:
    kernel_count = plural("{n} Kernel", "{n} Kernels", len(system.kernels))
    return verbatim((kernel_count, plural("{n} Firewall", "{n} Firewalls", len(system.firewalls))))


def report(position: Intrusion) -> list[Message]:
    hackers = tuple(
        msg("{name} ({dice})", name=h.name, dice=dice_count(h.pool)) for h in position.hackers
    )
    fell = tuple(n for n, wall in enumerate(position.walls, 1) if wall.bypassed)
    stand = tuple(n for n, wall in enumerate(position.walls, 1) if not wall.bypassed)
    lines = [
        msg(
            "{system}: {outcome}", system=title(position.system), outcome=OUTCOMES[position.status]
        ),
        msg("Hackers: {names}", names=hackers or msg("none")),
        msg("Rolls taken (combat turns): {n}", n=position.rolls),
        msg("Firewalls bypassed: {walls}", walls=fell or msg("none")),
        msg("Firewalls standing: {walls}", walls=stand or msg("none")),
    ]
    if position.tier_needed:
        lines.append(msg("Backtrace: Tier {tier} needed", tier=position.tier_needed))
    if position.tier_needed and position.tier_rolled is not None:
        safe = position.tier_rolled >= position.tier_needed
        result = msg("the Backtrace is beaten") if safe else msg("identified and located")
        lines.append(msg("Tier {tier} rolled: {result}", tier=position.tier_rolled, result=result))
    if position.status is Status.DISCONNECTED:
        lines.append(msg("A disconnect earns no Reputation, Currency or Advancement."))
    return lines


def placed_dice(place: Place) -> Message:
    parts = (msg("{dice} in Firewall {n}", dice=spaced(dice), n=at + 1) for at, dice in place.dice)
    return verbatim(tuple(parts))


def log_line(step: Step) -> Message:
    match step.event:
        case Throw(dice):
            return msg("Threw {dice}", dice=spaced(dice))
        case Roll(dice):
            return msg("Rolled {dice}", dice=spaced(dice))
        case Place(placed) as place:
            return (
                msg("Placed {what}", what=placed_dice(place)) if placed else msg("Placed nothing")
            )
        case Backtrace(tier):
            return msg("Rolled Tier {tier} against the Backtrace", tier=tier)
    return OUTCOMES[Status.DISCONNECTED]


def describe(position: Intrusion) -> list[Message]:
    """The position in a few lines, for a terminal."""
    lines = report(position) if position.status is not Status.RUNNING else [title(position.system)]
    for kernel in kernels(position, Place(), None):
        lines.append(
            msg(
                "{kernel}: {status}; {devices}",
                kernel=kernel.title,
                status=kernel.status,
                devices=kernel.devices,
            )
        )
        for wall in kernel.walls:
            held = spaced([wall.value or 0] * wall.kept) + " ." * (wall.encryption - wall.kept)
            lines.append(
                msg(
                    "  {wall}: [{held}] {status}",
                    wall=wall.title,
                    held=held.strip(),
                    status=wall.status,
                )
            )
    if position.dice and position.awaiting:
        lines.append(msg("Rolled {dice}", dice=spaced(position.dice)))
    extra = [last_chance_warning(position), prompt(position) if position.awaiting else None]
    return lines + [line for line in extra if line]
