"""Gives each player of a game one colour, which they keep when others join, leave or are renamed."""

from collections.abc import Sequence

from companion.core.game import Position, Step
from companion.core.seating import Person, people
from ui.view.theme import PLAYER_TONES, Tone


def player_tones(everyone: Sequence[Person]) -> list[Tone]:
    """Returns the colour of each person that `companion.core.seating.people` lists.

    Once every colour has been given out, a newcomer gets one whose owner has left.
    """
    tones = list(PLAYER_TONES[: len(everyone)])
    for newcomer in everyone[len(tones) :]:
        joined = next(at for at, seat in enumerate(newcomer.seats) if seat is not None)
        earlier = zip(everyone, tones, strict=False)
        taken = {tone for person, tone in earlier if person.seats[joined] is not None}
        tones.append(next((tone for tone in PLAYER_TONES if tone not in taken), "text"))
    return tones


def seat_tones_through(start: Position, steps: Sequence[Step]) -> list[list[Tone]]:
    """Returns the colour in each seat, at the start of a game and after each of its steps."""
    everyone = people(start, steps)
    tones = player_tones(everyone)
    moments = zip(*(person.seats for person in everyone), strict=True)
    seated = (
        {s: t for s, t in zip(seats, tones, strict=True) if s is not None} for seats in moments
    )
    return [[by_seat[seat] for seat in sorted(by_seat)] for by_seat in seated]


def seat_tones(position: Position, steps: Sequence[Step]) -> list[Tone]:
    """Returns the colour in each seat of the position that these steps have led to."""
    return seat_tones_through(steps[0].before if steps else position, steps)[-1]
