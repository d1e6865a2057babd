"""Keeps a game of In Security equal to the likeliest explanation of the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from companion.core.game import Correction, Event, Roll, Source
from companion.following.follower import Follower, Observation, common
from companion.following.throws import ThrowFollower
from companion.in_security.following import display
from companion.in_security.following.costs import Costs
from companion.in_security.following.explanation import Explanation, PlayLine
from companion.in_security.following.search import Beam, Search, in_question
from companion.in_security.moves import Hack, Repair
from companion.in_security.rules import InSecurity
from companion.storage.table import Table


class InSecurityFollower(Follower):
    """Enters the events that all likely explanations share, and offers the rest as choices."""

    def __init__(self, table: Table, counts: Callable[[], Sequence[int]]) -> None:
        super().__init__(table, counts)
        self.costs = Costs()
        self._throws: ThrowFollower | None = None  # does the work while `moves` is off
        self._search: Search | None = None  # from the first observation on
        self._seen = Observation(0.0)
        self._events = self._table_events()
        self._undone = False  # whether a person's undo is the last thing that happened
        self._holding = False  # whether turns were waiting at that undo, which a Redo will want
        self._finished = False

    def observe(self, observation: Observation) -> None:
        self.game_changed()
        if not self.moves:
            self._search, self._seen = None, observation
            self._throws = self._throws or ThrowFollower(self.table, self.counts, _plain_roll)
            self._throws.observe(observation)
            self.state = self._throws.state
            return
        # What was undone is not inferred again, unless it answered a question that is open again.
        fresh = self._undone and not self._holding and len(self.state.choices) < 2
        if fresh or not self._search:
            self._search, fresh = self._start_over(), True
        self._throws, self._finished, self._seen = None, False, observation
        self._undone &= self._holding
        if self._search.add(observation, self._events) or fresh:
            self._update()

    def game_changed(self) -> None:
        old, self._events = self._events, self._table_events()
        if self._throws:
            self._throws.game_changed()
            self.state = self._throws.state
        elif self._search and self._events != old:
            self._holding = self._holding if self._undone else self.state.waiting > 0
            self._undone, self.state = bool(self.table.undone), replace(self.state, inferred=0)
            new = self._events[
                max(common(old, self._events), len(self._search.start.line.events)) :
            ]
            corrected = any(isinstance(e, Correction) and e != self.state.repair for e in new)
            if self._reaches(self._events) and not corrected:
                self._search.tell(self._events)
            elif corrected or not self._undone:  # otherwise a Redo may come back to it
                self._search = self._start_over()
            self._update()

    def explained_again(self, events: Sequence[Event]) -> Sequence[Event]:
        if not self._search or not self._reaches(events) or not self._reaches(self._events):
            return events
        steps = self._search.beam[0].line.steps[: len(self._events)]
        at = common(self._events, events)
        beam = self._search.corrected(events, steps[at + 1 :])
        again = _agreed(beam, events, len(events), self.costs)
        return again if common(again, events) >= at else events

    def dismiss(self) -> None:
        if self._throws:
            self._throws.dismiss()
            self.state = self._throws.state
        elif self._search and self.state.to_check:
            if not self._reaches(self._events):
                self._search = self._start_over()
            self._search.dismiss(self.state.to_check, self._events)
            self._update()

    def finish(self) -> None:
        self._finished = True
        if self._throws:
            self._throws.finish()
            self.state = self._throws.state
        elif self._search:
            self._update()

    @property
    def expected(self) -> Sequence[int]:
        if not self._search:
            return self.counts()
        likely = {one.position for one in in_question(self._search.beam, self.costs)}
        sizes = {now.hack_size if Hack() in now.legal() else now.dice_wanted for now in likely}
        return sorted(sizes - {0}, reverse=True)

    def repair(self) -> None:
        repair, steps = self.state.repair, self.table.steps
        roll = steps[-1].event if steps else None
        real = roll.dice if isinstance(roll, Roll) and roll.source is not Source.VIRTUAL else ()
        if isinstance(repair, Repair) and len(real) == len(repair.pool):
            self.table.revise(len(steps) - 1, [Roll(repair.pool, Source.CORRECTED)])
            self.game_changed()
        else:
            super().repair()

    def _table_events(self) -> tuple[Event, ...]:
        return tuple(step.event for step in self.table.steps)

    def _reaches(self, events: Sequence[Event]) -> bool:
        """Returns whether the search can explain this game, which it cannot from before its start."""
        start = self._search.start.line.events if self._search else None
        return start is not None and tuple(events[: len(start)]) == start

    def _start_over(self) -> Search:
        """Returns a search that takes the game as it stands for settled."""
        line = PlayLine(cast(InSecurity, self.table.start))
        for event in self._events:
            line = line.then(event)
        lying = {die.id for die in self._seen.dice}
        pool = self._search.beam[0].pool if self._search else ()
        start = Explanation(line, line, tuple(die for die in pool if die.id in lying))
        return Search(start, self._seen, self.costs)

    def _update(self) -> None:
        """Enters what is agreed, and shows what is not."""
        search = (
            self._search if self._search and self._reaches(self._events) else self._start_over()
        )
        beam, old, inferred = search.beam, self._events, self.state.inferred
        if self._finished and beam[0].awaits_last_dice:  # no Hack has come, so they were picked
            likely = in_question(beam, self.costs)
            beam = [one for one in likely if not one.awaits_last_dice] or beam
        events = old if self._undone else _agreed(beam, old, len(search.given), self.costs)
        if events != old:
            kept = common(old, events)
            self._events, inferred = events, len(events) - kept
            self.table.revise(kept, events[kept:])
        search.settle(events)
        beam = [one for one in beam if one.line.begins_with(events)] or beam
        likely, position = in_question(beam, self.costs), cast(InSecurity, self.table.position)
        state = display.state_of(likely, position, len(events), search, self._finished)
        self.state = replace(
            state,
            blocked=state.blocked and (self._holding or not self._undone),
            note=state.note or display.news(old, likely[0], len(events), self.state.to_check),
            inferred=inferred,
        )


def _plain_roll(_: object, dice: tuple[int, ...], source: Source) -> Roll:
    return Roll(dice, source)


def _agreed(beam: Beam, entered: Sequence[Event], given: int, costs: Costs) -> tuple[Event, ...]:
    """Returns the events that the likely explanations share, short of a repair."""
    likely, best = in_question(beam, costs), beam[0]
    # What has been entered stays until an explanation without it is about as good as the best.
    tied = (one for one in likely if one.cost < best.cost + costs.tie)
    kept = min(common(entered, one.line.events) for one in tied)
    rivals = [one.line.events for one in likely if one.line.begins_with(entered[:kept])]
    events = best.line.events[: min(common(best.line.events, other) for other in rivals)]
    if len(events) < given:
        return tuple(entered)
    repairs = (at for at in range(given, len(events)) if isinstance(events[at], Repair))
    return events[: next(repairs, None)]
