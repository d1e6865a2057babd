"""What the overlay for a stream shows: the last roll, and the score."""

from typing import NamedTuple, Protocol, runtime_checkable

from companion.core.game import Position, Roll, Step
from companion.core.messages import Message
from ui.view.blocks import DrawnDie
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of


class OnAir(NamedTuple):
    game: str  # its id
    position: Position
    roll: Step | None  # the latest
    rolls: int


class RollCard(NamedTuple):
    caption: Message | None = None
    dice: tuple[DrawnDie, ...] = ()  # each with its own sides
    result: Message | None = None
    score: tuple[Message, ...] = ()


@runtime_checkable
class HasRollCard(Protocol):
    """A `Presenter` of a game in which a roll has a result of its own, and there is no score."""

    def roll_card(self, step: Step) -> RollCard: ...


def card_of(on_air: OnAir) -> RollCard:
    presenter, step = presenter_of(on_air.position), on_air.roll
    if isinstance(presenter, HasRollCard):
        return presenter.roll_card(step) if step else RollCard()
    score = presenter.headline(on_air.position)
    if not (step and isinstance(step.event, Roll)):
        return RollCard(score=score)
    faces = sorted(step.event.faces(step.before.sides))
    return RollCard(
        log_line(step), tuple(DrawnDie(f.value, sides=f.sides) for f in faces), None, score
    )
