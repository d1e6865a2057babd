"""A beam search for the likeliest explanations of everything that the camera has seen."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from companion.core.game import Event
from companion.following.follower import Dice, Observation, SeenDie, common, values_of
from companion.in_security.following import taps
from companion.in_security.following.costs import Costs
from companion.in_security.following.explanation import (
    Context,
    Explanation,
    Inference,
    PlayLine,
    Status,
)
from companion.in_security.following.handling import Handling, without
from companion.in_security.following.successors import successors

Beam = list[Explanation]
"""Explanations of the same handlings, the cheapest first."""


def in_question(beam: Beam, costs: Costs) -> Beam:
    """Returns the explanations that are about as likely as the best."""
    return [one for one in beam if one.cost < beam[0].cost + costs.margin]


def advanced(beam: Beam, context: Context) -> Beam:
    """Returns the likeliest explanations that also cover the context's handling."""
    found: Beam = []
    for old in beam:
        found += (new := list(successors(old, context)))
        limit = min([context.limit, *(one.cost + context.costs.beam for one in new)])
        context = replace(context, limit=limit)
    return _pruned(found, context.costs)


def _pruned(found: Iterable[Explanation], costs: Costs) -> Beam:
    """Returns the cheapest of each kind of explanation, as far as they are worth keeping."""
    ranked = sorted(found, key=lambda one: one.cost)
    ranked = [one for one in ranked if one.cost < ranked[0].cost + costs.beam]
    shared = min(common(ranked[0].line.events, one.line.events) for one in ranked)
    unlike: dict[object, Explanation] = {}
    for one in ranked:
        pool = frozenset((die.id, die.value) for die in one.pool)
        act = len(one.base.events), values_of(one.gone), one.status, one.setting, one.laid
        unlike.setdefault((one.line.events[shared:], pool, act), one)
    kept = list(unlike.values())
    likely = in_question(kept, costs)
    rivals = [one for one in kept[len(likely) :] if one.status is not Status.STUCK]
    return likely + rivals[: costs.most_rivals]


