"""The rolls that people save by name. They are kept in the journal, so every backup holds them."""

from typing import NamedTuple

from companion.core.errors import GameError, Illegal
from companion.core.game import check_names
from companion.core.messages import msg
from companion.core.text import quoted
from companion.free_roll.formula import Formula, parse
from companion.storage.journal import Journal

SHELF = "roll"
MOST_NAMED = 200


class NamedRoll(NamedTuple):
    name: str
    formula: Formula
    owner: str = ""  # the person whose own it is, or nobody for one that everyone has

    @property
    def key(self) -> str:
        """Returns its name on the shelf. No name holds a comma."""
        return f"{self.name}, {self.owner}" if self.owner else self.name


def formula_in(body: str) -> Formula | None:
    """Returns the formula that is stored as this text, or None if the text is damaged."""
    try:
        return parse(body)
    except GameError:
        return None


def named_rolls(journal: Journal) -> list[NamedRoll]:
    """Returns them in the order of their names. `companion.storage.garbled` reports damaged ones."""
    found = []
    for key, body in journal.shelf(SHELF).items():
        name, _, owner = key.partition(", ")
        if formula := formula_in(body):
            found.append(NamedRoll(name, formula, owner))
    return sorted(found, key=lambda roll: roll.key.casefold())


def offered(rolls: list[NamedRoll], person: str) -> list[NamedRoll]:
    """Returns a person's own rolls, and then those that everyone has."""
    own = [roll for roll in rolls if roll.owner and roll.owner.casefold() == person.casefold()]
    return own + [roll for roll in rolls if not roll.owner]


def save(journal: Journal, roll: NamedRoll, replacing: str = "") -> None:
    """Saves a roll, in place of the one whose key is `replacing`. It overwrites no other."""
    check_names([roll.name])
    others = [key.casefold() for key in journal.shelf(SHELF) if key != replacing]
    if roll.key.casefold() in others:
        raise Illegal(msg("There is already a roll called {name}.", name=quoted(roll.name)))
    if len(others) >= MOST_NAMED:
        raise Illegal(msg("At most {n} rolls can be saved.", n=MOST_NAMED))
    journal.shelve(SHELF, roll.key, str(roll.formula), replacing or None)


def delete(journal: Journal, key: str) -> None:
    journal.shelve(SHELF, key, None)
