"""A run in words: the prompt, the news of a round, the report and the log."""

from collections.abc import Iterator, Sequence

from companion.core.game import Roll, Step
from companion.core.messages import Message, dice_count, msg, plural, spaced, verbatim
from companion.intrusion.corrections import RenameHacker, SetFirewall, SetPool
from companion.intrusion.rules import LAST_ROLL_FREE, Backtrace, Intrusion, Place, RunStatus, Throw
from companion.intrusion.stored_names import ENDINGS
from ui.view.intrusion import naming

HOUSE_RULES = {LAST_ROLL_FREE: msg("The Hacker may disconnect even after a last-chance roll")}
OUTCOMES = {RunStatus.RUNNING: msg("In progress"), **ENDINGS}
NOTHING_EARNED = msg("A disconnect earns no Reputation, Currency or Advancement.")


def names(position: Intrusion) -> tuple[str, ...]:
    return tuple(hacker.name for hacker in position.hackers)


def sentences(lines: Sequence[Message]) -> Message:
    """Returns one or more sentences as one text."""
    first, *rest = lines
    return msg("{first} {second}", first=first, second=sentences(rest)) if rest else first


def last_chance_warning(position: Intrusion) -> Message | None:
    if not (position.awaiting == "roll" and position.last_chance):
        return None
    if LAST_ROLL_FREE in position.options:
        return msg("Last chance before Lock Down. You may still disconnect after rolling.")
    return msg("Last chance before Lock Down. Once you roll, you cannot disconnect.")


def prompt(position: Intrusion, throw: int = 0) -> Message:
    """Returns what is to be done. `throw` is the size of the next throw, if not the whole roll."""
    if position.awaiting == "move":
        return msg("Place your dice")
    if position.awaiting == "backtrace":
        return msg("Roll Speed: Tier {tier} escapes", tier=position.tier_needed)
    if position.awaiting is None:
        return outcome(position)
    if not position.hackers:
        return msg("No Hacker yet")
    dice = dice_count(count := throw or position.dice_wanted)
    if count == position.pool:
        return msg("Roll {dice}", dice=dice)
    had, pool = len(position.dice), position.pool
    return msg("Throw {dice} ({had} of {pool} in)", dice=dice, had=had, pool=pool)


def traced(position: Intrusion) -> tuple[str, ...]:
    """Returns the Hackers who have reported too low a Tier to escape."""
    tiers = zip(names(position), position.tiers, strict=False)
    needed = position.tier_needed or 0
    return tuple(name for name, tier in tiers if tier is not None and tier < needed)


def outcome(position: Intrusion) -> Message:
    """Returns how the run stands, and after a Lock Down how the Backtrace went."""
    if position.status is not RunStatus.LOCKED_DOWN:
        return OUTCOMES[position.status]
    if position.awaiting:
        return msg("Lock Down, and the Backtrace is on")
    if caught := traced(position):
        return plural(
            "Lock Down, and {names} was traced",
            "Lock Down, and {names} were traced",
            len(caught),
            names=caught,
        )
    return msg("Lock Down, but {names} got away", names=names(position))


def firewalls(position: Intrusion, bypassed: bool) -> tuple[Message, ...]:
    """Returns the names of the Firewalls that have fallen, or of those that stand."""
    walls = (at for at, wall in enumerate(position.walls) if wall.bypassed == bypassed)
    return naming.firewall_names(position.system, walls)


def bypassed_by(position: Intrusion, place: Place) -> Message | None:
    planned = position.placed(place)
    walls = [at for at, _ in place.dice if planned[at].bypassed]
    fallen = naming.firewall_names(position.system, walls)
    said = plural("{walls} is bypassed.", "{walls} are bypassed.", len(walls), walls=fallen)
    return said if walls else None


def lost_by(position: Intrusion, place: Place) -> tuple[Message, ...]:
    """Returns the dice that the response to this round takes out of the Firewalls."""
    planned, after = position.placed(place), position.after(place).walls
    lost = [at for at, wall in enumerate(planned) if after[at].filled < wall.filled]
    named = zip(lost, naming.firewall_names(position.system, lost), strict=True)
    return tuple(msg("the {value}s in {wall}", value=planned[at].value, wall=w) for at, w in named)


def responds_to(position: Intrusion, place: Place) -> bool:
    return position.placed(place) != position.after(place).walls


