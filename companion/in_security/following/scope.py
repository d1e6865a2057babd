"""What holds for every hypothesis while one observation is being explained."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from companion.errors import Illegal
from companion.game import Event
from companion.in_security.following.hypothesis import Hypothesis
from companion.in_security.moves import Encrypt
from companion.in_security.rules import InSecurity


@dataclass
class Scope:
    """The events that are not in doubt, and the cost past which a hypothesis is not worth making."""

    given: Sequence[Event]  # up to the last that a person or a computer played
    number: int  # of the observation
    card: bool = False  # whether the action card is in view
    limit: float = inf  # which falls as better hypotheses are found

    def next_given(self, old: Hypothesis) -> Event | None:
        return self.given[len(old.steps)] if len(old.steps) < len(self.given) else None

    def allows(self, old: Hypothesis, move: Event) -> bool:
        """Returns whether a legal move may be inferred next."""
        if len(old.steps) < len(self.given):
            return self.agrees(len(old.steps), old.position, move)
        return not old.computer_to_move

    def agrees(self, at: int, position: InSecurity, move: Event) -> bool:
        """Returns whether a move is the given one there. A tapped Encryption may yet turn a die."""
        if self.given[at] != Encrypt() or not isinstance(move, Encrypt):
            return move == self.given[at]
        try:
            for event in (move, *self.given[at + 1 :]):
                position = position.apply(event)
        except Illegal:
            return False
        return True
