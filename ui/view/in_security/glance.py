"""A position of In Security in little room, for Home and for the review."""

from companion.core.game import Event
from companion.core.messages import Message, verbatim
from companion.in_security import moves
from companion.in_security.rules import InSecurity
from ui.view.blocks import Box, Dice, DrawnDie, Grid, Text, aside, column, panel, row, tinted
from ui.view.in_security import wording
from ui.view.play.colours import seat_tones
from ui.view.play.state import PlayState


def scores(state: PlayState[InSecurity]) -> Message:
    """Returns each player's name and Secrets, in their colour."""
    players, tones = state.position.players, seat_tones(state.position, state.steps)
    each = {
        f"seat{at}": tinted(f"{name}\N{NO-BREAK SPACE}{secrets}", tones[at])
        for at, (name, secrets, _) in enumerate(players)
    }
    return Message("  ".join(f"{{{seat}}}" for seat in each), tuple(each.items()))


def diagram(state: PlayState[InSecurity], move: Event | None) -> Box:
    """Returns the seats over the pool, in which the die that the move takes is lit."""
    position, tones = state.position, seat_tones(state.position, state.steps)

    def seat(at: int) -> Box:
        (name, secrets, access), tone = position.players[at], tones[at]
        lit = tone if at in (position.winners or [position.turn]) else None
        level = Dice((DrawnDie(access, tone),), 6, 16)
        return panel(
            Text(verbatim(name), "strong", tone, "center", 14, 1, True),
            row(Text(verbatim(secrets), "heading"), level, gap=4, justify="center"),
            fill="control",
            edge=lit,
            gap=0,
            padding=4,
        )

    taken = position.pool.index(move.face) if isinstance(move, moves.Action) else None
    pool = tuple(
        DrawnDie(value, tones[position.turn] if at == taken else "text")
        for at, value in enumerate(position.pool)
    )
    dice = (DrawnDie(None),) * position.dice_wanted or pool or (DrawnDie(None),)
    return column(
        Grid(tuple(map(seat, range(len(tones)))), 60, gap=4),
        Dice(dice, 6, 44, "pool", rows=1),
        aside(wording.EFFECTS[position.effect]) if position.effect else None,
    )