class Search:
    """Keeps every handling since its start, and the beam after each.

    A tap may say what an earlier handling meant. The search then goes back to a beam from before
    that, and explains the later handlings again.
    """

    def __init__(self, start: Explanation, seen: Observation, costs: Costs) -> None:
        self.start, self.costs = start, costs
        self.given = start.line.events  # the game up to the last event that was not inferred
        self.handlings = [Handling.between(0, seen, replace(seen, first=True))]
        self._played_at: dict[tuple[int, Event], int] = {}  # the latest handling at each tap
        self._dismissed: frozenset[int] = frozenset()
        self._answers: Sequence[Inference] = ()  # that settle a question which comes up again
        self._beams: list[Beam] = []
        self._guesses: list[Beam] = []  # like the beams, but going on past the questions
        self._go_back(0, self.given)

    @property
    def beam(self) -> Beam:
        return [one for one in self._beams[-1] if len(one.line.events) >= len(self.given)]

    @property
    def waiting(self) -> list[Handling]:
        """Returns the handlings that cannot be explained until a question is answered."""
        return self.handlings[len(self._beams) :]

    def add(self, seen: Observation, entered: Sequence[Event]) -> bool:
        """Explains one more observation. Returns False if it shows nothing new."""
        reread = self._reread(seen)
        if reread:
            self._go_back(reread - 1, entered)
        handling = Handling.between(len(self.handlings), self.handlings[-1].seen, seen)
        if not handling.is_idle:
            self.handlings.append(handling)
        self._go_on()
        return bool(reread) or not handling.is_idle

    def tell(self, events: Sequence[Event]) -> None:
        """Takes these for the game's events. They must begin with those of the `start`."""
        now = dict.fromkeys(enumerate(events), len(self.handlings) - 1)
        self.given, self._played_at = tuple(events), now | self._played_at
        self._go_back(len(self._beams) - 1 - self.costs.memory, events)
        self._go_on()

    def dismiss(self, dice: Dice, entered: Sequence[Event]) -> None:
        """Explains the table again, given that these dice are no roll."""
        self._dismissed |= {die.id for die in dice}
        came = (one.number for one in self.handlings if without(one.came, dice) != one.came)
        self._go_back(min(came, default=0) - 1, entered)
        self.tell(entered)

    def corrected(self, events: Sequence[Event], answers: Sequence[Inference]) -> Beam:
        """Returns the beam that other events would give, if the later `answers` stood."""
        trial = copy(self)
        trial._beams, trial._answers = list(self._beams), answers
        trial.tell(events)
        return trial.beam

    def settle(self, entered: Sequence[Event]) -> None:
        """Drops the explanations that would take back an entry which is too old for that."""
        best, oldest = self.beam[0].line, len(self._beams) - self.costs.memory
        steps = enumerate(best.steps[: common(best.events, entered)], 1)
        old = max((at for at, s in steps if s.handling and s.handling.number < oldest), default=0)
        self._beams[-1] = [one for one in self._beams[-1] if one.line.begins_with(entered[:old])]

    def best_guess(self) -> PlayLine:
        """Returns the likeliest game up to the latest handling, with a guess at each question."""
        if not self.waiting:
            return self.beam[0].line
        if not self._guesses:
            self._guesses = self._beams[:-1]
            while len(self._guesses) > 1 and self._guesses[-2][0].needs_check:
                self._guesses.pop()
        for number in range(len(self._guesses), len(self.handlings)):
            beam, context = self._guesses[-1][: self.costs.most_guesses], self._context(number)
            beam += [taps.as_it_lies(one, context) for one in beam if taps.is_open(one, context)]
            going = [one for one in advanced(beam, context) if one.status is not Status.STUCK]
            self._guesses.append(self._with_given(going, number) if going else beam)
        return self._guesses[-1][0].line

    def _context(self, number: int) -> Context:
        played = self._played_by(number - 1)
        return Context(self.handlings[number], self.costs, self.given, played, self._dismissed)

    def _played_by(self, number: int) -> int:
        """Returns how many of the given events had been played before the next handling came."""
        steps = enumerate(self.given)
        return max((s[0] + 1 for s in steps if self._played_at.get(s, 0) <= number), default=0)

    def _go_back(self, number: int, events: Sequence[Event]) -> None:
        """Returns to the beam after that handling, or to an earlier one that these events fit."""

        def fits(one: Explanation) -> bool:
            return tuple(events[: len(one.line.events)]) == one.line.events

        number = max(0, min(number, len(self._beams) - 1))
        while number and not fits(self._beams[number][0]):
            number -= 1
        if number:  # those that are ahead of the events stay too: they are part of an open question
            beam = [one for one in self._beams[number] if fits(one) or one.line.begins_with(events)]
        else:
            beam = list(taps.in_step(self.start, self._context(0)))
        self._beams[number:], self._guesses = [self._with_given(beam, number)], []

    def _go_on(self) -> None:
        while self.waiting and not self._needs_answer():
            number = len(self._beams)
            beam = advanced(self._beams[-1], context := self._context(number))
            beam = taps.as_answered(beam, self._answers, context)
            self._beams.append(self._with_given(beam, number))

    def _needs_answer(self) -> bool:
        """Returns whether a throw is unchecked, or too many games have stayed in question."""
        recent = [in_question(beam, self.costs) for beam in self._beams[-2:]]
        if len(recent) < 2 or any(len(one.line.events) < len(self.given) for one in recent[-1]):
            return False
        games = min(len({one.line.events[len(self.given) :] for one in beam}) for beam in recent)
        return games > self.costs.most_open or any(o.status is Status.STUCK for o in recent[-1])

    def _with_given(self, beam: Iterable[Explanation], number: int) -> Beam:
        """Returns the beam with the given events that were played before the next handling."""
        context, played, found = self._context(number), self._played_by(number), []
        beam = sorted(beam, key=lambda one: one.cost)
        shown = max(len(one.line.events) for one in in_question(beam, self.costs))
        for one in beam:
            for at in range(len(one.line.events), played):
                # A tap that the table may have shown already is an answer, and not a new move.
                cost = self.costs.unshown if at < shown else 0.0
                one = taps.played(one, self.given[at], context).paying(cost)
            one = replace(one, line=context.with_lucky(one.line))
            found += [one, *taps.played_early(one, context)]
        return _pruned(found, self.costs)

    def _reread(self, seen: Observation) -> int:
        """Writes better readings of untouched dice into the recent handlings.

        Returns the number of the first handling that has changed, or 0 if none has.
        """
        first = len(self.handlings)
        reports = [handling.seen for handling in self.handlings]
        recent = self.handlings[max(1, len(self._beams) - self.costs.memory) :]
        before = {die.id: (die.value, die.sure) for die in reports[-1].dice}
        for die in seen.dice:
            if seen.first or die.change or not die.sure or die.id not in before:
                continue
            came = [one.number for one in recent if die.id not in one.untouched]
            if came and before[die.id] != (die.value, True):
                first = min(first, came[-1])
                reports[came[-1] :] = [_with_reading(one, die) for one in reports[came[-1] :]]
        for number in range(first, len(reports)):
            self.handlings[number] = Handling.between(number, reports[number - 1], reports[number])
        return first % len(reports)


def _with_reading(seen: Observation, read: SeenDie) -> Observation:
    dice = (replace(d, value=read.value, sure=True) if d.id == read.id else d for d in seen.dice)
    return replace(seen, dice=tuple(dice))
