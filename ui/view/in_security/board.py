"""The board of In Security: the seats, the pool, and the eight actions as a mat that never moves."""

from companion.core.messages import Message, msg, verbatim
from companion.in_security import moves
from companion.in_security.rules import InSecurity
from ui.view.blocks import (
    LAND,
    LIFT,
    POP,
    Action,
    Block,
    Box,
    Dialog,
    Dice,
    Die,
    Grid,
    Icon,
    Text,
    column,
    layers,
    meter,
    panel,
    row,
    tinted,
)
from ui.view.in_security import correcting, offers, wording
from ui.view.play.guide import lesson_panel
from ui.view.play.stage import camera_panel, stage
from ui.view.play.state import Note, PlayState
from ui.view.theme import Tone, player_tone

State = PlayState[InSecurity]
ICONS: dict[type, str] = {
    moves.Hack: "terminal",
    moves.Stash: "vault",
    moves.Job: "handshake",
    moves.Documents: "files",
    moves.Password: "key",
    moves.Deal: "door",
    moves.Encrypt: "lock-key",
    moves.Party: "champagne",
}


def _seat(state: State, seat: int, large: bool) -> Box:
    position = state.position
    (name, secrets, access), tone = position.players[seat], player_tone(seat)
    lit: Tone | None = tone if seat in (position.winners or [position.turn]) else None
    look = {"tint": lit, "edge": lit, "action": correcting.player_page(seat), "grow": 1}
    score = Text(
        verbatim(secrets),
        "title",
        align="right",
        size=38 if large else 24,
        key=f"score {seat} {secrets}",
        enter=POP,
    )
    level = Dice((Die(access, tone),), 6, 32 if large else 18)
    if not large:
        named = Text(verbatim(name), "strong", tone, "center", size=14, lines=1, may_cut=True)
        return panel(
            named,
            row(score, level, gap=4, justify="center"),
            gap=0,
            padding=3,
            justify="center",
            **look,
        )
    robot = seat in dict(position.computers)
    initial = (
        Icon("robot", 24, "ground")
        if robot
        else Text(verbatim(name[:1]), "heading", "ground", "center")
    )
    badge = layers(initial, fill=tone, radius=21, width=42, height=42)
    line = row(
        badge, Text(verbatim(name), "title", lines=1, may_cut=True, grow=1), level, score, gap=12
    )
    return panel(
        line, meter(secrets, position.goal, tone), padding=(16, 8), justify="center", **look
    )


def _tile(state: State, kind: type, large: bool) -> Box:
    position, title = state.position, wording.TITLES[kind]
    own = [move for move in position.legal() if isinstance(move, kind)]
    solid = bool(own) and kind is moves.Hack
    ink: Tone = "ground" if solid else "text" if own else "dim"
    why = dict(wording.unavailable(position)).get(title)
    action: Action | None = (
        offers.action_for(position, own) if own else why and Dialog(title, (Text(why),))
    )
    effect = wording.best_effect(position, own) if own else verbatim(" ")
    faces = tuple(
        Die(face, dimmed=face not in position.pool or not own)
        for face in wording.FACES.get(kind, ())
    )
    icon = Icon(
        ICONS[kind], 40 if large else 20, "ground" if solid else "action" if own else "edge"
    )
    name = Text(title, "strong", ink, size=19 if large else 14, lines=2 if large else 1)
    gain = Text(
        effect,
        "aside",
        "ground" if solid else "gain",
        size=16 if large else 12,
        lines=2 if large else 1,
        may_cut=True,
    )
    top = row(icon, Dice(faces, 6, 28 if large else 17, rows=1), justify="between", align="start")
    return column(
        top, column(name, gain, gap=0), gap=0, justify="between", padding=14 if large else (8, 4),
        fill="action" if solid else "control" if own else None, edge=None if own else "control",
        action=action if state.acting else None, dimmed=not own,
    )  # fmt: skip


def _pool(state: State, size: float) -> Dice:
    position = state.position
    throws = sum(1 for step in state.steps if step.before.dice_wanted)
    dice = (
        Die(
            value, action=offers.pick(position, value) if state.acting else None, enter=LAND, leave=LIFT,
            key=f"pool {throws} {value} {position.pool[:at].count(value)}",
        )
        for at, value in enumerate(position.pool)
    )  # fmt: skip
    return Dice((Die(None),) * position.dice_wanted or tuple(dice), 6, size, "pool")


def _prompt(position: InSecurity) -> Message:
    return msg(
        "{name}, take a die or Hack", name=tinted(position.player.name, player_tone(position.turn))
    )


def board(state: State) -> Block:
    position, room = state.position, state.room
    large = room.wide and room.height > 560
    seats = [_seat(state, seat, large) for seat in range(len(position.players))]
    last = Note(wording.log_line(state.steps[-1])) if state.steps else None
    middle = stage(
        state, _prompt(position), _pool(state, 124 if large else 72), last, large, grow=1
    )
    tiles = tuple(_tile(state, kind, large) for kind in ICONS)
    lesson = state.lesson and lesson_panel(state.lesson)
    if large:
        beside = lesson or camera_panel(state, grow=2.5) or Box(grow=max(0, 5 - len(seats)))
        mat = Grid(tiles, 100, 4, 10, height=room.height * 0.48)
        return row(
            column(seats, beside, width=room.width * 0.32),
            column(middle, mat, grow=1, gap=14),
            gap=16,
        )
    if room.wide:
        return row(
            column(row(seats, gap=4, height=56), middle, grow=1),
            Grid(tiles, 100, 2, 6, width=340, height=room.height),
        )
    return column(
        row(seats, gap=4, height=56),
        lesson,
        middle,
        Grid(tiles, 100, 2, 6, height=room.height * 0.44),
    )
