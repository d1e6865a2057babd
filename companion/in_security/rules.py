"""The rules of In Security: a position, its legal moves, and what each one does."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import ClassVar, NamedTuple

from companion.core.errors import Illegal, require_range
from companion.core.game import Correction, Event, Roll, check_names, check_options
from companion.core.messages import Message, dice_count, msg, plural, spaced
from companion.core.text import quoted
from companion.in_security.moves import (
    Action,
    Deal,
    Documents,
    Encrypt,
    Hack,
    Job,
    Lucky,
    Move,
    Party,
    Password,
    Repair,
    Stash,
)

GOAL = 14  # as published; a house rule can change it
LOWEST_GOAL, HIGHEST_GOAL = 5, 30
TOP_LEVEL = 6
FULL_POOL = 6
FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
PARTY_STEALS, STASH_TWINS = OPTIONS = ("party-steals", "stash-twins")

Pool = tuple[int, ...]


class Effect(StrEnum):
    ENCRYPTION = "encryption"
    PARTY = "party"


class Strength(StrEnum):
    EASY = "easy"
    STEADY = "steady"
    HARD = "hard"


class Phase(Enum):
    OPENING = auto()  # one die is to be rolled
    TURN = auto()
    HACKING = auto()  # the Hack is paid, and the pool is to be rolled
    PICKING = auto()
    OVER = auto()


class Player(NamedTuple):
    name: str
    secrets: int
    access: int = 1


class Edit(Correction, ABC):
    """A correction that computes the position after it. The subclasses are in `corrections`."""

    @abstractmethod
    def applied(self, position: "InSecurity") -> "InSecurity":
        """Returns the corrected position. Raises Illegal."""


def first_secrets(players: int) -> int:
    return players - 2


def _scaled(secrets: int, goal: int) -> int:
    """Converts a score to its equivalent in a game to 14. Scores of up to 2 stay as they are."""
    near = min(goal, GOAL) // 2
    if secrets >= goal - near:
        return secrets + GOAL - goal
    if secrets <= 2:
        return secrets
    return 2 + math.ceil((secrets - 2) * (GOAL - near - 2) / (goal - near - 2))


def without(pool: Pool, die: int) -> Pool:
    at = pool.index(die)
    return pool[:at] + pool[at + 1 :]


def stash_gain(rest: Pool, identical: bool, twins: bool) -> int:
    groups = Counter(rest).values()
    if not identical:
        return len(groups)
    return sum(size for size in groups if size > 1) if twins else max(groups, default=0)


def check_players(names: Sequence[str]) -> None:
    require_range(msg("The number of players"), len(names), FEWEST_PLAYERS, MOST_PLAYERS)
    check_names(names)


def check_goal(goal: int) -> None:
    require_range(msg("The winning score"), goal, LOWEST_GOAL, HIGHEST_GOAL)


def check_secrets(secrets: int, goal: int) -> None:
    require_range(msg("Secrets in a game that is not over"), secrets, 0, goal - 1)


def check_access(level: int) -> None:
    require_range(msg("An Access Level"), level, 1, TOP_LEVEL)


def check_pool(pool: Pool) -> None:
    require_range(msg("The number of dice in the pool"), len(pool), 0, FULL_POOL)
    Roll(pool).check(len(pool), 6)


@dataclass(frozen=True)
class InSecurity:
    GAME: ClassVar[str] = "in-security"
    sides: ClassVar[int] = 6

    players: tuple[Player, ...]
    turn: int = 0
    pool: Pool = ()
    effect: Effect | None = None
    phase: Phase = Phase.OPENING
    options: frozenset[str] = frozenset()
    winners: tuple[int, ...] = ()
    computers: tuple[tuple[int, Strength], ...] = ()  # the seats that the app plays
    goal: int = GOAL
    joined: int = 0  # how many times someone has joined since the start

    @classmethod
    def start(
        cls,
        names: Sequence[str],
        turn: int = 0,
        options: frozenset[str] = frozenset(),
        *,
        secrets: Sequence[int] | None = None,
        access: Sequence[int] | None = None,
        pool: Pool | None = None,
        effect: Effect | None = None,
        computers: Iterable[tuple[int, Strength]] = (),
        goal: int = GOAL,
    ) -> "InSecurity":
        """Returns a new game or, with the keyword arguments, one that is under way."""
        check_players(names)
        check_options(options, OPTIONS)
        check_pool(pool or ())
        check_goal(goal)
        secrets = secrets or [first_secrets(len(names))] * len(names)
        access = access or [1] * len(names)
        players = tuple(Player(*seat) for seat in zip(names, secrets, access, strict=True))
        for player in players:
            check_secrets(player.secrets, goal)
            check_access(player.access)
        phase = Phase.OPENING if pool is None else Phase.TURN
        dice = tuple(sorted(pool or ()))
        return cls(players, turn, dice, effect, phase, options, (), tuple(sorted(computers)), goal)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def seat_of(self, name: str) -> int:
        if name not in self.names:
            raise Illegal(msg("{name} is not in the game.", name=quoted(name)))
        return self.names.index(name)

    def at_usual_goal(self, before: "InSecurity | None" = None) -> "InSecurity":
        """Returns the nearest position of a game to 14, the only one that the adviser knows.

        Scores near the goal keep their distance from it, and lower ones are scaled. Given the position
        `before` a move, what that move gained or cost stays whole, so that moves can be compared.
        """
        if self.goal == GOAL:
            return self
        shifts = (_scaled(p.secrets, self.goal) - p.secrets for p in (before or self).players)
        shifted = zip(self.players, shifts, strict=True)
        players = tuple(p._replace(secrets=max(0, p.secrets + shift)) for p, shift in shifted)
        return replace(self, players=players, goal=GOAL)

    @property
    def player(self) -> Player:
        return self.players[self.turn]

    @property
    def previous(self) -> int:
        return (self.turn - 1) % len(self.players)

    @property
    def following(self) -> int:
        return (self.turn + 1) % len(self.players)

    @property
    def hack_cost(self) -> int:
        return 2 if self.effect is Effect.ENCRYPTION else 1

    @property
    def hack_size(self) -> int:
        return min(FULL_POOL, len(self.pool) + 3)

    @property
    def dice_wanted(self) -> int:
        return {Phase.OPENING: 1, Phase.HACKING: self.hack_size}.get(self.phase, 0)

    @property
    def awaiting(self) -> str | None:
        return None if self.phase is Phase.OVER else "roll" if self.dice_wanted else "move"

    def share(self, seat: int) -> float:
        """Returns that seat's part of the win, in a game that is over."""
        return (seat in self.winners) / len(self.winners)

    def why_no_hack(self) -> Message | None:
        if self.phase is Phase.PICKING:
            return msg("The pool has been hacked already: pick a die.")
        if self.player.secrets >= self.hack_cost:
            return None
        return plural(
            "A Hack costs {n} Secret, and {name} has {has}.",
            "After Encryption a Hack costs {n} Secrets, and {name} has {has}.",
            self.hack_cost,
            name=self.player.name,
            has=self.player.secrets,
        )

    def why_no_pick(self) -> Message | None:
        if self.phase is Phase.TURN and self.effect is Effect.PARTY:
            return msg("Nobody can Scavenge right after an Office Party.")
        return None if self.pool else msg("The pool is empty, so there is nothing to Scavenge.")

    def legal(self) -> list[Move]:
        if self.awaiting != "move":
            return []
        moves: list[Move] = [] if self.why_no_hack() else [Hack()]
        if not self.why_no_pick():
            moves += [action for face in sorted(set(self.pool)) for action in self._actions(face)]
        return moves or [Lucky()]

    def _actions(self, face: int) -> Iterator[Action]:
        rest = sorted(set(without(self.pool, face)))
        if face == 1:
            yield from (Stash(identical=True), Stash(identical=False))
        elif face == 2:
            yield from [Job(die) for die in rest] or [Job()]
        elif face in (3, 4):
            yield from (Documents(face), Password(face))
        elif face == 5:
            if self.player.access > 1:
                yield Deal()
            yield from (Deal(trade=False), Encrypt())
            yield from (Encrypt((die, to)) for die in rest for to in range(1, 7) if to != die)
        else:
            yield from (Party(other.name) for other in self.players if other != self.player)

    def best_stash(self) -> Stash:
        """Returns the Private Stash that gains more. The pool must hold a 1."""
        rest, twins = without(self.pool, 1), STASH_TWINS in self.options
        return Stash(stash_gain(rest, True, twins) >= stash_gain(rest, False, twins))

    def why_not(self, event: Event) -> Message:
        """Returns the rule that an illegal move breaks."""
        if isinstance(event, Roll):
            return msg("Dice are rolled only to open the game or after a Hack.")
        if isinstance(event, Lucky):
            return msg("A player is Lucky only when they can neither Hack nor Scavenge.")
        if not isinstance(event, Action):
            return self.why_no_hack() or msg("That is not a move of this game.")
        if reason := self.why_no_pick():
            return reason
        if event.face not in self.pool:
            return msg("The pool ({pool}) has no {die}.", pool=spaced(self.pool), die=event.face)
        match event:
            case Job(None):
                return msg("A Two-Man Job must remove a die while one remains.")
            case Encrypt((die, to)) if to == die or not 1 <= to <= 6:
                return msg("Encryption turns a die to another face, from 1 to 6.")
            case Job(die) | Encrypt((die, _)):
                return msg(
                    "No {die} remains in the pool once the {face} is picked.",
                    die=die,
                    face=event.face,
                )
            case Deal():
                return msg("At Access Level 1 there is no level to trade.")
            case Party():
                return msg("An Office Party targets one of the other players.")
        return msg("That action needs a 3 or a 4.")

    def apply(self, event: Event) -> "InSecurity":
        if self.phase is Phase.OVER:
            raise Illegal(msg("The game is over, so nothing more can be played."))
        if isinstance(event, Edit):
            return event.applied(self)
        if isinstance(event, Repair):
            check_pool(event.pool)
            if self.phase is Phase.PICKING and not event.pool:
                raise Illegal(msg("After a Hack the pool needs a die to pick."))
            phase = Phase.TURN if self.phase is Phase.OPENING else self.phase
            return replace(self, pool=tuple(sorted(event.pool)), phase=phase)
        if self.dice_wanted:
            if not isinstance(event, Roll):
                raise Illegal(
                    msg("A roll of {dice} comes first.", dice=dice_count(self.dice_wanted))
                )
            event.check(self.dice_wanted, self.sides)
            phase = Phase.TURN if self.phase is Phase.OPENING else Phase.PICKING
            return replace(self, pool=tuple(sorted(event.dice)), phase=phase)
        legal = self.legal()
        if not isinstance(event, Move) or event not in legal:
            raise Illegal(
                msg("{rule} Legal now: {moves}.", rule=self.why_not(event), moves=tuple(legal))
            )
        return self.after(event)

    def after(self, move: Move) -> "InSecurity":
        """Returns the position after a move that is known to be legal."""
        secrets = [player.secrets for player in self.players]
        me, level, effect = self.turn, self.player.access, None
        pool = without(self.pool, move.face) if isinstance(move, Action) else self.pool
        match move:
            case Hack():
                secrets[me] -= self.hack_cost
            case Lucky():
                secrets[me] += 1
            case Stash(identical):
                secrets[me] += stash_gain(pool, identical, STASH_TWINS in self.options)
            case Job(removed):
                secrets[me] += 1
                secrets[self.previous] += 1
                pool = without(pool, removed) if removed else pool
            case Documents():
                secrets[me] += level
            case Password():
                level = min(TOP_LEVEL, level + 1)
            case Deal(trade=True):
                secrets[me] += 3
                level -= 1
            case Encrypt(turned):
                secrets[me] += 1
                pool = tuple(sorted((*without(pool, turned[0]), turned[1]))) if turned else pool
                effect = Effect.ENCRYPTION
            case Party(target):
                victim = self.names.index(target)
                lost = min(1, secrets[victim])
                secrets[victim] -= lost
                secrets[me] += lost if PARTY_STEALS in self.options else 1
                effect = Effect.PARTY
        players = tuple(
            Player(player.name, secrets[seat], level if seat == me else player.access)
            for seat, player in enumerate(self.players)
        )
        if isinstance(move, Hack):
            return replace(self, players=players, phase=Phase.HACKING)
        if home := [seat for seat, count in enumerate(secrets) if count >= self.goal]:
            best = max(players[seat].access for seat in home)
            winners = tuple(seat for seat in home if players[seat].access == best)
            turn, effect, phase = me, None, Phase.OVER
        else:
            turn, winners, phase = self.following, (), Phase.TURN
        return InSecurity(
            players,
            turn,
            pool,
            effect,
            phase,
            self.options,
            winners,
            self.computers,
            self.goal,
            self.joined,
        )
