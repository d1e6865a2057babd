"""Who is to make a run: saved Hackers, others who are typed in, or just a number of dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.errors import GameError, require_range
from companion.core.messages import msg
from companion.core.text import tidy
from companion.intrusion.hackers import read_hackers, write_hackers
from companion.intrusion.library import Character
from companion.intrusion.system import MOST_DICE, Hacker, check_hackers

USUAL_POOL = 10


class TeamMember(NamedTuple):
    """A saved Hacker in one run."""

    character: Character
    left_out: frozenset[int] = frozenset()  # the places of the traits that do not count in it
    situation: int = 0  # dice that are added or taken

    @property
    def hacker(self) -> Hacker:
        counted = (d for at, (_, d) in enumerate(self.character.traits) if at not in self.left_out)
        return Hacker(self.character.name, sum(counted) + self.situation)


@dataclass(frozen=True)
class Team:
    members: tuple[TeamMember, ...] = ()
    typed: str = ""  # other Hackers and their pools
    written: str = ""  # what the app last put in `typed`, which is read exactly
    guest_pool: int = USUAL_POOL  # the dice, if nobody is named

    @classmethod
    def of(cls, hackers: Sequence[Hacker]) -> "Team":
        text = write_hackers(hackers)
        return cls(typed=text, written=text)

    @property
    def named(self) -> bool:
        return bool(self.members or tidy(self.typed))

    def hackers(self, guest: str = "Hacker") -> list[Hacker]:
        """Returns who makes the run. `guest` names a Hacker who has no name. Raises GameError."""
        hackers = [member.hacker for member in self.members]
        for name, pool in hackers:
            require_range(msg("The pool of {name}", name=name), pool, 1, MOST_DICE)
        if typed := tidy(self.typed):
            hackers += read_hackers(typed, exact=self.typed == self.written)
        check_hackers(hackers := hackers or [Hacker(guest, self.guest_pool)])
        return hackers

    @property
    def pool(self) -> int | None:
        """Returns the dice of all the Hackers, or None while they are not clear."""
        with suppress(GameError):
            return sum(hacker.pool for hacker in self.hackers())
        return None

    def with_pool(self, dice: int) -> "Team":
        """Returns a team with so many dice: this one if it has them, and otherwise a guest."""
        return self if self.pool == dice else Team(guest_pool=dice)

    def member(self, name: str) -> TeamMember | None:
        return next((one for one in self.members if one.character.name == name), None)

    def with_member(self, name: str, member: TeamMember | None) -> "Team":
        """Returns the team with a saved Hacker changed, added or, with None, left out."""
        changed = {one.character.name: one for one in self.members} | {name: member}
        return replace(self, members=tuple(filter(None, changed.values())))
