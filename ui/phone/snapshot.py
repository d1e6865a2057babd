"""The shared view of a game, as the JSON that the page draws."""

from dataclasses import fields, is_dataclass
from gettext import NullTranslations
from typing import Any

from companion.in_security.rules import GOAL, InSecurity
from companion.intrusion.rules import Intrusion, Place, Status
from companion.messages import Message, msg
from ui.view import games, in_security, intrusion
from ui.view.desk import Desk
from ui.view.pictures import DOUBTS
from ui.view.rules_text import RULES

Json = dict[str, Any]

WORDS = {
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "new": msg("New game"),
    "rules": msg("Rules"),
    "close": msg("Close"),
    "access": msg("Access"),
    "advice": msg("Advice"),
    "thinking": msg("Thinking..."),
    "photo": msg("Take a photo"),
    "live": msg("Live camera"),
    "stop": msg("Stop the camera"),
    "noCamera": msg("The camera could not be opened. Take photos instead."),
    "virtual": msg("Roll virtually"),
    "use": msg("Use these"),
    "clear": msg("Clear"),
    "add": msg("Add a die:"),
    "which": msg("What does this die show?"),
    "remove": msg("Remove it"),
    "owned": msg("How many d10s do you have?"),
    "thatMany": msg("That many"),
    "tapGroup": msg("Tap a group of dice first, and then a Firewall."),
    "takeBack": msg("Take all back"),
    "disconnect": msg("Disconnect"),
    "disconnectNow": msg("Disconnect now"),
    "noReward": msg("A disconnect earns no Reputation, Currency or Advancement."),
    "tier": msg("Tier rolled"),
    "recordIt": msg("Record it"),
    "copy": msg("Copy the report"),
    "inSecurity": msg("In Security"),
    "intrusion": msg("Intrusion"),
    "players": msg("Players, in the order of play, with commas between"),
    "hackers": msg("Hackers and their pools, like 'Acid 12, Burn 9'"),
    "paste": msg("Paste a stat block"),
    "start": msg("Start"),
    "offline": msg("The table cannot be reached. Trying again..."),
    "refused": msg("This code no longer works. Scan the new one."),
}
HOUSE_RULES = {InSecurity.GAME: in_security.HOUSE_RULES, Intrusion.GAME: intrusion.HOUSE_RULES}


def plain(value: Any, language: NullTranslations) -> Any:
    """Messages become text in that language, and views become objects."""
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, in_security.Choice):
        value = {"move": str(value.move), "label": value.label, "effect": value.effect}
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        return {key: plain(item, language) for key, item in value.items()}
    return [plain(item, language) for item in value] if isinstance(value, list | tuple) else value


def round_view(position: Intrusion, place: Place, selected: int | None) -> Json:
    view: Json = {"kernels": intrusion.kernels(position, place, selected), "selected": selected}
    if position.awaiting == "move":
        view |= {
            "place": str(place),
            "groups": intrusion.groups(position, place),
            "forecast": intrusion.forecast(position, place),
            "locks": position.after(place).status is Status.LOCKED_DOWN,
            "confirm": msg("Confirm") if place.dice else msg("Place nothing"),
        }
    return view


def _entry(desk: Desk) -> Json:
    draft = desk.draft
    slots = [
        {
            "value": slot.value,
            "doubt": slot.doubt and DOUBTS[slot.doubt],
            "pictured": bool(slot.box),
        }
        for slot in (draft.slots if draft else ())
    ]
    problem = draft.problem(desk.wanted) if draft else msg("Roll, or tap the dice in.")
    return {"wanted": desk.wanted, "slots": slots, "problem": problem, "ready": desk.ready}


def game_view(desk: Desk) -> Json:
    table, position = desk.table, desk.table.position
    view: Json = {
        "game": position.GAME,
        "sides": position.sides,
        "awaiting": position.awaiting,
        "undo": bool(table.steps),
        "redo": bool(table.undone),
        "entry": _entry(desk) if desk.wanted else None,
        "pictured": desk.pictured is not None,
        "log": [games.log_line(step) for step in reversed(table.steps[-5:])],
        "rules": RULES[position.GAME],
    }
    if isinstance(position, InSecurity):
        chore = in_security.chore(table.steps[-1] if table.steps else None)
        return view | {
            "prompt": in_security.prompt(position),
            "notes": [
                table.unsaved,
                position.effect and in_security.EFFECTS[position.effect],
                chore,
            ],
            "players": [player._asdict() for player in position.players],
            "active": position.winners or [position.turn],
            "goal": GOAL,
            "pool": position.pool,
            "offers": in_security.offers(position),
            "unavailable": [
                msg("{action}: {why}", action=a, why=why)
                for a, why in in_security.unavailable(position)
            ],
        }
    assert isinstance(position, Intrusion)
    return view | {
        "prompt": intrusion.prompt(position, desk.wanted),
        "notes": [
            table.unsaved,
            intrusion.last_chance_warning(position) if position.may_disconnect else None,
        ],
        "round": round_view(position, Place(), None),
        "pool": position.dice,
        "owned": desk.owned,
        "mayDisconnect": position.may_disconnect,
        "tier": position.tier_needed,
        "report": intrusion.report(position) if position.awaiting is None else None,
    }
