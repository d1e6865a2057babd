"""Frames that a page sends, with no browser."""

import random

import cv2
import numpy as np
import pytest

from benchmarks.following.player import positions_of
from companion.core import record
from companion.core.errors import Illegal
from tests.conftest import ROOT
from ui.commands.camera import MarkArea, SetFilming, ShowCameraSetup
from ui.commands.play import ShowTable
from vision.camera import frames

START = "Game: In Security\nPlayers: A, B, C\nPool: 2 2\nhack"
BARE = np.full((180, 320, 3), 90, np.uint8)


def film_with(table, phone, pixels, taken, stream="one"):
    phone.session.add_frame(stream, pixels, taken)
    table.host.until(lambda: not phone.device.camera._worker.busy)
    while table.host.clock.run_next():
        pass


def filmed_on(video):
    """Yields a video's frames, and its last one for as long as a camera would go on filming."""
    for frame in video:
        yield frame
    yield from (frame._replace(time=frame.time + at / 10) for at in range(1, 40))


def test_a_whole_game_is_followed_through_a_phone_with_no_tap(table):
    """The phone sends JPEGs at an uneven 10 frames a second, as over a poor network."""
    true, rng, due = record.read(ROOT / "ui/demo/in-security.txt"), random.Random(0), 0.0
    game, phone = table.controller.begin(true.start, ()), table.phone()
    phone.disconnect()  # so that no scenes are laid out
    phone.send(SetFilming(True))
    for frame in filmed_on(frames(str(ROOT / "ui/demo/in-security.mp4"))):
        if frame.time >= due:
            jpeg = cv2.imencode(".jpg", frame.pixels, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
            film_with(table, phone, cv2.imdecode(jpeg, 1), due)
            due += rng.uniform(0.066, 0.14)
    assert [step.after for step in game.table.steps] == positions_of(true.start, true.events)
    assert (game.table.position.awaiting, phone.scene.awake) == (None, True)


def test_dice_that_lie_there_when_a_phone_starts_again_are_no_throw(table, film):
    scene, game, phone = film(seed=2), table.host.begin(START), table.phone(filming=True)
    for stream, dice in (("first", []), ("second", [1, 3, 4, 5, 5])):
        picture = scene.picture(scene.spread(dice))
        for at in range(20):
            film_with(table, phone, picture, at / 10, stream)
    assert (len(game.sources.latest.dice), len(game.table.steps)) == (5, 1)
    table.host.wait(4)
    assert not game.sources.active
    assert str(game.sources.shown.status) == "The camera has stopped sending pictures."


def test_one_phone_at_a_time_is_a_games_camera(table):
    table.host.begin(START)
    first, early, late = table.phone(filming=True), table.phone(filming=True), table.phone()
    film_with(table, first, BARE, 0)
    early.session.add_frame("its own", BARE)
    assert (early.scene.filming, early.notice) == (False, "Another phone is the camera.")
    with pytest.raises(Illegal, match="Another phone is the camera"):
        late.send(SetFilming(True))
    table.host.wait(4)
    late.send(SetFilming(True))
    film_with(table, late, BARE, 0)
    assert (late.scene.filming, late.device.camera.is_open) == (True, True)


@pytest.mark.parametrize("role", [(None,), ("watcher",), ("player", "A")])
def test_only_a_phone_that_plays_for_the_table_films_it(table, role):
    game, phone = table.host.begin(START), table.phone(*role)
    phone.send(SetFilming(True))
    phone.session.add_frame("one", BARE)
    assert (phone.scene.filming, phone.device.camera.is_open, game.sources.cameras) == (
        False,
        False,
        [],
    )


def test_the_lens_and_the_rolling_area_outlast_a_restart(table):
    table.host.begin(START)
    phone = table.phone(filming=True, lenses=["Back", "Wide"], lens="Back")
    phone.send(ShowTable())
    phone.tap("Choose a lens", "Wide")
    phone.send(ShowCameraSetup())
    phone.send(MarkArea(path=(0.1, 0.2, 0.5, 0.9)))
    kept = phone.message["kept"]
    table.restart()
    camera = phone.connect(kept=kept, filming=True).device.camera
    assert (camera.lens, camera.setup.area, phone.scene.filming) == (
        "Wide",
        (0.1, 0.2, 0.5, 0.9),
        True,
    )
