"""The choice of a camera, from previews."""

from collections.abc import Mapping

from companion.core.messages import Message, msg, verbatim
from ui.commands.camera import ChooseCamera, ChooseVideo
from ui.commands.phones import ShowPhones
from ui.view.blocks import (
    Box,
    Button,
    Dialog,
    Field,
    Grid,
    PickFile,
    Picture,
    Text,
    aside,
    blocks,
    panel,
)
from vision.crops import Pixels
from vision.sources import NAMED

_STREAM = Field(
    "stream", msg("The address of a network camera"), hint=verbatim("http://…"),
    command=ChooseCamera(), fills="source", submit=msg("Use it"),
)  # fmt: skip


def _preview(source: str, pixels: Pixels) -> Box:
    name = verbatim(source.removeprefix(NAMED))
    named = Text(name, "strong", align="center", lines=1, may_cut=True)
    return panel(
        Picture(pixels, name, height=110), named, padding=6, action=ChooseCamera(source), label=name
    )


def chooser(
    previews: Mapping[str, Pixels | None],
    fixed: Mapping[str, Message],
    looking: bool,
    streams: bool,
) -> Dialog:
    """Returns the webcams that answer, the `fixed` cameras that have no preview, and the other ways."""
    cameras = blocks(
        (Button(name, ChooseCamera(source), icon="camera") for source, name in fixed.items()),
        (_preview(source, pixels) for source, pixels in previews.items() if pixels is not None),
    )
    none = msg("No camera answers. Plug one in, or close the program that is using it.")
    status = (
        msg("Looking for cameras…")
        if looking
        else msg("Tap the one that sees the table.")
        if cameras
        else none
    )
    others = (
        Button(msg("A phone"), ShowPhones(as_camera=True), icon="device-mobile"),
        Button(msg("A video file"), PickFile(ChooseVideo()), icon="film-strip"),
        Button(msg("No camera"), ChooseCamera(), icon="video-camera-slash"),
    )
    parts = blocks(
        aside(status), Grid(cameras, 150, 3), _STREAM if streams else None, Grid(others, 140)
    )
    return Dialog(msg("Choose a camera"), parts)
