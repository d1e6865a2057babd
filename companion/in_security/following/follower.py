"""Keeps a game of In Security equal to the likeliest explanation of the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from companion.following import Follower, Observation, common
from companion.game import Correction, Event, Roll, Source
from companion.in_security.following import display, told
from companion.in_security.following.evidence import Evidence
from companion.in_security.following.hypothesis import SLIGHT, Hypothesis, Inference
from companion.in_security.following.search import in_question
from companion.in_security.moves import Repair
from companion.in_security.rules import InSecurity
from companion.table import Table
from companion.throws import ThrowFollower


class InSecurityFollower(Follower):
    """Enters the events that all likely explanations share, and offers the rest as choices."""

    def __init__(self, table: Table, counts: Callable[[], Sequence[int]]) -> None:
        super().__init__(table, counts)
        self._throws: ThrowFollower | None = None  # does the work while `moves` is off
        self._evidence: Evidence | None = None  # from the first observation on
        self._seen = Observation(0.0)
        self._count = 0  # of observations
        self._events = self._table_events()
        self._inferred = 0
        self._undone = False  # whether a person's undo is the last thing that happened
        self._finished = False

    def observe(self, observation: Observation) -> None:
        self.game_changed()
        observation = observation.in_units_of(self._seen)
        if not self.moves:
            self._evidence, self._seen = None, observation
            self._throws = self._throws or ThrowFollower(self.table, self.counts, _plain_roll)
            self._throws.observe(observation)
            self.state = self._throws.state
            return
        # What was undone is not inferred again, unless it answered a question that is open again.
        if not self._evidence or (self._undone and len(self.state.choices) < 2):
            self._evidence = self._start_over()
        self._throws, self._undone, self._finished = None, False, False
        self._seen, self._count = observation, self._count + 1
        self._evidence.add(observation)
        self._update(self._evidence)

    def game_changed(self) -> None:
        old, self._events = self._events, self._table_events()
        if self._throws:
            self._throws.game_changed()
            self.state = self._throws.state
        elif self._evidence and self._events != old:
            self._undone, self._inferred = bool(self.table.undone), 0
            kept = common(old, self._events)
            changed = (*old[kept:], *self._events[kept:])
            corrected = any(isinstance(e, Correction) and e != self.state.repair for e in changed)
            if corrected or kept < len(self._evidence.anchor.steps):
                self._evidence = self._start_over()
            else:
                self._evidence.tell(self._events, kept)
            self._update(self._evidence)

    def dismiss(self) -> None:
        if self._throws:
            self._throws.dismiss()
            self.state = self._throws.state
        elif self._evidence:
            self._evidence = self._start_over()
            self._update(self._evidence)

    def finish(self) -> None:
        self._finished = True
        if self._throws:
            self._throws.finish()
            self.state = self._throws.state
        elif self._evidence:
            self._update(self._evidence)

    @property
    def expected(self) -> Sequence[int]:
        if not self._evidence:
            return self.counts()
        sizes = {one.throw_size for one in in_question(self._evidence.beam)}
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

    def _start_over(self) -> Evidence:
        """Returns evidence that takes the game as it stands for settled."""
        steps = (Inference(cast(InSecurity, s.before), s.event, -1) for s in self.table.steps)
        best = self._evidence.beam[0] if self._evidence else None
        dice, arms = (best.in_play, best.arms) if best else ((), ())
        start = Hypothesis(cast(InSecurity, self.table.position), tuple(steps), arms=arms)
        return Evidence(told.with_pool(start, dice, self._seen), self._seen, self._count)

    def _update(self, evidence: Evidence) -> None:
        beam, old = evidence.beam, self._events
        if self._finished and not beam[0].pool:  # the last dice were not gathered for a Hack
            beam = [one for one in in_question(beam) if not one.position.pool] or beam
        events = old if self._undone else _agreed(beam, old, len(evidence.given))
        if events != old:
            kept = common(old, events)
            self._events, self._inferred = events, len(events) - kept
            self.table.revise(kept, events[kept:])
        evidence.forget(events)
        position = cast(InSecurity, self.table.position)
        likely = in_question([one for one in beam if one.begins_with(events)] or beam)
        state = display.state_of(likely, position, len(events), evidence.waiting, self._finished)
        self.state = replace(
            state,
            blocked=state.blocked and not self._undone,
            note=state.note or display.news(old, likely[0].steps[: len(events)]),
            inferred=self._inferred,
        )


def _plain_roll(_: object, dice: tuple[int, ...], source: Source) -> Roll:
    return Roll(dice, source)


def _agreed(beam: Sequence[Hypothesis], entered: Sequence[Event], given: int) -> tuple[Event, ...]:
    """Returns the events that the likely explanations share, short of a repair."""
    likely, best = in_question(beam), beam[0]
    # What has been entered stays until an explanation without it is about as good as the best.
    kept = min(common(entered, one.events) for one in likely if one.cost < best.cost + SLIGHT)
    rivals = [one for one in likely if one.begins_with(entered[:kept])]
    events = best.events[: min(common(best.events, one.events) for one in rivals)]
    if len(events) < given:
        return tuple(entered)
    repairs = (at for at in range(given, len(events)) if isinstance(events[at], Repair))
    return events[: next(repairs, None)]
