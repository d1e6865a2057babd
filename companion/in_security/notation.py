"""In Security as text: a record's headers and events, and the position as JSON."""

import re
from collections.abc import Callable
from functools import partial

from companion.core.errors import Illegal, Malformed, on_line
from companion.core.game import Event, Roll, Summary
from companion.core.headers import Headers, opening_lines
from companion.core.messages import msg, spaced
from companion.core.text import (
    Line,
    listed,
    nothing_after,
    number,
    numbers,
    split_event,
    unknown_word,
)
from companion.in_security import corrections, moves, rules
from companion.in_security.rules import Effect, InSecurity, Phase, Strength

TITLE = "In Security"
VERBS = (
    "hack",
    "lucky",
    "roll",
    "stash",
    "job",
    "documents",
    "password",
    "deal",
    "encrypt",
    "party",
    "repair",
    "set",
    "rename",
    "seat",
    "leave",
    "join",
)
KEYS = ("Players", "Secrets", "Access", "Turn", "Pool", "Effect", "Computers", "Goal")


def _seat(names: list[str], name: str) -> int:
    folded = [known.casefold() for known in names]
    if name.casefold() not in folded:
        raise unknown_word(name, names)
    return folded.index(name.casefold())


def _player(position: InSecurity, name: str) -> str:
    """Returns a player's name as the game spells it. A colon after the verb is passed over."""
    names, name = position.names, name.strip()
    if name.casefold() not in map(str.casefold, names):  # a name may itself begin with a colon
        name = name.removeprefix(":").strip()
    return names[_seat(names, name)]


def _goal(text: str) -> int:
    rules.check_goal(number(text))
    return number(text)


def _names(text: str) -> list[str]:
    rules.check_players(listed(text))
    return listed(text)


def _pool(text: str) -> rules.Pool:
    pool = () if text.casefold() == "none" else numbers(text)
    rules.check_pool(pool)
    return pool


def _effect(text: str) -> Effect | None:
    if text.casefold() not in ("", "none", *Effect):
        raise unknown_word(text, Effect)
    return None if text.casefold() in ("", "none") else Effect(text.casefold())


def _computers(names: list[str], text: str) -> list[tuple[int, Strength]]:
    seats = {}
    for entry in listed(text):
        name, _, strength = entry.rpartition(" ")
        if strength.casefold() not in tuple(Strength):
            raise unknown_word(strength, Strength)
        seats[_seat(names, name)] = Strength(strength.casefold())
    return list(seats.items())


def read_start(lines: list[Line]) -> InSecurity:
    headers = Headers(lines, KEYS)
    names: list[str] = headers.read("players", _names, [])
    if not names:
        with on_line(lines[-1].number):
            raise Malformed(msg("The players are missing. Add a line like 'Players: Ada, Bo'."))

    def each(check: Callable[[int], None]) -> Callable[[str], tuple[int, ...]]:
        def parse(text: str) -> tuple[int, ...]:
            found = numbers(text)
            if len(found) != len(names):
                raise Illegal(msg("Give one number for each of the {n} players.", n=len(names)))
            for value in found:
                check(value)
            return found

        return parse

    goal = headers.read("goal", _goal, rules.GOAL)
    return InSecurity.start(
        names,
        headers.read("turn", lambda name: _seat(names, name), 0),
        headers.options(rules.OPTIONS),
        secrets=headers.read("secrets", each(partial(rules.check_secrets, goal=goal)), None),
        access=headers.read("access", each(rules.check_access), None),
        pool=headers.read("pool", _pool, None),
        effect=headers.read("effect", _effect, None),
        computers=headers.read("computers", lambda text: _computers(names, text), []),
        goal=goal,
    )


def write_start(start: InSecurity) -> list[str]:
    names, secrets, access = zip(*start.players, strict=True)
    lines = opening_lines(TITLE, start.options)
    if start.goal != rules.GOAL:
        lines = [line.replace("Format: 1", "Format: 2") for line in lines] + [f"Goal: {start.goal}"]
    lines.append(f"Players: {', '.join(names)}")
    if start.players != InSecurity.start(names).players:
        lines += [f"Secrets: {spaced(secrets)}", f"Access: {spaced(access)}"]
    lines.append(f"Turn: {start.player.name}")
    if start.phase is not Phase.OPENING:
        lines.append(f"Pool: {spaced(start.pool) or 'none'}")
    if start.effect:
        lines.append(f"Effect: {start.effect}")
    if start.computers:
        seats = (f"{names[seat]} {strength}" for seat, strength in start.computers)
        lines.append(f"Computers: {', '.join(seats)}")
    return lines


