"""The players of In Security, each with their colour, Secrets and Access Level."""

from dataclasses import replace
from typing import Any, cast

from companion.core.messages import Message, joined, msg, verbatim
from companion.in_security import moves
from companion.in_security.rules import InSecurity
from ui.commands.play import Play
from ui.view.blocks import (
    POP,
    Box,
    Dice,
    DrawnDie,
    Icon,
    Motion,
    Text,
    column,
    layers,
    meter,
    panel,
    pictured,
    row,
)
from ui.view.in_security import correcting, wording
from ui.view.in_security.turn import TurnShown
from ui.view.theme import Tone

POOL_KEY = "pool"


def seat_key(seat: int) -> str:
    return f"seat {seat}"


def _look(turn: TurnShown, seat: int) -> dict[str, Any]:
    """Returns what any drawing of a seat has. A tap corrects it, or aims an Office Party at it."""
    position, tone = turn.position, turn.tones[seat]
    player, lit = position.players[seat], tone if seat == position.turn else None
    party = moves.Party(player.name)
    aimed = turn.question and party in turn.question.moves
    said = msg("{name}: {standing}", name=player.name, standing=wording.standing_of(player))
    strength = dict(position.computers).get(seat)
    return {
        "key": seat_key(seat),
        "label": joined(said, wording.STRENGTHS[strength] if strength else None),
        "tint": lit,
        "edge": "danger" if aimed else lit,
        "action": Play(str(party)) if aimed else correcting.player_page(player.name),
    }


def _passing(turn: TurnShown, seat: int, size: float) -> Box | None:
    """Returns the Secrets that the last move gave or took. They fly in from where they were."""
    steps = turn.state.steps
    if not steps or not isinstance(steps[-1].event, moves.Move):
        return None
    changes = wording.secrets_changed(cast(InSecurity, steps[-1].before), turn.position)
    if seat not in changes:
        return None
    giver = next((seat_key(other) for other, change in changes.items() if change < 0), POOL_KEY)
    return row(
        Text(verbatim(wording.signed(changes[seat])), "strong", "ground", size=size, lines=1),
        fill="gain" if changes[seat] > 0 else "danger",
        padding=(size * 0.4, 0),
        key=f"passing {len(steps)} {seat}",
        enter=Motion(scale=1.7, seconds=0.7, ease="in", origin=giver),
    )


def _score(turn: TurnShown, seat: int, size: float) -> Text:
    secrets = turn.position.players[seat].secrets
    key = f"score {seat} {secrets}"
    return Text(verbatim(secrets), "title", align="right", size=size, lines=1, key=key, enter=POP)


def _level(turn: TurnShown, seat: int, size: float) -> Dice:
    level = turn.position.players[seat].access
    die = DrawnDie(level, turn.tones[seat], key=f"level {seat} {level}", enter=POP)
    return Dice((die,), 6, size, width=size)


def _marked_name(position: InSecurity, seat: int, tone: Tone) -> Message:
    """Returns a name, after a robot if the computer plays it."""
    if seat not in dict(position.computers):
        return verbatim(position.names[seat])
    robot = pictured(msg("Computer"), "robot", tone)
    return Message("{robot} {name}", (("robot", robot), ("name", position.names[seat])))


def small_seat(turn: TurnShown, seat: int, height: float) -> Box:
    position, tone, unit = turn.position, turn.tones[seat], height / 56
    name = _marked_name(position, seat, tone)
    standing = column(
        Text(name, "strong", tone, "center", 14 * unit, 1, True),
        row(_score(turn, seat, 23 * unit), _level(turn, seat, 15 * unit), gap=4, justify="center"),
        gap=0,
        padding=(3, 0),
        justify="center",
    )
    passing = _passing(turn, seat, 16)  # there is no room for it to stay, so it fades as it arrives
    over = passing and row(replace(passing, opacity=0), justify="center", align="center")
    return layers(standing, over, fill="panel", grow=1, **_look(turn, seat))


def large_seat(turn: TurnShown, seat: int, height: float, far: bool = False) -> Box:
    """Returns a seat with a bar that fills towards the goal. It can be made to be read from `far`."""
    position, tone = turn.position, turn.tones[seat]
    name, secrets, _ = position.players[seat]
    side = height * 0.44
    initial = Text(verbatim(name[:1].upper()), "strong", "ground", "center", side * 0.48)
    face = Icon("robot", side * 0.6, "ground") if seat in dict(position.computers) else initial
    named = Text(verbatim(name), "title", size=height * 0.28, lines=1, may_cut=True, grow=1)
    if far:
        named = replace(named, say=_marked_name(position, seat, tone), tone=tone, size=side * 1.1)
    size = height * (0.58 if far else 0.42)
    line = row(
        None if far else layers(face, fill=tone, radius=side / 2, width=side, height=side),
        named,
        _passing(turn, seat, height * 0.2),
        _level(turn, seat, height * 0.33),
        replace(_score(turn, seat, size), width=size * 1.25),
        gap=height / 9,
        align="center",
    )
    bar = meter(secrets, position.goal, tone, height / 10)
    space = {"padding": (16, 0), "gap": 0 if far else height / 16, "justify": "center"}
    return panel(line, bar, height=height, **space, **_look(turn, seat))
