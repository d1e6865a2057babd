from dataclasses import replace

import numpy as np
import pytest

from vision.judge import Sighting, hiding_places, judge
from vision.reading import FACES, Doubt

SIZE = 900, 400


def seen(x, presence=0.999, side=60, value=0.99, **others):
    odds = np.r_[value, np.full(5, (1 - value) / 5)]
    kinds = {"d6": 1.0, "d10": 0.0, "d100": 0.0, "other": 0.0}
    return Sighting(
        (x, 100, x + side, 100 + side), presence, kinds, {"d6": odds}, 1, odds, **others
    )


def test_a_small_faint_die_against_larger_ones_is_asked_about():
    dice = [seen(100), seen(300)]
    small = seen(160, 0.1, side=30, votes=(-1, 3))
    assert judge([*dice, small], SIZE, "d6").maybe == (small.box,)
    assert judge([*dice, seen(600, 0.1, side=30, votes=(-1, 3))], SIZE, "d6").sure


def test_a_small_die_that_shows_at_the_corner_of_a_large_ones_box_is_asked_about():
    large = seen(100, side=100)
    assert not judge([large, seen(168, 0.9, side=40)], SIZE, "d6").sure
    assert judge([large, seen(110, 0.9, side=80)], SIZE, "d6").sure


def test_what_only_the_detector_takes_for_a_die_is_asked_about_if_it_is_of_their_size():
    dice = [seen(100), seen(300)]
    assert not judge([*dice, seen(600, 0.02, votes=(0.5, -4))], SIZE, "d6").sure
    assert judge([*dice, seen(600, 0.02, side=40, votes=(0.5, -4))], SIZE, "d6").sure


def test_what_both_networks_half_see_against_a_die_is_asked_about():
    dice = [seen(100), seen(300)]
    assert not judge([*dice, seen(155, 0.15, side=40)], SIZE, "d6").sure
    assert judge([*dice, seen(600, 0.15, side=40)], SIZE, "d6").sure


@pytest.mark.parametrize(("presence", "count"), [(0.7, 3), (0.3, 2)])
def test_the_number_due_settles_a_doubt_of_presence_only_if_it_agrees(presence, count):
    sightings = [seen(100), seen(300), seen(500, presence)]
    for due in (None, 0, 1, 2, 3, 4):
        reading = judge(sightings, SIZE, "d6", due)
        assert (len(reading.dice), reading.sure) == (count, due == count)


def test_what_only_the_reader_network_takes_for_a_die_is_asked_about():
    assert not judge([seen(100), seen(600, 0.1, votes=(-2, 5))], SIZE, "d6").sure


@pytest.mark.parametrize(
    ("side", "numerals", "value", "doubt"),
    [(62, 1, 2, None), (62, 0, 2, Doubt.KIND), (80, 1, 2, Doubt.KIND), (100, 0, None, None)],
)
def test_an_outsize_or_lone_two_among_pips_may_be_a_doubling_cube(side, numerals, value, doubt):
    cube = seen(500, side=side, numerals=1.0)
    cube.values["d6"][:2] = cube.values["d6"][1], cube.values["d6"][0]
    die = judge([seen(100), seen(300, numerals=numerals), cube], SIZE, "d6").dice[-1]
    assert (die.value, die.doubt) == (value, doubt)


def test_the_number_due_hides_neither_a_rival_nor_a_doubtful_value():
    assert not judge([seen(100), seen(300, 0.55), seen(500, 0.45)], SIZE, "d6", 2).sure
    assert judge([seen(100, value=0.6)], SIZE, "d6", 1).dice[0].doubt == Doubt.VALUE


@pytest.mark.parametrize(("chance", "sure"), [(0.02, False), (0.002, True)])
def test_another_shape_that_may_be_one_of_the_games_dice_is_asked_about(chance, sure):
    other = replace(seen(300), kinds={"d6": chance, "other": 1 - chance})
    reading = judge([seen(100), other], SIZE, "d6")
    assert (reading.values, reading.sure) == ([1], sure)


@pytest.mark.parametrize(("colour", "sure"), [(0.05, False), (0.5, True)])
def test_a_faint_thing_of_the_dices_size_and_colour_is_asked_about(colour, sure):
    blank = seen(600, 0.02, votes=(-0.4, -3), palette=np.full(9, colour))
    assert judge([seen(100), seen(300), blank], SIZE, "d6").sure == sure


@pytest.mark.parametrize(
    ("small_at", "side", "rise", "places"),
    [(180, 50, 0.2, 1), (400, 50, 0.2, 0), (180, 90, 0.2, 0), (180, 50, 0.0, 0)],
)
def test_a_large_die_in_a_heap_that_is_seen_aslant_may_hide_a_small_one(
    small_at, side, rise, places
):
    reading = judge([seen(100, side=100, rise=rise), seen(small_at, side=side)], SIZE, "d6")
    assert len(hiding_places(reading.dice)) == places


@pytest.mark.parametrize(
    ("kind", "value", "chance", "sure"),
    [
        ("d10", 6, 0.95, True),
        ("d8", 3, 0.95, False),
        ("d12", 5, 0.98, True),
        ("d12", 9, 0.98, False),
    ],
)
def test_rarer_shapes_and_a_six_or_nine_need_a_higher_chance(kind, value, chance, sure):
    odds = np.where(np.equal(FACES[kind], value), chance, (1 - chance) / (len(FACES[kind]) - 1))
    die = replace(seen(100), kinds={"d6": 0.0, "d100": 0.0, kind: 1.0}, values={kind: odds})
    assert judge([die], SIZE, kind).sure == sure
