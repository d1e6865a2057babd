"""Intrusion behind the interface that every game has."""

import random
from collections.abc import Sequence
from dataclasses import replace

from companion.core.advice import Advice, Adviser, Past, Rated
from companion.core.errors import Illegal
from companion.core.game import Event, Roll, Source
from companion.core.games import Game, Result
from companion.core.messages import msg
from companion.core.text import Line
from companion.intrusion import advice, free_text, library, markup, notation, pasting
from companion.intrusion.rules import Intrusion, Place, Throw
from companion.intrusion.stat_block import is_stat
from companion.storage.table import Step


class IntrusionAdviser(Adviser):
    refines = True

    def __init__(self) -> None:
        self._odds = advice.RunOdds()

    def advise(self, position: Intrusion, quick: bool = False, past: Past = ()) -> Advice:
        return self._odds.advise(position, advice.FIRST if quick else advice.REFINED)

    def chances(self, positions: Sequence[Intrusion]) -> list[list[float]]:
        work = advice.FIRST * min(1, 12 / len(positions))
        return [[self._odds.chance(position, work).win for position in positions]]

    def compare(self, position: Intrusion, move: Event, past: Past) -> tuple[Rated, Rated]:
        assert isinstance(move, Place)
        moves = self._odds.advise(position, advice.FIRST, move).moves
        return moves[0], moves[-1]

    def rates(self, event: Event) -> bool:
        return isinstance(event, Place)


class IntrusionGame(Game[Intrusion]):
    id = Intrusion.GAME
    notation = notation
    has_gm = True

    def rematch(self, start: Intrusion, rng: random.Random) -> Intrusion:
        return Intrusion.start(start.system, start.hackers, start.options)

    def shows_secret(self, position: Intrusion) -> bool:
        return bool(position.reward)

    def without_secret(self, start: Intrusion) -> Intrusion:
        return replace(start, system=replace(start.system, reward=""))

    def with_secret(self, start: Intrusion, source: Intrusion) -> Intrusion:
        same = start.system == self.without_secret(source).system
        return replace(start, system=source.system) if same else start

    def recognises(self, line: str) -> bool:
        return is_stat(line) or pasting.names_a_part(line)

    def plain_lines(self, lines: Sequence[Line]) -> list[Line]:
        """Drops the GM's notes, so that no run can hold them. A record may have any number of comments."""
        comments = [line for line in lines if markup.is_comment(line.text)]
        unread = {line.number for line in comments[pasting.MOST_LINES // 2 :]}
        texts = {number: text for number, text in lines if number not in unread}
        source = [texts.get(number, "") for number in range(1, max(texts, default=0) + 1)]
        found = free_text.sort(source, events=True)
        reward = (Line(1, f"Reward: {line}") for line in found.reward.splitlines())
        return [*reward, *found.lines]

    def can_read_saved(self, kind: str, body: str) -> bool:
        return library.can_read(kind, body)

    def check_playable(self, position: Intrusion) -> None:
        if position.awaiting == "roll" and not position.hackers:
            raise Illegal(msg("Nobody is hacking. Add a line like 'Hackers: Acid 12'."))

    def throw_counts(self, position: Intrusion, owned: int) -> Sequence[int]:
        left = position.dice_wanted
        return (owned, left) if 0 < owned < left else (left,) if left else ()

    def roll(self, position: Intrusion, dice: tuple[int, ...], source: Source) -> Roll:
        return (Roll if len(dice) == position.dice_wanted else Throw)(dice, source)

    def players(self, position: Intrusion) -> Sequence[str]:
        return [hacker.name for hacker in position.hackers]

    def names(self, position: Intrusion) -> Sequence[str]:
        return self.players(position)

    def movers(self, position: Intrusion) -> Sequence[str]:
        return position.unreported if position.awaiting else ()

    def adviser(self) -> Adviser:
        return IntrusionAdviser()

    def trial(
        self, start: Intrusion, steps: Sequence[Step], name: str
    ) -> tuple[Intrusion, list[Event]]:
        """Leaves the reward out, since only the real run can earn it."""
        return super().trial(self.without_secret(start), steps, name)

    def results(self, steps: Sequence[Step], end: Intrusion) -> list[Result]:
        return [
            Result(hacker.name, end.status, system=end.system.name, rolls=end.rolls)
            for hacker in end.hackers
        ]


GAME = IntrusionGame()
