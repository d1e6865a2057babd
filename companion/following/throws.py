"""Follows a game in which only throws matter: sorting and setting aside mean nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.game import Position, Roll, Source
from companion.core.messages import Message, dice_count, msg
from companion.following.follower import (
    ChosenThrow,
    Follower,
    FollowState,
    Observation,
    SeenDie,
    ThrowCosts,
    choose_throw,
    likely_thrown,
    values_of,
    why_check,
)
from companion.storage.table import Table

MakeRoll = Callable[[Position, tuple[int, ...], Source], Roll]


class ThrowFollower(Follower):
    """Enters each sure throw of the right size, and offers any other for checking."""

    def __init__(
        self, table: Table, counts: Callable[[], Sequence[int]], make_roll: MakeRoll
    ) -> None:
        super().__init__(table, counts)
        self.costs = ThrowCosts()
        self._make_roll = make_roll
        self._seen = Observation(0.0)
        self._open: list[SeenDie] = []  # thrown and not entered, whether or not they still lie
        self._first_size = 0  # of the first of those throws, which used every die that is owned
        self._needs_tap = False  # whether those came too early, were turned, or may be no throw
        self._complete = True  # whether nothing else was in view that may belong to them
        self._spent: set[int] = set()  # the ids of the dice that were entered or turned down
        self._entered: frozenset[int] = frozenset()  # the ids of the latest throw entered
        self._steps = list(table.steps)

    def observe(self, observation: Observation) -> None:
        self._seen = observation
        now = {die.id: die for die in observation.dice}
        if observation.first:
            self._open, self._spent, self._entered = [], set(), frozenset()
        self._spent &= now.keys()
        self._needs_tap |= any(now[die.id].change == "turned" for die in self._still_lying())
        self._open = [now.get(die.id, die) for die in self._open]
        note = None
        if (throw := self._throw()).dice:
            note = self._add(throw.dice)
            self._needs_tap |= not throw.clear
        elif any(die.counts for die in likely_thrown(observation.dice)):
            note = msg("Dice that land outside the rolling area do not count.")
        if self._open and not self._needs_tap and not self._why_not():
            roll = self._make_roll(self.table.position, values_of(self._open), observation.source)
            self._close()
            self.table.play(roll)
        self._show(note)

    def game_changed(self) -> None:
        steps, known = self.table.steps, len(self._steps)
        if steps == self._steps:
            self._show()
        elif steps[:known] != self._steps:
            self.dismiss()
        else:
            if any(isinstance(step.event, Roll) for step in steps[known:]):
                self._close()
                self._spent |= {die.id for die in self._seen.dice}
            self._show()

    def dismiss(self) -> None:
        self._open = []
        self._spent |= {die.id for die in self._seen.dice}
        self._show()

    def finish(self) -> None:
        self.state = replace(self.state, blocked=bool(self._open and self.state.to_check))

    def _still_lying(self) -> list[SeenDie]:
        ids = {die.id for die in self._seen.dice}
        return [die for die in self._open if die.id in ids]

    def _throw(self) -> ChosenThrow:
        """Returns the dice that have just been thrown. The sizes that are due settle close cases."""
        dice, costs = self._seen.in_bounds, self.costs
        possible = tuple(die for die in dice if die.thrown >= costs.possible)
        # Dice that were more likely sorted than thrown may complete a throw, but not replace it.
        may_replace = likely_thrown(dice) or not self._open
        earlier = (0, len(self._open)) if may_replace else (len(self._open),)
        sizes = {count - had for count in self.counts() for had in earlier}
        fitting = (choose_throw(dice, size, costs) for size in sorted(sizes) if possible)
        best = min(fitting, key=lambda throw: throw.cost, default=None)
        if best and best.cost <= costs.overruled:
            return best
        if not likely_thrown(dice) and (self._open or not self.counts()):
            return ChosenThrow((), 0.0, clear=True)
        return ChosenThrow(possible, 0.0, clear=possible == likely_thrown(dice))

    def _add(self, thrown: Sequence[SeenDie]) -> Message | None:
        """Joins new dice to the open throw or replaces it. Returns a note if it is given up."""
        counts, lying = self.counts(), self._still_lying()
        # Someone with few dice picks them up to throw the rest. A doubtful die is thrown anew.
        gathered = [die for die in self._open if die in lying or die.sure]
        earlier = [lying, gathered] if len(thrown) <= self._first_size else [lying]
        if self._needs_tap:
            earlier = [lying] if len(thrown) == 1 and 1 not in counts else []
        elif len(self._open) in counts:
            earlier = [lying] if len(lying) + len(thrown) == len(self._open) else []
        fitting = [old for old in (*earlier, []) if len(old) + len(thrown) in counts]
        short = [old for old in earlier[::-1] if not counts or len(old) + len(thrown) < max(counts)]
        kept = next(iter(fitting + short), [])
        given_up = bool(self._open and not kept and not self._needs_tap)
        self._needs_tap = not counts or (self._needs_tap and bool(kept))
        self._first_size = self._first_size if kept else len(thrown)
        self._open, self._complete = [*kept, *thrown], self._seen.complete
        return msg("The throw before this one was not entered.") if given_up else None

    def _why_not(self) -> Message | None:
        """Returns why the open throw cannot be entered as it is."""
        counts, size = self.counts(), len(self._open)
        if not counts:
            return msg(
                "No roll is due, so the throw of {dice} is not entered.", dice=dice_count(size)
            )
        return why_check(self._open, size if size in counts else counts[0], self._complete)

    def _close(self) -> None:
        self._entered = frozenset(die.id for die in self._open or self.state.to_check)
        self._spent |= self._entered
        self._open = []

    def _unthrown(self) -> list[SeenDie]:
        """Returns dice that nobody saw thrown, if they could be the roll that is due."""
        dice = [die for die in self._seen.lying if die.id not in self._spent]
        if len(dice) not in self.counts() or len(dice) > self.table.position.dice_wanted:
            return []
        # Entered dice get new ids when they are picked up, or when the camera restarts.
        values = Counter(values_of(dice))
        rolls = (step.event for step in self.table.steps[::-1] if isinstance(step.event, Roll))
        latest = Counter(next(rolls, Roll(())).dice)
        latest -= Counter(values_of(die for die in self._seen.dice if die.id in self._entered))
        fewer = min(values.total(), latest.total())
        misread = 1 if fewer > 3 else 0
        return [] if latest and (values & latest).total() >= fewer - misread else dice

    def _show(self, note: Message | None = None) -> None:
        self._steps = list(self.table.steps)
        if self._needs_tap and not self._still_lying():
            self._open = []
        dice = self._open or self._unthrown()
        if dice:
            note = (self._open and self._why_not()) or msg("These dice are lying on the table.")
        in_play = {die.id for die in dice} or self._entered
        self.state = FollowState(
            pool=frozenset(die.id for die in self._seen.dice if die.id in in_play),
            to_check=tuple(dice) if self.counts() else (),
            note=note,
        )
