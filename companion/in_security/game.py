"""In Security behind the interface that every game has."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from companion.core.advice import Advice, Adviser, Past
from companion.core.game import Event
from companion.core.games import Game, Result
from companion.core.seating import Person, people_in
from companion.following.follower import Follower
from companion.in_security import advice, notation
from companion.in_security.choices import made_for_player
from companion.in_security.following import InSecurityFollower
from companion.in_security.moves import Action, Move
from companion.in_security.rules import InSecurity, Phase, Strength
from companion.storage.table import Step, Table


class InSecurityAdviser(Adviser):
    def advise(self, position: InSecurity, quick: bool = False, past: Past = ()) -> Advice:
        return advice.advise(position, past)

    def chances(self, positions: Sequence[InSecurity]) -> list[list[float]]:
        return advice.side_by_side(positions)

    def rates(self, event: Event) -> bool:
        return isinstance(event, Move)


def secrets_of(person: Person, positions: Sequence[InSecurity]) -> list[int]:
    """Returns a person's Secrets in each position of their game, with 0 while they are out of it."""
    seats = zip(positions, person.seats, strict=True)
    return [0 if seat is None else position.players[seat].secrets for position, seat in seats]


class InSecurityGame(Game[InSecurity]):
    id = InSecurity.GAME
    notation = notation

    def rematch(self, start: InSecurity, rng: random.Random) -> InSecurity:
        first = rng.randrange(len(start.players))
        return InSecurity.start(
            start.names, first, start.options, computers=start.computers, goal=start.goal
        )

    def renamed(self, start: InSecurity, now: Callable[[str], str]) -> InSecurity:
        people = self.players(start)
        names = [now(name) if name in people else name for name in start.names]
        if len(set(map(str.casefold, names))) < len(names):  # someone now has a computer's name
            return start
        seats = zip(start.players, names, strict=True)
        return replace(start, players=tuple(player._replace(name=name) for player, name in seats))

    def replayed(self, step: Step, position: InSecurity) -> Event:
        move = step.event
        if isinstance(move, Action) and move == made_for_player(
            cast(InSecurity, step.before), type(move)
        ):
            return made_for_player(position, type(move)) or move
        return move

    def follower(self, table: Table, counts: Callable[[], Sequence[int]]) -> Follower:
        return InSecurityFollower(table, counts)

    def seat(self, position: InSecurity) -> int:
        return position.turn

    def seats(self, position: InSecurity) -> Sequence[str]:
        return position.names

    def players(self, position: InSecurity) -> Sequence[str]:
        computers = dict(position.computers)
        return [
            player.name for seat, player in enumerate(position.players) if seat not in computers
        ]

    def movers(self, position: InSecurity) -> Sequence[str]:
        return [name for name in super().movers(position) if name == position.player.name]

    def computer(
        self, position: InSecurity, past: Past = ()
    ) -> Callable[[random.Random], Event] | None:
        strength = dict(position.computers).get(position.turn)
        if strength is None or not position.awaiting:
            return None
        return partial(advice.computer_move, position, strength, past=past)

    def adviser(self) -> Adviser:
        return InSecurityAdviser()

    def trial(
        self, start: InSecurity, steps: Sequence[Step], name: str
    ) -> tuple[InSecurity, list[Event]]:
        """Returns a practice game from the start of the present turn, with computers in the other seats.

        Without a name, the next person to move plays it.
        """
        positions = [start, *(cast(InSecurity, step.after) for step in steps)]
        at = max(n for n, p in enumerate(positions) if p.phase in (Phase.OPENING, Phase.TURN))
        begun, strengths = positions[at], dict(positions[at].computers)
        seats = [*range(begun.turn, len(begun.players)), *range(begun.turn)]
        own = min(
            seats, key=lambda s: (begun.names[s].casefold() != name.casefold(), s in strengths)
        )
        others = sorted((seat, strengths.get(seat, Strength.HARD)) for seat in seats if seat != own)
        return replace(begun, computers=tuple(others)), [step.event for step in steps[at:]]

    def results(self, steps: Sequence[Step], end: InSecurity) -> list[Result]:
        positions = [*(cast(InSecurity, step.before) for step in steps), end]
        present = {person.seats[-1]: person for person in people_in(positions)}

        def actions(person: Person) -> tuple[type, ...]:
            turns = zip(steps, positions, person.seats, strict=False)
            own = (step.event for step, position, seat in turns if position.turn == seat)
            return tuple(type(event) for event in own if isinstance(event, Action))

        return [
            Result(
                player.name,
                {0.0: "lost", 1.0: "won"}.get(end.share(seat), "shared"),
                end.share(seat),
                player.secrets,
                player.access,
                actions=actions(present[seat]),
                scores=tuple(secrets_of(present[seat], positions)),
            )
            for seat, player in enumerate(end.players)
        ]


GAME = InSecurityGame()
