"""Choosing and setting up the camera, and teaching the reader one's dice."""

from ui.commands import Command, Dragged, WithFile


class ShowCameraSetup(Command):
    kind: str = "d6"  # of the dice that teaching would begin with
    rank = "anyone"


class GoToStep(Command):
    """Turns to a step of the camera's set-up, counted from 0."""

    step: int
    rank = "anyone"


class MarkArea(Dragged):
    """Sets the rolling area to the box that a finger has dragged out on the camera's picture."""

    rank = "anyone"


class TurnPicture(Command):
    """Gives the camera's picture a quarter turn, or with `mirror` swaps its left and right."""

    mirror: bool = False
    rank = "anyone"


class ShowCameras(Command):
    """Opens the choice among the cameras of the machine that the app runs on."""


class ChooseCamera(Command):
    source: str = ""  # a webcam, a stream's address or a file; empty for no camera


class ChooseVideo(WithFile):
    """Plays a video file as the camera. It is played from its place, so it comes with no data."""

    largest = 0


class ShowTeaching(Command):
    kind: str = "d6"


class UseProfile(Command):
    """Makes a profile of taught dice the one in use. An empty name uses none."""

    name: str


class NewProfile(Command):
    name: str = ""


class ForgetProfile(Command):
    """Forgets what the profile in use was taught, and with `delete` the profile too."""

    delete: bool = False


class RestoreProfile(Command):
    """Brings back what has just been forgotten."""


class TeachPhoto(WithFile):
    largest = 25_000_000


class NameDie(Command):
    """Says what a die of the throw being taught shows, or with None that it is no die."""

    at: int
    value: int | None


class EndThrow(Command):
    """Ends the checking of a throw. If it is `right`, its dice are learnt."""

    right: bool


class SetFilming(Command):
    """Starts or stops the use of a page's own camera."""

    on: bool
    rank = "anyone"
