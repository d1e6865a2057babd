"""What holds for every hypothesis while one observation is being explained."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from companion.game import Event
from companion.in_security.following.hypothesis import Hypothesis
from companion.in_security.moves import Encrypt


@dataclass
class Scope:
    """The events that are not in doubt, and the cost past which a hypothesis is not worth making."""

    given: Sequence[Event]  # up to the last that a person or a computer played
    number: int  # of the observation
    limit: float = inf  # which falls as better hypotheses are found

    def next_given(self, old: Hypothesis) -> Event | None:
        return self.given[len(old.steps)] if len(old.steps) < len(self.given) else None

    def allows(self, old: Hypothesis, move: Event) -> bool:
        """Returns whether a legal move may be inferred next."""
        known = self.next_given(old)
        return agrees(move, known) if known else not old.computer_to_move


def agrees(event: Event, given: Event) -> bool:
    """Returns whether an event is the given one. A tapped Encryption may yet turn a die."""
    return event == given or (given == Encrypt() and isinstance(event, Encrypt))
