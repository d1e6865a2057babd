"""Keeps a game of In Security equal to the likeliest explanation of the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from companion.following import Follower, Observation
from companion.game import Event, Roll, Source
from companion.in_security.following import display, picks, search
from companion.in_security.following.handling import Handling
from companion.in_security.following.hypothesis import SLIGHT, Hypothesis, Inference
from companion.in_security.moves import Encrypt, Hack, Lucky, Repair
from companion.in_security.rules import InSecurity
from companion.messages import Message, msg
from companion.table import Table
from companion.throws import ThrowFollower

MEMORY = 12  # how many observations an entered event stays open to being taken back


class InSecurityFollower(Follower):
    """Enters the events that all likely explanations share, and offers the rest as choices."""

    def __init__(self, table: Table, counts: Callable[[], Sequence[int]]) -> None:
        super().__init__(table, counts)
        self._throws: ThrowFollower | None = None  # does the work while `moves` is off
        self._seen = Observation(0.0)
        self._number = 0  # of the next observation
        self._events = self._table_events()
        self._inferred = 0
        self._undone = False  # whether a person's undo is the last thing that happened
        self._beam: list[Hypothesis] = []
        self._start_over(None)

    def observe(self, observation: Observation) -> None:
        self.game_changed()
        earlier, self._seen = self._seen, observation
        if not self.moves:
            self._rolls_only().observe(observation)
            self._show_throws()
            return
        if self._throws:
            self._throws = None
            self._start_over(earlier)
        elif self._undone and len(self.state.choices) < 2:
            self._start_over(earlier)
        self._undone = False
        self._handlings.append(Handling.between(self._number, earlier, observation))
        self._number += 1
        if self._correct_misread():
            self._rewind()
        self._update()

    def game_changed(self) -> None:
        events, old = self._table_events(), self._events
        if events == old:
            if self._throws:
                self._throws.game_changed()
                self._show_throws()
            return
        self._events, self._inferred = events, 0
        if self._throws:
            self._throws.game_changed()
            self._show_throws()
            return
        kept = _common(old, events)
        self._undone = bool(self.table.undone)
        if kept < len(self._anchor.steps) or not self._number:
            self._start_over(self._seen if self._number else None)
        else:
            self._given = events
            self._played_by = [min(due, self._number) for due in self._played_by[:kept]]
            self._played_by += [self._number] * (len(events) - len(self._played_by))
            self._rewind()
        if self._number:
            self._update()

    def dismiss(self) -> None:
        if self._throws:
            self._throws.dismiss()
            self._show_throws()
        elif self._number:
            self._start_over(self._seen)
            self._update()

    def finish(self) -> None:
        if self._throws:
            self._throws.finish()
            self._show_throws()
            return
        # No throw will come now, so a pool that has left was not gathered for a Hack.
        likely, entered = search.in_question(self._beam), len(self._events)
        picked = [one for one in likely if len(one.steps) > entered and not one.position.pool]
        if picked and not self._undone:
            self._beam = picked
            self._enter()
        self._show()
        state = self.state
        left = state.to_check or [move for move in state.choices if move != Hack()]
        self.state = replace(state, blocked=state.blocked or bool(left))

    def repair(self) -> None:
        repair, steps = self.state.repair, self.table.steps
        roll = steps[-1].event if steps else None
        real = roll.dice if isinstance(roll, Roll) and roll.source is not Source.VIRTUAL else ()
        if isinstance(repair, Repair) and len(real) == len(repair.pool):
            self.table.revise(len(steps) - 1, [Roll(repair.pool, Source.CORRECTED)])
            self.game_changed()
        else:
            super().repair()

    def _table_events(self) -> list[Event]:
        return [step.event for step in self.table.steps]

    def _rolls_only(self) -> ThrowFollower:
        if not self._throws:
            self._throws = ThrowFollower(self.table, self.counts, lambda _, *roll: Roll(*roll))
        return self._throws

    def _show_throws(self) -> None:
        assert self._throws
        self._events, self.state = self._table_events(), self._throws.state

    def _start_over(self, seen: Observation | None) -> None:
        """Takes the game as it stands for settled, and forgets what led to it."""
        steps = tuple(
            Inference(cast(InSecurity, step.before), step.event, -1) for step in self.table.steps
        )
        start = Hypothesis(cast(InSecurity, self.table.position), steps, setting=True)
        if seen:
            start = search.found_again(start, self._beam[0], seen)
        self._anchor = start  # the explanation of all that came before `_handlings`
        self._handlings: list[Handling] = []
        self._given = self._table_events()
        self._played_by = [0] * len(
            steps
        )  # by how many observations each given event had been played
        self._before = seen or Observation(0.0)
        self._rewind()

    def _rewind(self) -> None:
        """Goes back to the anchor, to explain the kept observations again."""
        self._done = 0  # how many of `_handlings` the beam explains
        first = self._handlings[0].number if self._handlings else self._number
        self._beam = self._with_given([self._anchor], self._before, first)

    def _with_given(
        self, beam: list[Hypothesis], seen: Observation, count: int
    ) -> list[Hypothesis]:
        """Returns the beam with the events that had been played by `count` observations."""
        given, found = self._given, []
        for old in beam:
            while len(old.steps) < len(given) and self._played_by[len(old.steps)] <= count:
                old = search.told(old, given[len(old.steps)], seen, count)
            if self._number and not self._undone:
                old = picks.with_lucky(old, count, given)
            found += search.told_early(old, seen, count, given)
        return search.pruned(found, len(self._anchor.steps))

    def _update(self) -> None:
        given = self._given
        for handling in self._handlings[self._done :]:
            caught_up = all(len(one.steps) >= len(given) for one in search.in_question(self._beam))
            if caught_up and search.halted(self._beam):
                break
            found = (new for old in self._beam for new in search.successors(old, handling, given))
            beam = search.pruned(found, len(self._anchor.steps))
            self._beam = self._with_given(beam, handling.seen, handling.number + 1)
            self._done += 1
        self._beam = [one for one in self._beam if len(one.steps) >= len(given)]
        note = None if self._undone else self._enter()
        self._forget()
        self._show(note)

    def _enter(self) -> Message | None:
        """Makes the game what the likely explanations share. Returns what there is to say of it."""
        beam, old = self._beam, self._events
        histories = [[step.event for step in one.steps] for one in search.in_question(beam)]
        events = histories[0]
        # What has been entered stays while the best explanation has it and no other is as good.
        close = [
            h for h, one in zip(histories, beam, strict=False) if one.cost < beam[0].cost + SLIGHT
        ]
        kept = min(_common(old, history) for history in close)
        rivals = [history for history in histories if _common(old, history) >= kept]
        events = events[: min(_common(events, history) for history in rivals)]
        given = self._given
        if len(events) < len(given):
            events, kept = old, len(old)
        repairs = (at for at in range(kept, len(events)) if isinstance(events[at], Repair))
        events = events[: next((at for at in repairs if at >= len(given)), None)]
        if events == old:
            return None
        kept = _common(old, events)
        self._events, self._inferred = events, len(events) - kept
        self.table.revise(kept, events[kept:])
        wrong = [event for event in old[kept:] if not isinstance(event, Lucky | Encrypt)]
        if wrong:
            return msg("The table shows otherwise, so the last entry was taken back.")
        lucky = [step for step in beam[0].steps[kept : len(events)] if step.event == Lucky()]
        if lucky:
            name = lucky[-1].before.player.name
            return msg("{name} can neither Hack nor Scavenge, and is Lucky.", name=name)
        return None

    def _forget(self) -> None:
        """Moves the anchor up, past the observations whose meaning is no longer open."""
        anchor, drop, entered = self._beam[0], self._done, self._events
        while anchor.parent and drop > 0:
            events = [step.event for step in anchor.steps]
            settled = _common(events, entered) == len(events) < len(entered) and not anchor.throw
            if settled and self._done - drop >= MEMORY:
                self._anchor = replace(anchor, parent=None)
                self._before = self._handlings[drop - 1].seen
                self._handlings, self._done = self._handlings[drop:], self._done - drop
                self._beam = [
                    one
                    for one in self._beam
                    if [s.event for s in one.steps[: len(events)]] == events
                ]
                return
            anchor, drop = anchor.parent, drop - 1

    def _correct_misread(self) -> bool:
        """Rewrites the observations of a die that is now read otherwise, though nobody touched it."""
        latest = self._handlings[-1]
        ids = {die.id for die in latest.seen.dice if not die.change and latest.has_new_face(die.id)}
        rolls = [at for at, event in enumerate(self._events) if isinstance(event, Roll)]
        five = any(die.value == 5 for die in self._beam[0].gone + latest.seen.taken)
        if not ids or five or not rolls or rolls[-1] < len(self._given):
            return False

        def corrected(seen: Observation) -> Observation:
            dice = (
                replace(die, value=latest.now[die.id].value) if die.id in ids else die
                for die in seen.dice
            )
            return replace(seen, dice=tuple(dice))

        kept = [die for one in self._handlings for die in one.seen.dice if die.id in ids]
        ids &= {die.id for die in kept if die.change == "thrown"}
        ids -= {die.id for die in kept if die.change == "turned"}
        earlier, handlings = self._before, []
        for handling in self._handlings:
            handlings.append(Handling.between(handling.number, earlier, corrected(handling.seen)))
            earlier = handlings[-1].seen
        self._handlings = handlings
        return bool(ids)

    def _show(self, note: Message | None = None) -> None:
        entered = self._events
        likely = [
            one
            for one in self._beam
            if _common([step.event for step in one.steps], entered) == len(entered)
        ]
        position = cast(InSecurity, self.table.position)
        state = display.state_of(search.in_question(likely or self._beam), position, len(entered))
        waiting = self._done < len(self._handlings) and position.awaiting is not None
        self.state = replace(
            state,
            blocked=(state.blocked or waiting) and not self._undone,
            note=state.note or note,
            inferred=self._inferred,
        )


def _common(one: Sequence[Event], other: Sequence[Event]) -> int:
    """Returns how many events two games begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))
