"""Arranges In Security's seats, pool and mat in the room that a device has."""

from dataclasses import replace

from companion.core.game import Roll
from companion.core.messages import msg
from companion.in_security.rules import InSecurity
from ui.commands.play import ShowLog, ShowTable
from ui.view.blocks import Block, Box, Grid, Text, chip, column, panel, row
from ui.view.in_security import telling
from ui.view.in_security.ending import ending
from ui.view.in_security.mat import mat
from ui.view.in_security.pool import heading, last_move, pool_dice, pool_panel
from ui.view.in_security.seats import large_seat, small_seat
from ui.view.in_security.turn import TurnShown
from ui.view.play.guide import lesson_panel
from ui.view.play.stage import camera_panel
from ui.view.play.state import PlayState
from ui.view.theme import GAP

LOWEST_MAT = 4 * 44 + 3 * 6
LOWEST_POOL = 198  # the height in which the pool's panel still has room for a keypad


def _seats(turn: TurnShown) -> range:
    return range(len(turn.position.players))


def _recent(turn: TurnShown, height: float) -> Box:
    """Returns as many of the latest moves as fit, over the camera's state. A tap opens the log."""
    state = turn.state
    played = [at for at, step in enumerate(state.steps) if not isinstance(step.event, Roll)]
    lines = (
        Text(
            telling.turn_line(state.steps, at, turn.tones_through[at]),
            tone="dim",
            lines=1,
            may_cut=True,
        )
        for at in played[::-1][: max(0, int((height - 100) / 28))]
    )
    camera = chip(msg("No camera is watching"), "camera-slash", action=ShowTable())
    if state.camera_status and state.camera_live:
        camera = chip(state.camera_status, "camera", "gain", ShowTable())
    goal = Text(msg("First to {goal} Secrets wins", goal=turn.position.goal), "strong", lines=1)
    log = column(goal, lines, grow=1, action=ShowLog(), label=msg("Log"), padding=4)
    return panel(log, row(camera), grow=1, gap=0, padding=(12, 10))


def _beside(state: PlayState[InSecurity]) -> list[Block]:
    """Returns the lesson and the camera's picture, as far as there are any."""
    lesson = state.lesson and lesson_panel(state.lesson, roomy=True)
    return [part for part in (lesson, camera_panel(state, grow=1)) if part]


def _large_wide(turn: TurnShown) -> Box:
    room, count = turn.state.room, len(turn.position.players)
    tall = min(108, (room.height - 250) / count - GAP)
    seats = (large_seat(turn, seat, tall) for seat in _seats(turn))
    beside = _beside(turn.state)
    if not turn.state.picture:
        beside.append(_recent(turn, room.height - count * (tall + GAP) - 220 * len(beside)))
    table = pool_panel(turn, True, True, grow=1), mat(turn, 4, min(room.height - 370, 380))
    left = column(seats, beside, width=room.width * 0.32)
    return row(left, column(table, grow=1, gap=12), gap=16)


def _large_upright(turn: TurnShown) -> Box:
    seats = Grid(tuple(large_seat(turn, seat, 76) for seat in _seats(turn)), 200, 2)
    beside = [replace(part, grow=1) for part in _beside(turn.state)]
    spare = turn.state.room.height - 930
    above = row(beside or [_recent(turn, spare)], height=spare)
    return column(seats, above, pool_panel(turn, True, True, grow=1), mat(turn, 4, 310), gap=10)


def _small(turn: TurnShown) -> Box:
    """Returns the board of a phone. A lesson or a demo's film gets its room from the other parts."""
    state, room = turn.state, turn.state.room
    tall = 72 if room.wide and room.height > 500 else 56
    seats = row((small_seat(turn, seat, tall) for seat in _seats(turn)), gap=4, height=tall)
    crowded = bool(state.lesson or state.demo)
    mat_height = min(room.height * 0.46, 380)
    if crowded:
        mat_height = max(LOWEST_MAT, min(mat_height, room.height - 460))
    spare = room.height - tall - LOWEST_POOL - 2 * GAP - (0 if room.wide else mat_height + GAP)
    extra = None
    if state.lesson:
        extra = replace(lesson_panel(state.lesson), height=min(spare, 150))
    elif state.demo or spare > 140:
        extra = camera_panel(state, height=spare if spare < 140 else spare * 0.8)
    apart = spare - (extra.height if extra else -GAP) >= 22
    parts = seats, extra, pool_panel(turn, False, apart, grow=1)
    if room.wide:
        return row(column(parts, grow=1), mat(turn, 2, room.height, max(330, room.width * 0.44)))
    return column(parts, mat(turn, 2, mat_height))


def _scoreboard(turn: TurnShown) -> Box:
    """Returns the game to be read from across the room."""
    room, count = turn.state.room, len(turn.position.players)
    tall = min(room.height / 3.4, (room.height + GAP) / count - GAP)
    seats = (large_seat(turn, seat, tall, far=True) for seat in _seats(turn))
    unit, last = room.height / 100, last_move(turn)
    told = Text(last, "strong", "text", "center", 5 * unit, 3, True) if last else None
    table = panel(
        Text(heading(turn), "title", align="center", size=8 * unit, lines=2, may_cut=True),
        pool_dice(turn, 20 * unit, rows=0),
        column(told, height=19 * unit),
        padding=2.5 * unit,
        grow=2,
    )
    return row(column(seats, grow=3, justify="center"), table, gap=2 * unit)


def board(state: PlayState[InSecurity]) -> Block:
    turn, room = TurnShown.of(state), state.room
    if state.position.winners:
        return ending(turn)
    if state.watching and room.wide:
        return _scoreboard(turn)
    if room.wide:
        return _large_wide(turn) if room.height >= 660 and room.width >= 1000 else _small(turn)
    return _large_upright(turn) if room.width >= 680 and room.height >= 1050 else _small(turn)
