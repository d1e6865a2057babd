"""The reader's and the camera's troubles, in words."""

from calibration.check import Hint
from calibration.profiles import ProfileError
from companion.core.messages import Message, msg
from vision import images
from vision.camera import State
from vision.images import PictureError, Problem
from vision.reading import Doubt
from vision.streams import StreamFault

DOUBTS = {
    Doubt.VALUE: msg("What does this die show?"),
    Doubt.KIND: msg("Is this one of the game's dice?"),
    Doubt.PRESENCE: msg("Is this a die?"),
    Doubt.LIE: msg("This die is cocked or partly hidden. Roll that die again, or tap its value."),
    Doubt.STYLE: msg("I do not know the mark on this die. What does it count as?"),
    Doubt.EDGE: msg("This die is cut off by the edge of the picture."),
    Doubt.SMALL: msg("This die is too far away to be sure of."),
    Doubt.PERCENTILE: msg("This is a percentile die. What does it count as?"),
}

MISSED_FRAMES = msg("The camera missed part of this throw. Are these all of its dice?")

HINTS = {
    Hint.DARK: msg("Too dark: add a lamp."),
    Hint.GLARE: msg("Glare: move the lamp to one side, or soften it."),
    Hint.BLURRED: msg("Blurred: steady the camera, clean its lens, or move it back to focus."),
    Hint.FAR: msg("Too far: bring the camera closer."),
    Hint.STEEP: msg("Too steep an angle: look down on the dice from more nearly above."),
}

CAMERA_STATES = {
    State.OPENING: msg("Opening the camera..."),
    State.LIVE: msg("Watching the table"),
    State.MISSING: msg("No camera found, or another program is using it. Play goes on without it."),
    State.LOST: msg("The camera has stopped. Play goes on, and it is picked up when it returns."),
    State.ENDED: msg("The video has ended."),
}


STREAM_FAULTS = {
    StreamFault.LOGIN: msg(
        "The camera refused the login. Put NAME:PASSWORD@ after the // of its address."
    ),
    StreamFault.WEB_PAGE: msg(
        "That address is the camera's web page, and not its video. The video's often ends in /video."
    ),
}


def picture_problem(error: PictureError) -> Message:
    return {
        Problem.UNREADABLE: msg("The file cannot be read: {why}.", why=error.detail),
        Problem.EMPTY: msg("The file is empty."),
        Problem.NOT_A_PICTURE: msg("This is not a picture. Use JPEG, PNG, HEIC, WebP or AVIF."),
        Problem.DAMAGED: msg("The picture is damaged or cut short."),
        Problem.TOO_LARGE: msg(
            "The picture is too large. The limits are {pixels} megapixels and {size} MB.",
            pixels=images.MOST_PIXELS // 10**6,
            size=images.MOST_BYTES // 10**6,
        ),
        Problem.NOT_A_VIDEO: msg("This is not a video that can be played."),
        Problem.NO_CAMERA: msg("The camera or stream is missing, busy or refused."),
    }[error.problem]


def profile_problem(error: ProfileError) -> Message:
    if error.known is None:
        return msg("The profile {name} is damaged, or from a newer version.", name=error.name)
    return msg(
        "There is no profile {name}. Saved ones: {known}.",
        name=error.name,
        known=error.known or msg("none"),
    )
