"""The camera's set-up, in three steps: where to put it, a test throw, and ready."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.messages import Message, msg, verbatim
from ui.commands import Back
from ui.commands.camera import (
    GoToStep,
    MarkArea,
    SetFilming,
    ShowCameras,
    ShowTeaching,
    TurnPicture,
)
from ui.commands.phones import ShowPhones
from ui.commands.settings import ShowActionCard
from ui.view.blocks import (
    LAND,
    POP,
    Block,
    Blocks,
    Box,
    Button,
    Dice,
    DrawnDie,
    Grid,
    Icon,
    Picture,
    Text,
    aside,
    blocks,
    column,
    layers,
    panel,
    row,
)
from ui.view.camera.placing import PLACING
from ui.view.screen import View
from ui.view.theme import Room, Tone

TITLE = msg("Camera")
STEPS = (msg("Place it"), msg("Test throw"), msg("Ready"))


class CameraCheck(NamedTuple):
    """How the device's camera is doing."""

    status: Message
    picture: Picture | None = None  # None while no frames come
    hints: Sequence[Message] = ()  # what to change about the light or the distance
    thrown: Sequence[DrawnDie] = ()  # as the last throw was read
    kind: str = "d6"  # of the dice in the game
    card_seen: bool = False
    machine: bool = True  # whether it is the app's camera, and not a page's
    lens: Button | None = None  # that chooses among a page's lenses
    filming: bool = True  # whether a page has been asked to use its camera


def _steps(step: int, live: bool) -> Box:
    def one(at: int, name: Message) -> Box:
        tone: Tone = "action" if at == step else "gain" if at < step else "dim"
        mark = (
            Icon("check", 14, "ground", True)
            if at < step
            else Text(verbatim(at + 1), "strong", "ground", "center", 13)
        )
        return row(
            layers(mark, fill=tone, radius=11, width=22, height=22), Text(name, "aside", tone, lines=1),
            gap=6, justify="center", grow=1, height=44, selected=at == step,
            action=GoToStep(at) if live or at == 0 else None, label=name,
        )  # fmt: skip

    return row((one(at, name) for at, name in enumerate(STEPS)), gap=2)


def _advice(icon: str, say: Message, tone: Tone = "text") -> Box:
    return row(
        Icon(icon, 22, "action" if tone == "text" else tone), Text(say, tone=tone, grow=1), gap=10
    )


def _placing(camera: CameraCheck) -> tuple[Block, Blocks, Blocks]:
    tips = blocks(
        _advice(
            "arrow-fat-down", msg("Put the camera about 40 cm above where you throw, looking down.")
        ),
        _advice("lamp", msg("Light the table evenly, with no lamp mirrored in it.")),
    )
    if camera.picture:
        state = _advice("check-circle", msg("The camera is on."), "gain")
    elif camera.filming:
        state = _advice("video-camera-slash", camera.status, "warning")
    else:
        state = _advice(
            "device-mobile",
            msg("This device can be the camera. Rest it on a stand or a stack of boxes."),
        )
    without = (
        None
        if camera.picture
        else aside(msg("With no camera, you can take photos or tap the dice in."))
    )
    if camera.machine:
        ways = blocks(
            Button(msg("Choose a camera"), ShowCameras(), solid=not camera.picture, icon="webcam"),
            None
            if camera.picture
            else Button(msg("Use a phone"), ShowPhones(as_camera=True), icon="device-mobile"),
        )
    else:
        label = msg("Stop the camera") if camera.filming else msg("Start the camera")
        ways = (
            Button(
                label, SetFilming(not camera.filming), solid=not camera.filming, icon="video-camera"
            ),
        )
    onward = Button(msg("Next"), GoToStep(1), solid=True) if camera.picture else None
    return panel(PLACING), blocks(tips, state, without, camera.lens), blocks(ways, onward)


def _test_throw(camera: CameraCheck, picture: Picture) -> tuple[Block, Blocks, Blocks]:
    asked = msg("Is this what you threw?") if camera.thrown else msg("Throw a few dice.")
    landed = (
        replace(die, enter=LAND, key=f"thrown {at} {die.value}")
        for at, die in enumerate(camera.thrown)
    )
    words = blocks(
        Text(asked, "heading"),
        Dice(tuple(landed), 6, 44, align="left", rows=2) if camera.thrown else None,
        (_advice("warning", hint, "warning") for hint in camera.hints),
        aside(msg("To count only the dice in one part of the picture, drag across that part.")),
        row(
            Button(msg("Whole picture"), MarkArea(path=(0, 0, 1, 1)), icon="corners-out", grow=1),
            Button(msg("Rotate"), TurnPicture(), icon="arrow-clockwise", quiet=True)
            if camera.machine
            else None,
            Button(msg("Mirror"), TurnPicture(True), icon="flip-horizontal", quiet=True)
            if camera.machine
            else None,
        ),
        aside(msg("The players' side should be at the bottom, and numerals must not be mirrored."))
        if camera.machine
        else None,
    )
    yes = Button(msg("Yes, that is right"), GoToStep(2), solid=True)
    answers = (Button(msg("No, teach it"), ShowTeaching(camera.kind)), yes) if camera.thrown else ()
    return replace(picture, drag=MarkArea()), words, answers


def _ready(camera: CameraCheck, picture: Picture) -> tuple[Block, Blocks, Blocks]:
    seen = _advice("check-circle", msg("The action card is in view."), "gain")
    unseen = aside(msg("With the action card beside the dice, moves are read from the table too."))
    words = blocks(
        row(
            Icon("check-circle", 44, "gain", enter=POP, key="ready"),
            Text(msg("Ready to play"), "title", grow=1),
        ),
        seen if camera.card_seen else unseen,
        Button(msg("Print the action card"), ShowActionCard(), icon="printer", align="left"),
        Button(
            msg("Teach it my dice"),
            ShowTeaching(camera.kind),
            msg("If it often asks or errs."),
            icon="student",
            align="left",
        ),
    )
    return picture, words, (Button(msg("Done"), Back(), solid=True),)


def beside(picture: Block, words: Blocks, buttons: Blocks, room: Room) -> Box:
    """Returns a picture with its words beside it, or under it in an upright room."""
    said = column(
        column(words, gap=12, scrolls=True, grow=1, key="words"), Grid(buttons, 130, 2), grow=2
    )
    if room.wide:
        return row(replace(picture, grow=3), said, gap=20, grow=1)
    return column(replace(picture, grow=0, height=room.height * 0.34), said, gap=12, grow=1)


def setup_view(step: int, camera: CameraCheck, room: Room) -> View:
    """Returns one step. Without a picture it is the first, which says what to do."""
    if step == 0 or camera.picture is None:
        step, parts = 0, _placing(camera)
    elif step == 1:
        parts = _test_throw(camera, camera.picture)
    else:
        parts = _ready(camera, camera.picture)
    return View(TITLE, column(_steps(step, bool(camera.picture)), beside(*parts, room)), awake=True)
