"""The recent observations, the events that were played by hand, and the search over both."""

from collections.abc import Sequence
from dataclasses import replace

from companion.following import Observation, common
from companion.game import Event, Roll
from companion.in_security.following import picks, search, told
from companion.in_security.following.handling import Handling
from companion.in_security.following.hypothesis import Hypothesis
from companion.in_security.following.scope import Scope

MEMORY = 12  # for how many observations an entered event can still be taken back


class Evidence:
    """Keeps `beam`, the likeliest explanations of the table, best first.

    A tap may say what an earlier handling meant, so each one starts the search again from the
    anchor: the explanation of all that came before the observations that are kept.
    """

    def __init__(self, anchor: Hypothesis, seen: Observation, count: int) -> None:
        self.anchor = anchor
        self.given = anchor.events  # up to the last event that the follower did not enter
        self._played_by = [0] * len(self.given)  # the count of observations when each was played
        self._before = seen  # the last observation that the anchor explains
        self._count = count  # of all observations so far
        self._handlings: list[Handling] = []
        self._done = 0  # how many of those the beam explains
        self.beam = [anchor]
        self._rewind()

    @property
    def waiting(self) -> bool:
        """Returns whether some observations are queued behind a question."""
        return self._done < len(self._handlings)

    def add(self, seen: Observation) -> None:
        """Explains one more observation."""
        earlier = self._handlings[-1].seen if self._handlings else self._before
        self._handlings.append(Handling.between(self._count, earlier, seen))
        self._count += 1
        if self._correct_misread():
            self._rewind()
        self._search()

    def tell(self, events: Sequence[Event], kept: int) -> None:
        """Takes these for the game's events, of which the first `kept` were there before."""
        self.given = tuple(events)
        self._played_by = self._played_by[:kept]
        self._played_by += [self._count] * (len(events) - len(self._played_by))
        self._rewind()
        self._search()

    def forget(self, entered: Sequence[Event]) -> None:
        """Moves the anchor past the old observations whose events have been entered."""
        anchor, drop = self.beam[0], self._done
        while anchor.parent and drop > 0:
            settled = not anchor.throw and common(anchor.events, entered) == len(anchor.steps)
            if settled and self._done - drop >= MEMORY:
                self.anchor = replace(anchor, parent=None)
                self._before = self._handlings[drop - 1].seen
                self._handlings, self._done = self._handlings[drop:], self._done - drop
                self.beam = [one for one in self.beam if one.begins_with(anchor.events)]
                return
            anchor, drop = anchor.parent, drop - 1

    def _rewind(self) -> None:
        self._done = 0
        count = self._count - len(self._handlings)
        self.beam = self._with_given([self.anchor], self._before, count)

    def _search(self) -> None:
        given = self.given
        for handling in self._handlings[self._done :]:
            if search.halted(self.beam, len(given)):
                break
            found = search.advanced(self.beam, handling, given)
            beam = search.pruned(found, len(self.anchor.steps))
            self.beam = self._with_given(beam, handling.seen, handling.number + 1)
            self._done += 1
        self.beam = [one for one in self.beam if len(one.steps) >= len(given)]

    def _with_given(
        self, beam: list[Hypothesis], seen: Observation, count: int
    ) -> list[Hypothesis]:
        """Returns the beam with the events that had been played after `count` observations."""
        given, scope, found = self.given, Scope(self.given, count), []
        for old in beam:
            while len(old.steps) < len(given) and self._played_by[len(old.steps)] <= count:
                old = told.played(old, given[len(old.steps)], seen, count)
            old = picks.with_lucky(old, scope)
            found += [old, *told.played_early(old, seen, scope)]
        return search.pruned(found, len(self.anchor.steps))

    def _correct_misread(self) -> bool:
        """Rewrites the observations of a thrown die that is now read otherwise, though untouched."""
        latest, best = self._handlings[-1], self.beam[0]
        ids = {die.id for die in latest.seen.dice if not die.change and latest.has_new_face(die.id)}
        own_roll = any(isinstance(event, Roll) for event in best.events[len(self.given) :])
        # After a 5 it is likelier that the hand which turned the die went unseen.
        if not ids or not own_roll or any(die.value == 5 for die in best.gone + latest.seen.taken):
            return False
        kept = [die for one in self._handlings for die in one.seen.dice if die.id in ids]
        ids &= {die.id for die in kept if die.change == "thrown"}
        ids -= {die.id for die in kept if die.change == "turned"}
        earlier = self._before
        for at, handling in enumerate(self._handlings):
            dice = tuple(
                replace(die, value=latest.now[die.id].value) if die.id in ids else die
                for die in handling.seen.dice
            )
            seen = replace(handling.seen, dice=dice)
            self._handlings[at], earlier = Handling.between(handling.number, earlier, seen), seen
        return bool(ids)
