"""Intrusion in words: the prompt, the report and the log."""

from companion.core.game import Roll
from companion.core.messages import Message, dice_count, msg, plural, spaced, verbatim
from companion.intrusion.corrections import RenameHacker, SetFirewall, SetPool
from companion.intrusion.library import shipped_systems
from companion.intrusion.rules import LAST_ROLL_FREE, Backtrace, Intrusion, Place, RunStatus, Throw
from companion.intrusion.system import System
from companion.storage.table import Step
from ui.view.intrusion.placing import kernels

HOUSE_RULES = {LAST_ROLL_FREE: msg("The Hacker may disconnect even after a last-chance roll")}
READY_MADE = {
    name.template: name
    for name in (
        msg("Door Lock"),
        msg("Street Camera"),
        msg("Delivery Drone"),
        msg("Clinic Records"),
        msg("Bank Vault"),
        msg("Corporate Mainframe"),
    )
}
OUTCOMES = {
    RunStatus.RUNNING: msg("Running"),
    RunStatus.CRACKED: msg("System cracked"),
    RunStatus.LOCKED_DOWN: msg("Lock Down"),
    RunStatus.DISCONNECTED: msg("Disconnected"),
}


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
    """Returns what is to be done. `throw` is the size of the next throw, if not the whole roll."""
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
    """Returns the System's name, which is translated if the System is a ready-made one."""
    if system.name in READY_MADE and system in shipped_systems():
        return READY_MADE[system.name]
    return verbatim(system.name) if system.name else msg("Unnamed System")


def losses(step: Step) -> list[Message]:
    """Returns which dice the response that ended a round has taken out of the Firewalls."""
    before, after = step.before, step.after
    if not (
        isinstance(step.event, Place)
        and isinstance(before, Intrusion)
        and isinstance(after, Intrusion)
    ):
        return []
    return [
        msg(
            "Firewall {n} lost {dice} showing {value}.",
            n=n,
            dice=dice_count(old.filled),
            value=old.value,
        )
        for n, (old, new) in enumerate(zip(before.placed(step.event), after.walls, strict=True), 1)
        if new.filled < old.filled
    ]


def outline(system: System) -> Message:
    kernel_count = plural("{n} Kernel", "{n} Kernels", len(system.kernels))
    return verbatim((kernel_count, plural("{n} Firewall", "{n} Firewalls", len(system.firewalls))))


def backtraces(position: Intrusion) -> list[Message]:
    """Returns how the Backtrace went for each Hacker who has reported."""
    lines = []
    for seat, tier in enumerate(position.tiers):
        if tier is not None:
            safe = tier >= (position.tier_needed or 0)
            result = msg("the Backtrace is beaten") if safe else msg("identified and located")
            line = msg("Tier {tier} rolled: {result}", tier=tier, result=result)
            if len(position.hackers) > 1:
                line = msg("{name}: {news}", name=position.hackers[seat].name, news=line)
            lines.append(line)
    return lines


def _firewalls(position: Intrusion, bypassed: bool) -> tuple[object, ...]:
    """Returns the numbers of the Firewalls that have fallen, or that stand, with any names."""
    walls = enumerate(zip(position.walls, position.system.firewalls, strict=True), 1)
    return tuple(
        msg("{part} ({name})", part=n, name=firewall.name) if firewall.name else n
        for n, (wall, firewall) in walls
        if wall.bypassed == bypassed
    )


def report(position: Intrusion) -> list[Message]:
    hackers = tuple(
        msg("{name} ({dice})", name=h.name, dice=dice_count(h.pool)) for h in position.hackers
    )
    fell, stand = _firewalls(position, True), _firewalls(position, False)
    lines = [
        msg(
            "{system}: {outcome}", system=title(position.system), outcome=OUTCOMES[position.status]
        ),
        msg("Hackers: {names}", names=hackers or msg("none")),
        msg("Rolls taken (combat turns): {n}", n=position.rolls),
        msg("Firewalls bypassed: {walls}", walls=fell or msg("none")),
        msg("Firewalls standing: {walls}", walls=stand or msg("none")),
    ]
    if needed := position.tier_needed:
        lines.append(msg("Backtrace: Tier {tier} needed", tier=needed))
        lines += backtraces(position)
    if position.reward:
        lines.append(msg("Reward: {reward}", reward=position.reward))
    if position.status is RunStatus.DISCONNECTED:
        lines.append(msg("A disconnect earns no Reputation, Currency or Advancement."))
    return lines


def held(value: int | None, count: int) -> Message:
    dice = dice_count(count)
    return msg("{dice} showing {value}", dice=dice, value=value) if count else msg("no dice")


def placed_dice(place: Place) -> Message:
    parts = (msg("{dice} in Firewall {n}", dice=spaced(dice), n=at + 1) for at, dice in place.dice)
    return verbatim(tuple(parts))


def log_line(step: Step) -> Message:
    match step.event:
        case Throw(dice):
            return msg("Threw {dice}", dice=spaced(dice))
        case Roll(dice) if isinstance(step.after, Intrusion) and len(step.after.dice) > len(dice):
            return msg(
                "Threw {dice}, making {roll}", dice=spaced(dice), roll=spaced(step.after.dice)
            )
        case Roll(dice):
            return msg("Rolled {dice}", dice=spaced(dice))
        case Place(placed) as place:
            return (
                msg("Placed {what}", what=placed_dice(place)) if placed else msg("Placed nothing")
            )
        case SetFirewall(wall, dice):
            now = held(dice[0] if dice else None, len(dice))
            return msg("Firewall {n} was set to {held}", n=wall + 1, held=now)
        case SetPool(name, pool):
            return msg("The pool of {name} was set to {dice}", name=name, dice=dice_count(pool))
        case RenameHacker(old, new):
            return msg("{old} is now called {new}", old=old, new=new)
        case Backtrace(tier, hacker):
            line = msg("Rolled Tier {tier} against the Backtrace", tier=tier)
            return msg("{name}: {news}", name=hacker, news=line) if hacker else line
    return OUTCOMES[RunStatus.DISCONNECTED]


def describe(position: Intrusion) -> list[Message]:
    """Returns the position in a few lines, for a terminal."""
    lines = (
        report(position) if position.status is not RunStatus.RUNNING else [title(position.system)]
    )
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
