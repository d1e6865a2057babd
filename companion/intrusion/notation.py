"""Intrusion as text: a record's headers and events, and the position as JSON."""

import re
from dataclasses import replace
from functools import partial

from companion.core.errors import Malformed, on_line
from companion.core.game import Event, Roll, Summary
from companion.core.headers import Headers, opening_lines
from companion.core.messages import msg
from companion.core.text import Line, nothing_after, number, numbers, split_event, unknown_word
from companion.intrusion import pasting, rules
from companion.intrusion.corrections import RenameHacker, SetFirewall, SetPool
from companion.intrusion.hackers import read_hackers
from companion.intrusion.rules import Backtrace, Disconnect, Intrusion, Place, RunStatus, Throw
from companion.intrusion.stat_block import is_stat, read_system, write_system
from companion.intrusion.system import LONGEST_TITLE, tidy_lines

TITLE = "Intrusion"
VERBS = pasting.VERBS
KEYS = ("Hackers", "Hacker", "System")


def read_start(lines: list[Line]) -> Intrusion:
    """Reads the headers, ratings and reward that `free_text.sort` has spelled out."""
    rewards = [line for line in lines if line.text.startswith("Reward:")]
    rest = [line for line in lines if not line.text.startswith("Reward:")]
    headers = Headers([line for line in rest if not is_stat(line.text)], KEYS)
    system = replace(
        read_system([line for line in rest if is_stat(line.text)], lines[-1].number),
        name=headers.read("system", str, "")[:LONGEST_TITLE].strip(),
        reward=tidy_lines("\n".join(line.text.removeprefix("Reward:") for line in rewards)),
    )
    read = partial(read_hackers, exact=headers.read("format", bool, False))
    hackers = headers.read("hackers", read, None) or headers.read("hacker", read, None)
    options = headers.options(rules.OPTIONS)
    with on_line(lines[-1].number):
        return Intrusion.start(system, hackers or (), options)


def write_start(start: Intrusion) -> list[str]:
    hackers = ", ".join(f"{hacker.name} {hacker.pool}" for hacker in start.hackers)
    named = [f"Hackers: {hackers}"] if hackers else []
    system = start.system
    game, format_1, *options = opening_lines(TITLE, start.options)
    plain = system == replace(system.ratings(), name=system.name)
    return [game, format_1 if plain else "Format: 2", *options, *named, *write_system(system)]


def _dice(text: str) -> tuple[int, ...]:
    return tuple(die or 10 for die in numbers(text))


def _place(text: str) -> Place:
    before, *parts = re.split(r"#?(?<!\d)(\d+) ?:", text)
    if before.strip() or not parts or not all(map(_dice, parts[1::2])):
        raise Malformed(msg("Write each Firewall and then its dice, like 'place 1:5,5 3:10'."))
    place = Place()
    for wall, dice in zip(parts[::2], parts[1::2], strict=True):
        place = place.adding(number(wall) - 1, _dice(dice))
    return place


def _hacker(position: Intrusion, name: str) -> str:
    return position.hackers[position.seat_of(name.strip())].name


def _setting(position: Intrusion, text: str) -> Event:
    if found := re.fullmatch(r"firewall ?#? ?(\d+) ?: ?(.+)", text, re.I):
        dice = () if found[2].casefold() == "none" else _dice(found[2])
        return SetFirewall(number(found[1]) - 1, dice)
    if found := re.fullmatch(r"pool (.+) (\S+)", text, re.I):
        return SetPool(_hacker(position, found[1]), number(found[2]))
    raise unknown_word(
        f"set {text}", ("set firewall 2:5,5", "set firewall 2:none", "set pool Acid 9")
    )


def _backtrace(position: Intrusion, text: str) -> Backtrace:
    name, _, tier = text.rpartition(" ")
    if name in ("", "+", "-") and name not in (hacker.name for hacker in position.hackers):
        return Backtrace(number(text))
    return Backtrace(number(tier), _hacker(position, name))


def read_event(position: Intrusion, text: str) -> Event:
    verb, rest = split_event(text)
    match verb:
        case "roll":
            return Roll(_dice(rest))
        case "throw":
            return Throw(_dice(rest))
        case "place":
            return _place(rest)
        case "pass" | "disconnect":
            nothing_after(verb, rest)
            return Place() if verb == "pass" else Disconnect()
        case "backtrace":
            return _backtrace(position, rest)
        case "set":
            return _setting(position, rest)
        case "rename":
            old, comma, new = text[len(verb) :].partition(",")
            if not comma:
                raise unknown_word(text, ["rename OLD, NEW"])
            return RenameHacker(_hacker(position, old), new.strip())
    raise unknown_word(text, VERBS)


def summary(position: Intrusion) -> Summary:
    walls = zip(position.walls, position.system.firewalls, strict=True)
    return {
        "game": position.GAME,
        "status": position.status,
        "rolls": position.rolls,
        "awaiting": position.awaiting,
        "backtrace_tier": position.tier_needed,
        "firewalls": [
            wall._asdict()
            | {"bypassed": wall.bypassed, "kernel": firewall.kernel + 1, "name": firewall.name}
            for wall, firewall in walls
        ],
        "system": position.system.name,
        "hackers": [hacker._asdict() for hacker in position.hackers],
        "dice": list(position.dice),
        "dice_wanted": position.dice_wanted,
        "last_chance": position.last_chance,
        "tier_rolled": position.tier_rolled,
        "tiers_rolled": list(position.tiers) if position.status is RunStatus.LOCKED_DOWN else None,
        "reward": position.reward or None,
        "rules": sorted(position.options),
    }
