"""The GM's saved Systems and Hackers, and the Systems that ship with the app."""

import json
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

from companion import record
from companion.errors import Illegal, Malformed
from companion.intrusion.rules import Intrusion
from companion.intrusion.stat_block import write_system
from companion.intrusion.system import LONGEST_TITLE, Hacker, System, check_hackers
from companion.journal import Journal
from companion.messages import msg
from companion.text import quoted


def parse_start(text: str) -> Intrusion:
    """Returns the start that a stat block, or the record of a run, describes."""
    start = record.parse(text).start
    if not isinstance(start, Intrusion):
        raise Malformed(msg("This is the record of another game, not a System."))
    return start


def parse_system(text: str) -> System:
    return parse_start(text).system


def stat_block(system: System) -> str:
    return "\n".join(write_system(system)) + "\n"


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


class Library:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def systems(self) -> list[System]:
        saved = map(parse_system, self._journal.shelf("system").values())
        return sorted(saved, key=lambda system: system.name.casefold())

    def save_system(self, system: System, replacing: str | None = None) -> None:
        system.check()
        if not system.name:
            raise Illegal(msg("Give the System a name to save it."))
        self._save("system", system.name, stat_block(system), replacing)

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
        saved = sorted(self._journal.shelf("hacker").items(), key=lambda item: item[0].casefold())
        return [Character(name, tuple(map(tuple, json.loads(body)))) for name, body in saved]

    def save_character(self, character: Character, replacing: str | None = None) -> None:
        check_hackers([character.hacker])
        self._save("hacker", character.name, json.dumps(character.traits), replacing)

    def delete_character(self, name: str) -> None:
        self._journal.shelve("hacker", name, None)

    def _save(self, kind: str, name: str, body: str, replacing: str | None) -> None:
        others = {other.casefold() for other in self._journal.shelf(kind) if other != replacing}
        if name.casefold() in others:
            raise Illegal(msg("{name} is saved already. Choose another name.", name=quoted(name)))
        self._journal.shelve(kind, name, body, replacing)