def _stash(position: InSecurity, way: str) -> moves.Stash:
    if way not in ("", "identical", "different"):
        raise unknown_word(way, ("identical", "different"))
    if way or 1 not in position.pool:
        return moves.Stash(way == "identical")
    return position.best_stash()


def _setting(position: InSecurity, text: str) -> Event:
    what, rest = split_event(text)
    whole = text[len(what) :]
    name, _, value = whole.rpartition(" ")
    match what:
        case "secrets" | "access" if name:
            kind = corrections.SetSecrets if what == "secrets" else corrections.SetAccess
            return kind(_player(position, name), number(value))
        case "turn":
            return corrections.SetTurn(_player(position, whole))
        case "effect":
            return corrections.SetEffect(_effect(rest))
        case "pool" if rest:
            return moves.Repair(tuple(sorted(_pool(rest))))
    name = position.player.name
    examples = (f"secrets {name} 5", f"access {name} 2", f"turn {name}", "pool 2 5", "effect none")
    raise unknown_word(f"set {text}".strip(), (f"set {example}" for example in examples))


def _seating(position: InSecurity, verb: str, text: str) -> Event:
    """Reads an event that changes who plays. `text` follows the verb."""
    if verb == "leave":
        return corrections.Leave(_player(position, text))
    if verb == "rename":
        old, comma, new = text.partition(",")
        if not comma:
            raise unknown_word(verb + text, [f"rename {position.player.name}, NAME"])
        return corrections.Rename(_player(position, old), new.strip())
    if verb == "seat":
        name, _, who = text.rpartition(" ")
        if who.casefold() not in ("person", *Strength):
            raise unknown_word(who, ("person", *Strength))
        strength = None if who.casefold() == "person" else Strength(who.casefold())
        return corrections.Seat(_player(position, name), strength)
    found = re.fullmatch(r" ?:? ?(?:(\d)(?: |$))?(.*)", text)
    assert found
    return corrections.Join(int(found[1] or len(position.players) + 1), found[2])


def read_event(position: InSecurity, text: str) -> Event:
    verb, rest = split_event(text)
    match verb:
        case "roll":
            return Roll(numbers(rest))
        case "hack" | "lucky":
            nothing_after(verb, rest)
            return moves.Hack() if verb == "hack" else moves.Lucky()
        case "stash":
            return _stash(position, rest.casefold())
        case "job":
            return moves.Job(number(rest) if rest else None)
        case "documents" | "password":
            if rest not in ("3", "4"):
                raise unknown_word(text, (f"{verb} 3", f"{verb} 4"))
            return (moves.Documents if verb == "documents" else moves.Password)(int(rest))
        case "deal":
            if rest.casefold() not in ("", "none"):
                raise unknown_word(text, ("deal", "deal none"))
            return moves.Deal(trade=not rest)
        case "encrypt":
            turn = re.fullmatch(r"(\d) ?-?> ?(\d)", rest)
            if rest and not turn:
                raise unknown_word(text, ("encrypt", "encrypt 2>6"))
            return moves.Encrypt((int(turn[1]), int(turn[2])) if turn else None)
        case "repair":
            if not rest:
                raise unknown_word(text, ("repair 2 5 6", "repair none"))
            return moves.Repair(tuple(sorted(_pool(rest))))
        case "party":
            return moves.Party(_player(position, text[len(verb) :]))
        case "set":
            return _setting(position, rest)
        case "rename" | "seat" | "leave" | "join":
            return _seating(position, verb, text[len(verb) :])
    raise unknown_word(text, map(str, position.legal()) if position.legal() else VERBS)


def summary(position: InSecurity) -> Summary:
    return {
        "game": position.GAME,
        "players": [player._asdict() for player in position.players],
        "turn": position.player.name if position.awaiting else None,
        "pool": list(position.pool),
        "awaiting": position.awaiting,
        "winners": [position.players[seat].name for seat in position.winners],
        "legal": [str(move) for move in position.legal()],
        "effect": position.effect,
        "dice_wanted": position.dice_wanted,
        "rules": sorted(position.options),
        "goal": position.goal,
    }
