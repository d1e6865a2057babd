"""The events by which people make a game of In Security agree with their table.

Each prints as its line in a record. The pool is set by `moves.Repair`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.errors import Illegal, require_range
from companion.core.messages import msg
from companion.in_security import rules
from companion.in_security.rules import Edit, Effect, InSecurity, Phase, Player, Strength

MOST_JOINS = 30  # since each person is followed through the whole game


def _changing(position: InSecurity, who: str, to: Player) -> InSecurity:
    return replace(position, players=tuple(to if p.name == who else p for p in position.players))


def _starting_turn(position: InSecurity, seat: int) -> InSecurity:
    """Returns the position at the start of that seat's turn, without an effect that a Hack has used."""
    if position.phase in (Phase.OPENING, Phase.TURN):
        return replace(position, turn=seat)
    return replace(position, turn=seat, phase=Phase.TURN, effect=None)


def _reseated(position: InSecurity, players: Sequence[Player]) -> InSecurity:
    """Returns the position with these players. The player to move must be among them."""
    names = [player.name for player in players]
    rules.check_players(names)
    seats = ((position.players[seat].name, strength) for seat, strength in position.computers)
    computers = tuple((names.index(name), strength) for name, strength in seats if name in names)
    turn = names.index(position.player.name)
    return replace(position, players=tuple(players), turn=turn, computers=computers)


@dataclass(frozen=True)
class SetSecrets(Edit):
    """Sets a player's Secrets. The winning score ends the game."""

    name: str
    secrets: int

    def __str__(self) -> str:
        return f"set secrets {self.name} {self.secrets}"

    def applied(self, position: InSecurity) -> InSecurity:
        require_range(msg("Secrets"), self.secrets, 0, position.goal)
        seat = position.seat_of(self.name)
        after = _changing(
            position, self.name, position.players[seat]._replace(secrets=self.secrets)
        )
        if self.secrets < position.goal:
            return after
        return replace(after, effect=None, phase=Phase.OVER, winners=(seat,))


@dataclass(frozen=True)
class SetAccess(Edit):
    name: str
    level: int

    def __str__(self) -> str:
        return f"set access {self.name} {self.level}"

    def applied(self, position: InSecurity) -> InSecurity:
        rules.check_access(self.level)
        player = position.players[position.seat_of(self.name)]
        return _changing(position, self.name, player._replace(access=self.level))


@dataclass(frozen=True)
class SetTurn(Edit):
    """Starts a player's turn, with the pool as it lies."""

    name: str

    def __str__(self) -> str:
        return f"set turn {self.name}"

    def applied(self, position: InSecurity) -> InSecurity:
        return _starting_turn(position, position.seat_of(self.name))


@dataclass(frozen=True)
class SetEffect(Edit):
    effect: Effect | None

    def __str__(self) -> str:
        return f"set effect {self.effect or 'none'}"

    def applied(self, position: InSecurity) -> InSecurity:
        return replace(position, effect=self.effect)


@dataclass(frozen=True)
class Rename(Edit):
    LASTING = True
    name: str
    to: str

    @property
    def own_affair_of(self) -> str:
        return self.name

    def __str__(self) -> str:
        return f"rename {self.name}, {self.to}"

    def applied(self, position: InSecurity) -> InSecurity:
        player = position.players[position.seat_of(self.name)]
        after = _changing(position, self.name, player._replace(name=self.to))
        rules.check_players(after.names)
        return after


@dataclass(frozen=True)
class Seat(Edit):
    """Gives a player's seat to a computer, or with no strength back to a person."""

    LASTING = True
    name: str
    strength: Strength | None

    @property
    def own_affair_of(self) -> str:
        return self.name

    def __str__(self) -> str:
        return f"seat {self.name} {self.strength or 'person'}"

    def applied(self, position: InSecurity) -> InSecurity:
        seats = dict(position.computers) | {position.seat_of(self.name): self.strength}
        return replace(position, computers=tuple(sorted((at, s) for at, s in seats.items() if s)))


@dataclass(frozen=True)
class Leave(Edit):
    """Takes a player out of the game. If it was their turn, the next player's begins."""

    LASTING = True
    name: str

    @property
    def own_affair_of(self) -> str:
        return self.name

    def __str__(self) -> str:
        return f"leave {self.name}"

    def applied(self, position: InSecurity) -> InSecurity:
        if position.seat_of(self.name) == position.turn:
            position = _starting_turn(position, position.following)
        return _reseated(position, [p for p in position.players if p.name != self.name])


@dataclass(frozen=True)
class Join(Edit):
    """Adds a player, with the Secrets that each player starts with in a game of the new size."""

    LASTING = True
    seat: int  # from 1
    name: str

    def __str__(self) -> str:
        return f"join {self.seat} {self.name}"

    def applied(self, position: InSecurity) -> InSecurity:
        players = list(position.players)
        require_range(msg("A seat's number"), self.seat, 1, len(players) + 1)
        players.insert(self.seat - 1, Player(self.name, rules.first_secrets(len(players) + 1)))
        if position.joined == MOST_JOINS:
            raise Illegal(msg("At most {n} people can join one game.", n=MOST_JOINS))
        return replace(_reseated(position, players), joined=position.joined + 1)
