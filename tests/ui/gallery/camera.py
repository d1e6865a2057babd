import numpy as np

from tests.ui.gallery import situation
from ui.commands.camera import ShowCameraSetup, ShowTeaching
from vision.reading import Die, Doubt
from vision.settled import Change, SettledDice, TrackedDie


def throw(camera, *values, kind="d6"):
    """Makes a camera see dice thrown on a green table. The last one is doubtful."""
    camera.frame, dice = np.full((720, 1280, 3), (40, 120, 80), np.uint8), []
    for at, value in enumerate(values):
        left, top = 380 + 110 * at, 300 + 70 * (at % 2)
        camera.frame[top : top + 64, left : left + 64] = 225
        doubt = Doubt.VALUE if at == len(values) - 1 else None
        die = Die(kind, value, 0.9, (left, top, left + 64, top + 64), doubt, (value,))
        dice.append(TrackedDie(at, die, Change.THROWN))
    camera.report(SettledDice(1.0, camera.frame, tuple(dice)))


def opened(host, command, kind="app"):
    host.controller.camera.choose(None)
    screen = host.screen(kind=kind)
    screen.send(command)
    return screen


@situation
def none_found(host):
    return opened(host, ShowCameraSetup())


@situation
def on_a_page(host):
    return opened(host, ShowCameraSetup(), "phone")


@situation
def trial_throw(host):
    screen = none_found(host)
    throw(screen.device.camera, 2, 3, 5, 6, 6)
    screen.tap("Next")
    return screen


@situation
def ready(host):
    screen = trial_throw(host)
    screen.tap("Yes")
    return screen


@situation
def choosing(host):
    screen = none_found(host)
    screen.tap("Choose a camera")
    return screen


@situation
def teaching(host):
    screen = opened(host, ShowTeaching())
    screen.tap("New profile")
    screen.type("Name", "Bone dice", enter=True)
    return screen


@situation
def teaching_a_throw(host):
    screen = teaching(host)
    throw(screen.device.camera, 1, 4, 4, 6)
    return screen
