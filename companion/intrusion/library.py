"""The GM's saved Systems and Hackers, and the Systems that ship with the app."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from companion.core.errors import GameError, Illegal
from companion.core.messages import msg
from companion.core.text import quoted
from companion.intrusion.prepared import PreparedSystem, read_prepared
from companion.intrusion.system import LONGEST_TITLE, Hacker, System, check_hackers
from companion.storage.journal import Journal


def parse_system(text: str) -> System:
    return read_prepared(text)[0].system


@lru_cache(4096)  # a search lists the library again at each key
def _stored(body: str) -> PreparedSystem:
    return read_prepared(body, exact=True)[0]


@cache
def shipped_systems() -> tuple[System, ...]:
    files = sorted((resources.files(__package__) / "systems").iterdir(), key=lambda f: f.name)
    return tuple(parse_system(file.read_text("utf-8")) for file in files)


@dataclass(frozen=True)
class Character:
    """A saved Hacker. A pool that was typed as one number is a single trait with no name."""

    name: str
    traits: tuple[tuple[str, int], ...]

    @property
    def hacker(self) -> Hacker:
        return Hacker(self.name, sum(dice for _, dice in self.traits))


class SystemDraft(NamedTuple):
    """A System in the editor, which may have no name yet or break a rule."""

    prepared: PreparedSystem
    saved_as: str | None = None  # the name of the saved System that it is to replace


def _traits(body: str) -> tuple[tuple[str, int], ...]:
    return tuple((trait, int(dice)) for trait, dice in json.loads(body))


def can_read(kind: str, body: str) -> bool:
    """Returns false if the stored text of a System or a Hacker is damaged."""
    try:
        if kind == "system":
            _stored(body)
        elif kind == "hacker":
            _traits(body)
    except (GameError, TypeError, ValueError):
        return False
    return True


class Library:
    """Systems, drafts and Hackers in a journal. One that is damaged is left out of every list."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def systems(self) -> list[System]:
        return [prepared.system for prepared in self.prepared()]

    def prepared(self) -> list[PreparedSystem]:
        """Returns the saved Systems by name, with their notes and campaigns."""
        saved = map(_stored, self._readable("system").values())
        return sorted(saved, key=lambda prepared: prepared.system.name.casefold())

    def named(self, name: str) -> PreparedSystem | None:
        return next((one for one in self.prepared() if one.system.name == name), None)

    def campaigns(self) -> list[str]:
        """Returns the campaigns in order. Those that differ only in case are one."""
        names = {p.campaign.casefold(): p.campaign for p in self.prepared()[::-1] if p.campaign}
        return [names[key] for key in sorted(names)]

    def save_system(self, prepared: PreparedSystem, replacing: str | None = None) -> None:
        prepared.check()
        if not prepared.system.name:
            raise Illegal(msg("Give the System a name to save it."))
        self._save("system", prepared.system.name, prepared.stat_block(), replacing)

    def drafts(self) -> dict[str, SystemDraft]:
        """Returns what was left unsaved in the editor, each under its own key."""
        found = {}
        for key, body in sorted(self._journal.shelf("draft").items()):
            with suppress(KeyError, TypeError, ValueError):
                prepared, saved_as = json.loads(body)
                found[key] = SystemDraft(PreparedSystem.from_json(prepared), saved_as)
        return found

    def notes_on(self, system: System) -> str | None:
        """Returns the notes of the newest draft, or else the saved System, that is this very one."""
        known = [*self.prepared(), *(draft.prepared for draft in self.drafts().values())]
        return next((one.notes for one in reversed(known) if one.system == system), None)

    def keep_draft(self, key: str, draft: SystemDraft | None) -> None:
        """Stores a draft, or with None discards it."""
        body = json.dumps([draft.prepared.to_json(), draft.saved_as]) if draft else None
        self._journal.shelve("draft", key, body)

    def delete_system(self, name: str) -> None:
        self._journal.shelve("system", name, None)

    def renamed_if_taken(self, system: System) -> System:
        """Returns the System under a name that no other has: 'Vault', 'Vault 2' and so on."""
        taken = {other.name.casefold() for other in (*self.systems(), *shipped_systems())}
        name, copy = system.name, 1
        while name.casefold() in taken:
            copy += 1
            name = f"{system.name[: LONGEST_TITLE - 5].strip()} {copy}"
        return replace(system, name=name)

    def characters(self) -> list[Character]:
        saved = sorted(self._readable("hacker").items(), key=lambda item: item[0].casefold())
        return [Character(name, _traits(body)) for name, body in saved]

    def save_character(self, character: Character, replacing: str | None = None) -> None:
        check_hackers([character.hacker])
        self._save("hacker", character.name, json.dumps(character.traits), replacing)

    def delete_character(self, name: str) -> None:
        self._journal.shelve("hacker", name, None)

    def _readable(self, kind: str) -> dict[str, str]:
        shelf = self._journal.shelf(kind)
        return {name: body for name, body in shelf.items() if can_read(kind, body)}

    def _save(self, kind: str, name: str, body: str, replacing: str | None) -> None:
        others = {other.casefold() for other in self._readable(kind) if other != replacing}
        if name.casefold() in others:
            raise Illegal(msg("{name} is saved already. Choose another name.", name=quoted(name)))
        self._journal.shelve(kind, name, body, replacing)
