"""Reading every die of a role-player's set, and styles of d6 that are easily missed."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.training.render import hands, novelty
from models.training.render.pieces import Material, random_mould, resting
from models.training.render.stage import Stage
from vision.detect import Found
from vision.judge import SURE
from vision.reading import ANY

RED = Material(np.array([[0.42, 0.02, 0.05]] * 2 + [[0.92, 0.92, 0.9]] * 2), gloss=0.2)
SET = [("d4", 3), ("d6n", 5), ("d8", 7), ("d10", 2), ("d100", 40), ("d12", 11), ("d20", 17)]


@pytest.fixture
def throw(film):
    """Renders dice of the given kinds and values, from left to right."""

    def picture(dice, seed=1, material=RED, tilt=0.2):
        scene, laid = film(size=(1120, 280), across=32, tilt=tilt), []
        for at, (kind, value) in enumerate(dice):
            mould = random_mould(np.random.default_rng(seed), kind)
            die = resting(mould, material, mould.values.index(value), 1.1 * at)
            laid.append(die.at((at - len(dice) / 2 + 0.5) * 4.2, 0))
        return scene.picture(laid)

    return picture


def faces(reading):
    return [(die.kind, die.value) for die in reading.dice]


def test_any_reads_each_die_of_a_set(reader, throw):
    expected = [(kind.removesuffix("n"), value) for kind, value in SET]
    assert faces(reader.read(throw(SET), ANY)) == expected


@pytest.mark.parametrize(("kind", "values"), [("d20", range(14, 21)), ("d100", range(40, 101, 10))])
def test_plain_numerals_of_two_digits_are_read_with_confidence(kind, values, reader, throw):
    reading = reader.read(throw([(kind, value) for value in values]), ANY)
    assert faces(reading) == [(kind, value % 100) for value in values]
    assert all(die.confidence > 0.95 for die in reading.dice)


@pytest.mark.parametrize(
    ("game", "values"),
    [(None, [2, 5]), ("d4", [3]), ("d6", [5]), ("d8", [7]), ("d12", [11]), ("d20", [17])],
)
def test_shapes_that_were_not_asked_for_are_other(game, values, reader, throw):
    reading = reader.read(throw(SET), game)
    assert reading.values == values
    assert [die.kind for die in reading.dice].count("other") == len(SET) - len(values)


@pytest.mark.parametrize("kind", ["d12", "d20"])
def test_a_six_and_a_nine_are_told_apart_at_any_turn(kind, reader, throw):
    dice = [(kind, 6), (kind, 9)] * 3
    assert faces(reader.read(throw(dice), kind)) == dice


@pytest.mark.parametrize(("seed", "at_top"), [(5, True), (2, False)])
def test_a_d4_is_read_at_its_top_or_its_base(seed, at_top, reader, throw):
    mould = random_mould(np.random.default_rng(seed), "d4")
    assert (mould.numerals[0, 1] @ mould.solid.normals[1] < 0) == at_top
    dice = [("d4", value) for value in (1, 2, 3, 4)]
    assert faces(reader.read(throw(dice, seed, tilt=0.6), "d4")) == dice


def test_a_percentile_die_that_shows_00_is_worth_0(reader, throw):
    reading = reader.read(throw([("d100", 100), ("d10", 10)]), ANY)
    assert [(die.kind, die.value, die.face) for die in reading.dice] == [
        ("d100", 0, "00"),
        ("d10", 10, "10"),
    ]


def test_the_far_face_of_a_clear_cube_is_not_read(reader, throw):
    colours = np.array([[0.5, 0.7, 0.9]] * 2 + [[0.92, 0.92, 0.9]] * 2)
    picture = throw(
        [("d6n", v) for v in range(1, 7)], material=Material(colours, clarity=0.9, glass=0.6)
    )
    assert reader.read(picture, "d6").values == [1, 2, 3, 4, 5, 6]


def test_a_white_die_with_one_large_red_pip_is_seen_on_a_white_table(reader, film):
    rng, camera = np.random.default_rng(0), film().camera
    mould, material = novelty.east_asian_mould(rng), novelty.east_asian_material(rng)
    dice = [resting(mould, material, mould.values.index(v), v).at(v * 3 - 9, 0) for v in (1, 3, 4)]
    table = np.full((camera.height, camera.width, 3), material.colours[0], np.float32)
    lights = np.array([[0, 0, 1, 0.85, 0.85, 0.85], [0.2, 0.1, 0.97, 0.2, 0.2, 0.2]])
    linear = Stage(camera, table, lights, 0.4).draw(dice)[0]
    picture = (linear.clip(0, 1) ** (1 / 2.2) * 255).astype(np.uint8)
    assert reader.read(picture, "d6").values == [1, 3, 4]


def test_a_die_in_flight_does_not_lie_plainly(reader, film):
    scene = film()
    die = scene.die(5)
    picture = scene.picture([replace(die, position=die.position + (0, 0, 1))])
    (still,) = reader.read(picture, "d6").dice
    moving = cv2.filter2D(picture, -1, hands.streak(0.6 * still.side, 0.4))
    (sighting,) = reader.examine(moving, [Found(still.box, 0.5)], second_looks=False)
    assert still.sure
    assert sighting.plain < SURE["d6"].flat