def news(position: Intrusion, place: Place) -> list[Message]:
    """Returns what a round brought about: Firewalls that fell, and then the System's response."""
    response = None
    if lost := lost_by(position, place):
        response = msg("The System responds, and knocks out {dice}.", dice=lost)
    elif responds_to(position, place):
        response = msg("The System responds.")
    return [line for line in (bypassed_by(position, place), response) if line]


def backtraces(position: Intrusion) -> Iterator[Message]:
    """Yields how the Backtrace went for each Hacker who has reported."""
    for name, tier in zip(names(position), position.tiers, strict=False):
        if name in traced(position):
            yield msg(
                "{name} rolled Tier {tier}, and is identified and located.", name=name, tier=tier
            )
        elif tier is not None:
            yield msg("{name} rolled Tier {tier}, and got away.", name=name, tier=tier)


def report(position: Intrusion) -> list[Message]:
    """Returns the end of a run, to hand back to the GM."""
    fell, stand = firewalls(position, True), firewalls(position, False)
    system, hackers = naming.title(position.system), naming.with_pools(position.hackers)
    lines = [msg("{system}: {outcome}", system=system, outcome=OUTCOMES[position.status])]
    rolls = plural("{n} roll (combat turn)", "{n} rolls (combat turns)", position.rolls)
    if position.hackers:
        lines.append(msg("{names} made {rolls}.", names=hackers, rolls=rolls))
    if fell:
        lines.append(plural("{walls} is bypassed.", "{walls} are bypassed.", len(fell), walls=fell))
    if stand:
        lines.append(
            plural("{walls} still stands.", "{walls} still stand.", len(stand), walls=stand)
        )
    if needed := position.tier_needed:
        lines.append(msg("It takes Tier {tier} to beat the Backtrace.", tier=needed))
        lines += backtraces(position)
    if position.reward:
        lines.append(msg("Reward: {reward}", reward=position.reward))
    if position.status is RunStatus.DISCONNECTED:
        lines.append(NOTHING_EARNED)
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
        case Place(()):
            return msg("Placed nothing")
        case Place() as place:
            return msg("Placed {what}", what=placed_dice(place))
        case SetFirewall(wall, dice):
            now = held(dice[0] if dice else None, len(dice))
            return msg("Firewall {n} now holds {held}", n=wall + 1, held=now)
        case SetPool(name, pool):
            return msg("{name} now rolls {dice}", name=name, dice=dice_count(pool))
        case RenameHacker(old, new):
            return msg("{old} is now called {new}", old=old, new=new)
        case Backtrace(tier, hacker):
            line = msg("Rolled Tier {tier} against the Backtrace", tier=tier)
            return msg("{name}: {news}", name=hacker, news=line) if hacker else line
    return OUTCOMES[RunStatus.DISCONNECTED]


def _kernel_lines(position: Intrusion, at: int) -> Iterator[Message]:
    system, kernel = position.system, position.system.kernels[at]
    rolls = kernel.cpu - position.rolls
    clock = plural("{n} roll before it responds", "{n} rolls before it responds", rolls)
    if all(position.walls[wall].bypassed for wall in system.guarding(at)):
        clock = msg("all of its Firewalls are bypassed")
    elif rolls <= 0:
        clock = msg("responds after every round")
    ratings = (naming.kernel_ratings(kernel), clock)
    yield msg("{name}: {news}", name=naming.kernel_title(system, at), news=ratings)
    for index in system.guarding(at):
        wall = position.walls[index]
        dice = spaced([wall.value or 0] * wall.filled) + " ." * (wall.encryption - wall.filled)
        least = msg("Authentication {least}", least=wall.authentication)
        yield msg(
            "  {wall}: [{held}] {status}",
            wall=naming.firewall_title(system, index),
            held=dice.strip(),
            status=msg("Bypassed") if wall.bypassed else least,
        )


def describe(position: Intrusion) -> list[Message]:
    """Returns the position in a few lines, for a terminal."""
    running = position.status is RunStatus.RUNNING
    lines = [naming.title(position.system)] if running else report(position)
    for at in range(len(position.system.kernels)):
        lines += _kernel_lines(position, at)
    if position.dice and position.awaiting:
        lines.append(msg("Rolled {dice}", dice=spaced(position.dice)))
    due = prompt(position)
    if running and position.hackers:
        due = msg("Round {n}: {prompt}", n=position.rounds + 1, prompt=due)
    extra = [last_chance_warning(position), due if position.awaiting else None]
    return lines + [line for line in extra if line]
