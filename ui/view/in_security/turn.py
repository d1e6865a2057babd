"""What every part of In Security's board is drawn from."""

from typing import NamedTuple

from companion.in_security import moves
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity
from ui.view.in_security import offers
from ui.view.play.colours import seat_tones_through
from ui.view.play.state import Arrangement, PlayState
from ui.view.theme import Tone


class TurnShown(NamedTuple):
    state: PlayState[InSecurity]
    tones_through: list[list[Tone]]  # the seats' colours before each step, and now
    question: offers.Question | None = None

    @classmethod
    def of(cls, state: PlayState[InSecurity]) -> "TurnShown":
        """Works out the question and the colours. If the camera saw a 6 leave, it asks for a target."""
        position, steps, seen = state.position, state.steps, state.follow.choices
        question = offers.question(position, state.arrangement)
        if not question and seen and all(isinstance(move, moves.Party) for move in seen):
            question = offers.question(position, Arrangement(begun=str(seen[0]).split()[0]))
        tones = seat_tones_through(steps[0].before if steps else position, steps)
        return cls(state, tones, question if state.acting else None)

    @property
    def position(self) -> InSecurity:
        return self.state.position

    @property
    def tones(self) -> list[Tone]:
        return self.tones_through[-1]

    @property
    def own_tone(self) -> Tone | None:
        """Returns the colour of the player whose phone this is."""
        names = map(str.casefold, self.position.names)
        return dict(zip(names, self.tones, strict=True)).get(self.state.viewer.casefold())

    @property
    def advised(self) -> Move | None:
        best = (
            self.state.advice.moves[0].move
            if self.state.advice and self.state.advice.moves
            else None
        )
        return best if isinstance(best, Move) else None
