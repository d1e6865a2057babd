"""The list of games, and the one interface through which everything else uses them."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from companion.core.advice import Adviser, Past
from companion.core.game import Event, Position, Roll, Source, Step, Summary
from companion.core.text import Line, unknown_word

PACKAGES = (
    "in_security",
    "intrusion",
    "free_roll",
)
"""Each names a folder here, whose `game.py` has a `GAME`, and a module in `ui.view`."""

P = TypeVar("P", bound=Position)


class Notation(Protocol):
    """Reads and writes a game as text. A game's `notation` module is one."""

    TITLE: str

    @property
    def VERBS(self) -> tuple[str, ...]: ...
    def read_start(self, lines: list[Line]) -> Position: ...
    def write_start(self, start: Any) -> list[str]: ...
    def read_event(self, position: Any, text: str) -> Event: ...
    def summary(self, position: Any) -> Summary: ...


class Result(NamedTuple):
    """How a finished game went for one player. A field that the game does not have is None."""

    name: str
    outcome: str
    share: float | None = None  # of the win
    secrets: int | None = None
    access: int | None = None
    system: str | None = None
    rolls: int | None = None
    actions: tuple[type, ...] = ()  # the class of each action that they chose
    scores: tuple[int, ...] = ()  # their score before each event, and at the end


class Game(ABC, Generic[P]):
    """The interface that each game implements. The defaults suit a game that has only rolls."""

    id: str  # as in JSON and the journal, and equal to its positions' `GAME`
    notation: Notation
    has_gm = False  # whether a GM may prepare it, with a secret, and hand it to a player's phone
    turnless = False  # whether anyone may roll at any time, under any name

    @abstractmethod
    def rematch(self, start: P, rng: random.Random) -> P:
        """Returns the start of a new game for the same people, under the same rules."""

    def renamed(self, start: P, now: Callable[[str], str]) -> P:
        """Returns the starting position with each person renamed to `now(their old name)`."""
        return start

    def shows_secret(self, position: P) -> bool:
        """Says whether the players have won the GM's secret, such as a reward, and can read it."""
        return False

    def without_secret(self, start: P) -> P:
        """Returns the starting position without the GM's secret, so that players may see it."""
        return start

    def with_secret(self, start: P, source: P) -> P:
        """Returns a rematch's starting position with the GM's secret copied from `source`."""
        return start

    def replayed(self, step: Step, position: P) -> Event:
        """Returns the event to play again in `position`, after an earlier event has been corrected.

        If the app chose the step's move for the player, it chooses afresh.
        """
        return step.event

    def recognises(self, line: str) -> bool:
        """Says whether this line marks a record as this game's, even with no `Game:` header."""
        return False

    def plain_lines(self, lines: Sequence[Line]) -> list[Line]:
        """Returns the lines of a record that are to be read, without its comments."""
        return [line for line in lines if not line.text.startswith("#")]

    def can_read_saved(self, kind: str, body: str) -> bool:
        """Returns false if `body` is damaged text of a kind of thing that this game saves by name."""
        return True

    def check_playable(self, position: P) -> None:
        """Raises Illegal if the position can be looked at but not played."""
        return

    def throw_counts(self, position: P, owned: int) -> Sequence[int]:
        """Returns the sizes that the next throw may have, the expected one first.

        `owned` is how many d10s the table has, or 0 if that is not known.
        """
        return (position.dice_wanted,) if position.dice_wanted else ()

    def roll(self, position: P, dice: tuple[int, ...], source: Source) -> Roll:
        """Returns the event that enters a throw of these dice."""
        return Roll(dice, source)

    def seat(self, position: P) -> int:
        """Returns the seat whose turn it is."""
        return 0

    def seats(self, position: P) -> Sequence[str]:
        """Returns the name in each seat, computers too. A game without turns has one, unnamed."""
        return ("",)

    def names(self, position: P) -> Sequence[str]:
        """Returns the name of everyone who plays, even where a team shares one seat."""
        return self.seats(position)

    def players(self, position: P) -> Sequence[str]:
        """Returns the names of the people who play, each of whom can take a seat with a phone."""
        return ()

    def movers(self, position: P) -> Sequence[str]:
        """Returns those of `players` whose turn it is."""
        return self.players(position) if position.awaiting else ()

    def computer(self, position: P, past: Past = ()) -> Callable[[random.Random], Event] | None:
        """Returns a function that chooses the move, if it is a computer's turn."""
        return None

    def adviser(self) -> Adviser | None:
        """Returns a new adviser, if the game has choices to advise on."""
        return None

    def trial(self, start: P, steps: Sequence[Step], name: str) -> tuple[P, list[Event]]:
        """Returns the start and events of a practice game that continues from these steps.

        One person plays it: the player called `name`, if there is one.
        """
        return start, [step.event for step in steps]

    def results(self, steps: Sequence[Step], end: P) -> list[Result]:
        """Returns each player's result in a game that is over."""
        return []


@cache
def all_games() -> dict[str, Game[Any]]:
    """Returns every game by its id, in the order of `PACKAGES`."""
    games = (import_module(f"companion.{package}.game").GAME for package in PACKAGES)
    return {game.id: game for game in games}


def game_named(id: str) -> Game[Any]:
    """Returns the game with this id. Raises Malformed, listing the known ones."""
    if id not in all_games():
        raise unknown_word(id, all_games())
    return all_games()[id]


def game_of(position: Position) -> Game[Any]:
    return all_games()[position.GAME]
