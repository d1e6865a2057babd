"""One explanation of all that the camera has seen, and what each unlikely thing in it costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.following import values_of
from companion.game import Event
from companion.in_security.following.handling import Dice
from companion.in_security.moves import Action, Deal, Encrypt, Lucky, Move, Party
from companion.in_security.rules import InSecurity

# A cost is roughly the negative logarithm of a chance. Ordinary play costs nothing.
MARGIN = 2.5  # an explanation that costs less than this above the best is still in question
HARDLY = 0.4
SLIGHT = 1.0
ODD = 2.0
UNLIKELY = 3.0  # a step that the camera missed, or a pool that differs from the game's for now
RARE = 4.0
CONTRADICTED = 6.0


class Inference(NamedTuple):
    before: InSecurity
    event: Event
    seen: int  # the number of the observation that it explains


@dataclass(frozen=True)
class OpenThrow:
    """Thrown dice that are not yet a sure and whole roll."""

    dice: Dice
    cost: float = 0.0  # which is given back if the roll is completed
    complete: bool = True  # False if something else in view may be one more die
    thrown: bool = True  # False if they were only found lying, or have been turned since
    lifted: frozenset[int] = frozenset()  # the ids of those that have been picked up again


@dataclass(frozen=True)
class Hypothesis:
    """The events of the game so far, and which real dice are then its pool."""

    position: InSecurity
    steps: tuple[Inference, ...] = ()
    pool: Dice = ()  # with the values that they are believed to show
    gone: Dice = ()  # the dice that last left the pool, as they lay
    turned: tuple[tuple[int, int], ...] = ()  # from and to, where no move explains it yet
    throw: OpenThrow | None = None
    boxed: Dice = ()  # dice on the card's boxes that no pick explains yet
    last_boxed: Dice = ()  # those that belong to the latest pick
    box_due: bool = False  # whether that pick should be on the card, by the next move
    added: int = 0  # how many reserve dice have been set down in the area since the last event
    put_back: bool = False  # whether a die has rejoined the pool since then
    setting: bool = False  # whether the real pool has yet to be set to the game's
    owed: tuple[int, ...] = ()  # the values that a tapped move has yet to take from the table
    overtaken: bool = False  # whether play went on past an unchecked roll, or past the end
    ignored: int = 0  # how many dice the latest observation showed thrown to no purpose
    foreign: int | None = None  # the value of a die that it showed put on a box, but not picked
    arms: tuple[tuple[int, float], ...] = ()  # seats, and the angles from which they took dice
    spent: float = 0.0
    parent: "Hypothesis | None" = field(default=None, compare=False, repr=False)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(step.event for step in self.steps)

    @property
    def in_play(self) -> Dice:
        return self.throw.dice if self.throw else self.pool

    @cached_property
    def taken(self) -> Counter[int]:
        """Returns the values of the game's pool whose dice have left, and not just been turned."""
        if not self.turned:
            return self.missing
        table = Counter(values_of(self.pool)) - Counter(to for _, to in self.turned)
        return Counter(self.position.pool) - table - Counter(was for was, _ in self.turned)

    @cached_property
    def missing(self) -> Counter[int]:
        """Returns the values that the game's pool has and the table's lacks."""
        return Counter(self.position.pool) - Counter(values_of(self.pool))

    @cached_property
    def surplus(self) -> Counter[int]:
        """Returns the values that the table's pool has and the game's lacks."""
        return Counter(values_of(self.pool)) - Counter(self.position.pool)

    @property
    def differs(self) -> bool:
        """Returns whether the pools differ by more than the dice of a tapped move."""
        return bool(self.missing or self.surplus - Counter(self.owed))

    @cached_property
    def last(self) -> Inference | None:
        """Returns the latest step that needed any dice."""
        return next((step for step in self.steps[::-1] if not isinstance(step.event, Lucky)), None)

    @cached_property
    def cost(self) -> float:
        return self.spent + self._box_cost + (self.throw.cost if self.throw else 0.0)

    @property
    def _box_cost(self) -> float:
        if not self.last or not self.last_boxed:
            return 0.0
        zone = box_of(self.last.before, self.last.event)
        return 0.0 if any(die.zone == zone for die in self.last_boxed) else CONTRADICTED

    @property
    def throw_size(self) -> int:
        """Returns how many dice a throw would now have, or 0 if there can be none."""
        now = self.position
        may_hack = now.awaiting == "move" and not now.why_no_hack()
        return now.hack_size if may_hack else now.dice_wanted

    @property
    def computer_to_move(self) -> bool:
        return self.position.turn in dict(self.position.computers)

    def begins_with(self, events: Sequence[Event]) -> bool:
        return self.events[: len(events)] == tuple(events)

    def paying(self, cost: float) -> "Hypothesis":
        return replace(self, spent=self.spent + cost) if cost else self

    def playing(self, event: Event, seen: int, cost: float = 0.0) -> "Hypothesis":
        """Returns the hypothesis after a legal event."""
        now = self.position
        position = now.after(event) if isinstance(event, Move) else now.apply(event)
        steps = (*self.steps, Inference(now, event, seen))
        if isinstance(event, Lucky):
            return replace(self, position=position, steps=steps)
        spent = self.spent + cost + self._box_cost
        spent += UNLIKELY if self.box_due and not self.last_boxed else 0.0
        new = replace(
            self,
            position=position,
            steps=steps,
            spent=spent,
            boxed=(),
            last_boxed=(),
            box_due=False,
            added=0,
            put_back=False,
        )
        if not isinstance(event, Action):
            return replace(new, turned=(), owed=()) if self.turned or self.owed else new
        if isinstance(event, Encrypt) and event.turned in self.turned:
            new = replace(new, turned=tuple(turn for turn in self.turned if turn != event.turned))
        if not self.boxed:
            return new
        own = [die for die in self.boxed if die.zone == box_of(now, event)][:1]
        # Another die on a box that fits it is the next player's pick.
        others = (die for die in self.boxed if own and die is not own[0] and die.zone != "job")
        picked = (die for die in others if die.zone != own[0].zone or die.value in new.missing)
        fitting = (die for die in picked if die.zone in boxes_for(now, die.value))
        return replace(new, last_boxed=tuple(own) or self.boxed, boxed=tuple(fitting))


def boxes_for(position: InSecurity, face: int | None) -> set[str | None]:
    """Returns the boxes of the action card on which a die of that face makes a legal move."""
    moves = (move for move in position.legal() if isinstance(move, Action) and move.face == face)
    return {box_of(position, move) for move in moves}


def box_of(position: InSecurity, move: Event) -> str | None:
    """Returns the box of the action card that stands for a move."""
    if isinstance(move, Party):
        return f"party {[player.name for player in position.players].index(move.target) + 1}"
    if move == Deal(trade=False) and position.player.access > 1:
        return None  # whoever can trade and chooses that box means to
    return str(move).split()[0]
