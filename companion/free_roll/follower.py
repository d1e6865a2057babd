"""Follows a camera in Free roll: every throw is a roll, and dice left lying can count with it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.errors import Illegal
from companion.core.faces import Face
from companion.core.messages import Message, dice_count, msg
from companion.following.follower import (
    Follower,
    FollowState,
    Observation,
    SeenDie,
    ThrowCosts,
    likely_thrown,
    why_check,
)
from companion.free_roll.pending import Pending
from companion.free_roll.roller import Roller
from companion.storage.table import Table


class FreeRollFollower(Follower):
    """Gives each sure throw to its `roller`, and offers any other for checking."""

    def __init__(self, table: Table, counts: Callable[[], Sequence[int]]) -> None:
        super().__init__(table, counts)
        self.roller = Roller(table)
        self._seen = Observation(0.0)
        self._open: list[SeenDie] = []  # the open throw: dice that are thrown, and not entered yet
        self._clear = True  # whether those were surely thrown, and not just put down
        self._complete = True  # whether nothing else in view may be one more of them
        self._in_play = set[int]()  # the ids of the latest roll's dice, and of any put down since
        self._owner = ""  # whose throw the open one is
        self._latest = self.roller.position.latest

    def observe(self, observation: Observation) -> None:
        self._seen, now = observation, {die.id: die for die in observation.dice}
        if observation.first:
            self._open, self._in_play = [], set()
        self._open = [now.get(die.id, die) for die in self._open]
        self._clear &= not any(die.change == "turned" for die in self._open)
        placed = {die.id for die in observation.dice if die.change == "placed"}
        self._in_play = (self._in_play | placed) & now.keys()
        likely = likely_thrown(observation.in_bounds)
        possible = [die for die in observation.in_bounds if die.thrown >= ThrowCosts().possible]
        note = None
        if likely or (possible and not self._open):
            note = self._take(possible, clear=len(likely) == len(possible))
        elif any(die.counts for die in likely_thrown(observation.dice)):
            note = msg("Dice that land outside the rolling area do not count.")
        problem = self._enter() if self._open else None
        self._show(problem or note)

    def game_changed(self) -> None:
        """Gives the open throw up if its owner has entered a roll in another way."""
        self.roller.drop_outdated_picks()
        before, self._latest = self._latest, self.roller.position.latest
        if self._latest and self._latest != before and self._latest.call.by == self._owner:
            self.dismiss()

    def dismiss(self) -> None:
        self._open = []
        self._show(None)

    def finish(self) -> None:
        self.state = replace(self.state, blocked=bool(self._open))

    def next_throw(self) -> Pending:
        """Returns what a throw on the table belongs to, with the dice that lie kept beside it."""
        pending, last = self.roller.next_of(None), self.roller.rerolled
        if not last or pending.call.formula or pending.call.kept:
            return pending
        thrown = {die.id for die in self._open}
        lying = Counter(self._face(die) for die in self._kept_dice() if die.id not in thrown)
        kept = tuple((lying & Counter(last.all_faces)).elements())
        return Pending(replace(last.call, kept=kept)) if kept else pending

    def misses_kept(self) -> Message | None:
        """Returns a warning if dice are being kept, and fewer are in view than the last roll had."""
        last, seen = self.roller.rerolled, len(self.next_throw().call.kept) + len(self._open)
        if not last or self.roller.waiting() or seen >= len(last.all_faces):
            return None
        before = dice_count(len(last.all_faces))
        return msg("The last roll had {before}, and I see {n} now.", before=before, n=seen)

    def entered(self, pending: Pending) -> None:
        """Notes that the open throw has been entered, as a throw of this roll."""
        earlier = self._in_play if pending.all_faces else set()
        self._in_play = earlier | {die.id for die in self._open}
        self.dismiss()

    def _kept_dice(self) -> list[SeenDie]:
        return [die for die in self._seen.dice if die.id in self._in_play]

    def _face(self, die: SeenDie) -> Face:
        return Face(die.sides or self.table.start.sides, die.value or 0)

    def _take(self, thrown: list[SeenDie], clear: bool) -> Message | None:
        """Makes these dice the throw that waits to be entered. Returns a note if one is given up.

        If they are some of the waiting throw's dice, thrown again, they join the others.
        """
        ids = {die.id for die in self._seen.dice} - {die.id for die in thrown}
        lying = [die for die in self._open if die.id in ids]
        again = self._clear and lying and len(lying) + len(thrown) == len(self._open)
        given_up = self._open and self._clear and not again
        self._open = sorted([*lying, *thrown] if again else thrown, key=lambda die: die.place)
        self._clear, self._complete = clear, self._seen.complete
        self._owner = self.next_throw().call.by
        return msg("The throw before this one was not entered.") if given_up else None

    def _enter(self) -> Message | None:
        """Enters the open throw, or returns why a person must look at it first."""
        if problem := why_check(self._open, len(self._open), self._complete):
            return problem
        if not self._clear:
            return msg("These dice are lying on the table.")
        if problem := self.misses_kept():
            return problem
        pending = self.next_throw()
        try:
            self.roller.throw(pending, list(map(self._face, self._open)), self._seen.source)
        except Illegal as error:
            return error.message
        self.entered(pending)
        return None

    def _show(self, note: Message | None) -> None:
        self._latest = self.roller.position.latest
        in_view = {die.id for die in self._seen.dice}
        if not self._clear and in_view.isdisjoint(die.id for die in self._open):
            self._open, note = [], None if self._open else note
        lit = frozenset(die.id for die in self._open or self._kept_dice())
        self.state = FollowState(pool=lit, to_check=tuple(self._open), note=note)
