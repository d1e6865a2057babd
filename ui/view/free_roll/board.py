"""Free roll's board: the large panel, the ways to roll, the named rolls as a mat, and the feed."""

from dataclasses import replace

from companion.core.messages import Message, msg, verbatim
from ui.commands.free_roll import (
    CallRoll,
    KeepDice,
    RollForMe,
    ShowKeypad,
    ShowNamedRolls,
    ShowRollers,
)
from ui.commands.play import ReadPhoto
from ui.view.blocks import Action, Block, Box, Grid, Icon, PickFile, Text, column, row
from ui.view.free_roll import feed, wording
from ui.view.free_roll.stage import stage
from ui.view.free_roll.state import RollingState
from ui.view.play.stage import camera_panel
from ui.view.theme import Room, Tone

GAP = 6
EXAMPLES = ("1d20", "2d20kh1", "1d100", "2d6", "5d10cs>=6", "3d6x", "4d6dl1")
"""The rolls that are offered until one has been saved."""


def _ways(state: RollingState, height: float) -> Box:
    """Returns who rolls, and each way to get a roll in other than the live camera."""
    large = height > 56

    def way(
        label: Message, icon: str, action: Action, tone: Tone = "action", on: bool | None = None
    ) -> Box:
        words = Text(label, "strong" if large else "small", "text", "center", lines=1, may_cut=True)
        return Box(
            (Icon(icon, 26 if large else 20, tone), words), "row" if large else "column",
            8 if large else 1, (8 if large else 2, 0), "center", fill="control", action=action,
            selected=on, tint="action" if on else None, edge="action" if on else None, grow=1,
        )  # fmt: skip

    who = verbatim(state.name) if state.name else msg("Who?")
    tone = wording.tone_of(state.name, state.position)
    return row(
        way(who, "user", ShowRollers(), tone),
        way(msg("Photo"), "camera", PickFile(ReadPhoto(), photo=True)),
        way(msg("Tap in"), "hand-tap", ShowKeypad()),
        replace(way(msg("Roll for me"), "shuffle", RollForMe()), keys=("r",)),
        way(msg("Keep dice"), "push-pin", KeepDice(not state.keeping), on=state.keeping),
        gap=GAP if large else 4,
        height=height,
    )


def _tile(name: Message, action: CallRoll, lit: bool, large: bool) -> Box:
    return column(
        Text(name, "strong", size=19 if large else 14, lines=1, may_cut=True),
        Text(verbatim(action.formula), "aside" if large else "small", "dim", lines=1, may_cut=True),
        gap=0, justify="center", padding=(14 if large else 8, 2), fill="panel", action=action,
        selected=lit, tint="action" if lit else None, edge="action" if lit else None,
    )  # fmt: skip


def _offered(state: RollingState) -> list[tuple[Message, CallRoll]]:
    """Returns the label and the command of each saved roll or, while there is none, of examples."""
    if state.named or state.position.sides:
        return [(verbatim(one.name), CallRoll(str(one.formula), one.name)) for one in state.named]
    names = (
        msg("Check"), msg("Advantage"), msg("Percentile"), msg("Two dice"), msg("Dice pool"),
        msg("Exploding"), msg("Ability score"),
    )  # fmt: skip
    return list(zip(names, map(CallRoll, EXAMPLES), strict=True))


def _mat(state: RollingState, across: int, down: int, height: float) -> Grid:
    """Returns the named rolls that fit. The last tile leads to all of them, and to any other roll."""
    large, call = height / down > 64, state.waiting and state.waiting.call
    called = CallRoll(str(call.formula), call.name) if call else None

    def lit(one: CallRoll) -> bool:
        return one == called or bool(called and called.name and called.name == one.name)

    tiles = [
        _tile(name, one, lit(one), large) for name, one in _offered(state)[: across * down - 1]
    ]
    blanks = [Box(edge="panel") for _ in range(across * down - 1 - len(tiles))]
    other = row(
        Icon("plus", 18, "action", outline=True),
        Text(msg("Other roll"), "strong", "action", size=19 if large else 14, lines=1),
        justify="center", gap=4, padding=4, edge="edge", action=ShowNamedRolls(),
    )  # fmt: skip
    return Grid((*tiles, *blanks, other), 60, across, GAP, height=height)


def _beside(state: RollingState, room: Room) -> Box:
    """Returns the latest rolls over the camera's picture."""
    camera = camera_panel(state, height=room.height * 0.36)
    free = room.height - (camera.height + GAP if camera else 0)
    count = int((free + GAP) / (feed.ROW_HEIGHT + GAP))
    rows = feed.rows(state.steps, count)
    empty = Text(msg("Nobody has rolled yet."), tone="dim", align="center")
    rest = column(None if rows else empty, grow=1, justify="center", edge="panel")
    parts = rows, rest if len(rows) < count else None, camera
    return column(*parts, gap=GAP, width=room.width, justify="between")


def board(state: RollingState) -> Block:
    width, height = room = state.room
    large = min(room) > 560
    if room.wide and (large or not state.acting):
        side = Room(max(250, width * 0.27), height)
        main = _upright(state, Room(width - side.width - 2 * GAP, height), large)
        return row(_beside(state, side), main, gap=2 * GAP)
    if room.wide:
        down = 3 if height < 400 else 4
        mat = _mat(state, 3, down, down * 54 - GAP)
        latest = _beside(
            replace(state, picture=None), Room(344, height - mat.height - 52 - 2 * GAP)
        )
        controls = column(replace(latest, grow=1), mat, _ways(state, 52), gap=GAP, width=344)
        return row(stage(state, Room(width - 344 - GAP, height)), controls, gap=GAP)
    return _upright(state, room, large)


def _upright(state: RollingState, room: Room, large: bool) -> Box:
    """Returns the large panel over the controls, for a device that has any."""
    if not state.acting:
        return stage(state, room)
    down = 3 if room.height > (800 if large else 600) else 2
    ways, mat = (60, down * 72) if large else (52, down * 52 - GAP)
    return column(
        stage(state, Room(room.width, room.height - ways - mat - 2 * GAP)),
        _mat(state, min(5, int(room.width / (170 if large else 110))), down, mat),
        _ways(state, ways),
        gap=GAP,
        width=room.width,
    )
