"""The board of a run: the countdown, the Firewalls and the tray, arranged for the room."""

from dataclasses import replace

from companion.core.game import Event
from companion.intrusion.rules import Intrusion, Place, RunStatus
from ui.view.blocks import Block, Box, Icon, Text, column, panel, row
from ui.view.intrusion import wording
from ui.view.intrusion.playing import endings, track, tray
from ui.view.intrusion.playing.firewalls import Placement, firewalls
from ui.view.play.guide import lesson_panel
from ui.view.play.stage import camera_panel
from ui.view.play.state import PlayState

State = PlayState[Intrusion]
PHONE_TRAY = 256  # the least height in which a roll can be typed


def placement_of(move: Event | None) -> Place:
    """Returns the move if it is a placement, and otherwise the placement of no dice."""
    return move if isinstance(move, Place) else Place()


def _system(state: State, now: Placement, width: float, height: float, scale: float) -> Box:
    """Returns the track, any lesson and the Firewalls, one under another."""
    bar, gap = 48 * scale, 5 * scale
    lesson = state.lesson and replace(
        lesson_panel(state.lesson), height=124, padding=(10, 4), justify="center"
    )
    left = height - bar - gap - (lesson.height + gap if lesson else 0)
    return column(
        track.track(state.position, width, bar),
        lesson,
        firewalls(now, width, left, scale),
        gap=gap,
        width=width,
        height=height,
    )


def _tablet(state: State, now: Placement) -> Box:
    """Returns the board with the tray along its foot, and a lesson or the camera at the side."""
    (width, height), bar, foot, gap = state.room, 68, 186, 10
    filmed = state.camera_live or state.demo  # a photo comes and goes, and would move the Firewalls
    aside = (camera_panel(state) or panel()) if filmed else None
    aside = lesson_panel(state.lesson) if state.lesson else aside
    beside = tray.SIDE_WIDTH + 24
    walls = firewalls(
        now, width - (beside + gap if aside else 0), height - bar - foot - 2 * gap, 1.3
    )
    return column(
        track.track(state.position, width, bar),
        row(replace(walls, grow=1), aside and replace(aside, width=beside), gap=gap, grow=1),
        tray.wide_tray(state, now, width, foot),
        gap=gap,
    )


def board(state: State) -> Block:
    position, (width, height) = state.position, state.room
    if position.status is not RunStatus.RUNNING:
        return endings.ending(state)
    placing = state.acting and position.rolled
    place, selected = placement_of(state.arrangement.move), state.arrangement.selected
    now = Placement(position, place, selected, True) if placing else Placement(position)
    if state.watching:
        scale, foot = min(width / 344, height / 340), height * 0.19
        system = _system(state, now, width, height - foot - 6, scale)
        return column(system, tray.watched_tray(state, now, width, foot), gap=6)
    if not state.room.wide:
        foot = max(PHONE_TRAY, height * 0.42)
        system = _system(state, now, width, height - foot - 5, min(1.3, width / 344, height / 584))
        return column(system, tray.tall_tray(state, now, width, foot), gap=5)
    if height > 620:
        return _tablet(state, now)
    side = max(344, width * 0.44)
    system = _system(state, now, width - side - 6, height, 1)
    return row(system, tray.tall_tray(state, now, side, height), gap=6)


def rows_high(position: Intrusion, each: float = 54) -> float:
    """Returns the height that a small board's Firewalls need. More than five share their rows."""
    return min(len(position.walls), 5) * each


def small_board(
    position: Intrusion, width: float, height: float, place: Place | None = None
) -> Box:
    """Returns a run at a glance: its countdown or its end, over its Firewalls, which get the `height`."""
    if position.status is RunStatus.RUNNING:
        say, tone = track.standing(position)
        words = Text(say, "strong", tone, lines=1, width=112)
        top = row(words, track.cells(position, width - 120, 28, keyed=False), height=32)
    else:
        end = endings.finale(position)
        words = Text(wording.outcome(position), "strong", end.tone, lines=2, may_cut=True, grow=1)
        top = row(Icon(end.icon, 28, end.tone), words, height=32)
    now = Placement(position, place or Place())
    return column(top, firewalls(now, width, height, keyed=False), gap=6)
