import sys
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from models.training.render import marks, oddments
from models.training.render.film import encode_gamma
from models.training.render.pieces import random_mould, resting
from models.training.render.surfaces import random_surface
from vision import detect, runtime
from vision.crops import Look
from vision.read import Reader
from vision.reading import Doubt


def test_d6(reader, photo):
    reading = reader.read(photo)
    assert (reading.values, reading.sure) == ([1, 3, 4, 6, 6], True)
    assert {die.kind for die in reading.dice} == {"d6"}


def test_d10_with_zero_as_ten(reader, film):
    scene = film("d10", seed=3, size=(960, 540))
    assert reader.read(scene.picture(scene.spread(range(1, 11))), "d10").values == [*range(1, 11)]


def test_dice_of_another_kind_are_other(reader, photo):
    reading = reader.read(photo, "d10")
    assert [(die.kind, die.value) for die in reading.dice] == [("other", None)] * 5
    assert not reading.sure


def test_a_percentile_die_is_named_and_asked_about(reader, film):
    scene = film("d10", size=(960, 540))
    mould = random_mould(np.random.default_rng(5), "d100")
    percentile = resting(mould, scene.die(1).material, mould.values.index(40), 1.0)
    reading = reader.read(scene.picture([percentile, scene.die(3, 0.3)]), "d10")
    assert [(die.value, die.doubt) for die in reading.dice] == [(3, None), (None, Doubt.PERCENTILE)]


def test_a_die_that_fills_half_the_frame(reader, film):
    scene = film(size=(1280, 720))
    close = cv2.resize(scene.picture([scene.die(5)])[260:460, 540:740], (900, 900))
    assert reader.read(close, "d6").values == [5]


def test_odds_and_ends_are_no_dice(reader, film):
    rng, scene = np.random.default_rng(0), film()
    table = (scene.picture(scene.spread([2, 5])) / np.float32(255)) ** 2.2
    photos = [random_surface(rng) for _ in range(4)]
    for x, y in product(np.linspace(0.1, 0.9, 5), (0.1, 0.9)):
        oddments.paint(rng, table, photos, np.array([x, y]) * table.shape[1::-1], 55)
    assert reader.read(encode_gamma(table), "d6").values == [2, 5]


def test_a_six_whose_columns_are_close_is_no_five(reader, film):
    scene = film()
    six = scene.die(6)
    atlas = np.zeros_like(six.mould.atlas)
    for x, y in marks.PIPS[6]:
        marks.pip(atlas[six.top], x * 0.27, y * 0.48, 0.19, 0)
    reading = reader.read(
        scene.picture([replace(six, mould=replace(six.mould, atlas=atlas))]), "d6"
    )
    assert (reading.values, reading.sure) == ([6], True)


def test_a_die_in_a_box_that_is_far_too_wide_is_not_lost(reader, film):
    scene = film()
    picture = scene.picture([scene.die(3)])
    (die,) = reader.read(picture, "d6").dice
    (sighting,) = reader.examine(picture, [detect.Found(detect.grown(die.box, 0.3), 0.3)])
    assert sighting.presence > 0.5


def test_a_cut_off_die_is_not_sure(reader, film):
    scene = film()
    assert not reader.read(scene.picture([scene.die(2), scene.die(4, x=0.985)]), "d6").sure


def test_dice_with_unknown_marks_are_found_and_asked_about(reader, lettered):
    reading = reader.read(lettered([1, 3, 4, 6, 7]), "d10")
    assert (len(reading.dice), reading.sure) == (5, False)
    assert sum(die.sure for die in reading.dice) <= 1  # a letter can pass for a numeral
    assert Doubt.STYLE in [die.doubt for die in reading.dice]


def test_the_second_search_puts_dice_where_the_first_did(photo, monkeypatch):
    network = runtime.load(runtime.model_bytes("detector.onnx"))
    picture = np.pad(photo, ((100, 0), (190, 0), (0, 0)), "edge")
    once = [found for found in detect.search(network, picture, 1) if found.score > 0.5]
    monkeypatch.setattr(detect, "CLEAR", 1.0)
    twice = [found for found in next(detect.searches(network, picture))[0] if found.score > 0.5]
    assert len(once) == len(twice) == 5
    assert all(0.75 < max(detect.overlap(a.box, b.box) for b in twice) < 1 for a in once)


def test_numeral_cubes_are_d6_and_never_d10(reader, film):
    scene, cube = film(size=(960, 540)), random_mould(np.random.default_rng(1), "d6n")
    pips = scene.die(4, 0.5, 0.8)
    cubes = [resting(cube, pips.material, top, top).at(top * 4 - 10, 2) for top in range(6)]
    picture = scene.picture([pips, *cubes])
    for game in ("d6", None):
        reading = reader.read(picture, game)
        assert reading.values == [1, 2, 3, 4, 4, 5, 6]
        assert {die.kind for die in reading.dice} == {"d6"}
    assert reader.read(picture, "d10").values == []


@pytest.mark.parametrize("kind", ["d6", "d10"])
def test_a_cocked_die_is_told_from_the_flat_ones_around_it(kind, reader, film):
    scene = film(kind, size=(960, 540))
    flat = [scene.die(value, value / 6, 0.3) for value in (1, 2, 3, 4)]
    cocked = resting(flat[0].mould, flat[0].material, 2, 1.2, lean=0.72).at(12, -3)
    dice = reader.read(scene.picture([*flat, cocked]), kind).dice
    assert [die.doubt for die in dice] == [None] * 4 + [Doubt.LIE]


def test_small_dice_in_a_wide_view(reader, film):
    scene = film(size=(1440, 810), across=130)
    picture = scene.picture(scene.spread([1, 2, 5, 6]))
    reading = reader.read(picture, "d6")
    assert reading.values == [1, 2, 5, 6]
    assert np.median([die.side for die in reading.dice]) < 0.022 * 1440


@pytest.fixture
def counting():
    """A reader, and the pixels of each batch that its networks have been given."""
    searched = []

    class Counting(runtime.OnnxRuntime):
        def run(self, batch):
            searched.append(batch.size // 3)
            return super().run(batch)

    return Reader(load=Counting), searched


def test_the_bare_table_between_dice_is_searched_only_coarsely(counting, film):
    (reader, searched), scene = counting, film(size=(1280, 720), across=36)
    picture = scene.picture([scene.die(2, 0.04, 0.07), scene.die(5, 0.96, 0.93)])
    assert reader.read(picture, "d6").values == [2, 5]
    assert sum(searched) < 2 * detect.COARSE


def test_without_second_looks_each_candidate_is_cropped_once(reader, lettered, monkeypatch):
    picture, cropped, crop = lettered([1, 3, 4]), [], Look.crop
    monkeypatch.setattr(Look, "crop", lambda look: cropped.append(look) or crop(look))
    found = [detect.Found(die.box, 0.9) for die in reader.read(picture).dice]
    for second_looks in (False, True):
        cropped.clear()
        sightings = reader.examine(picture, found, second_looks)
        assert [sighting.box for sighting in sightings] == [candidate.box for candidate in found]
        assert len(cropped) == (9 if second_looks else 3)


def test_small_dice_are_found_beside_a_large_thing_that_is_none_of_ours(reader, film):
    scene = film(size=(1440, 810), across=130)
    d20 = resting(random_mould(np.random.default_rng(2), "d20"), scene.die(1).material, 0, 1.0, 6.0)
    picture = scene.picture([d20, scene.die(3, 0.1, 0.2), scene.die(6, 0.9, 0.7)])
    assert reader.read(picture, "d6").values == [3, 6]


@pytest.mark.parametrize(("least", "count"), [(10, 1), (200, 5)])
def test_dice_too_small_for_their_search_get_a_finer_one(least, count, reader, photo, monkeypatch):
    found = [detect.Found(die.box, 0.9) for die in reader.read(photo).dice]
    monkeypatch.setattr("vision.read.searches", lambda *_: iter([(found[:1], least), (found, 0)]))
    assert len(reader.read(photo, "d6").values) == count


def test_knowing_the_size_of_the_dice_saves_searching_an_empty_table(counting, film):
    (reader, searched), table = counting, film(size=(1280, 720)).picture([])
    reader.look(table)
    blind = sum(searched)
    searched.clear()
    assert reader.look(table, side=80) == []
    assert sum(searched) < 0.6 * blind


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (360, 640)])
def test_a_blank_picture_is_empty_and_no_roll(reader, shape):
    reading = reader.read(np.full((*shape, 3), 90, np.uint8))
    assert (reading.dice, reading.sure) == ((), False)


def test_opencv_stands_in_for_onnxruntime(reader, photo, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert isinstance(runtime.load(runtime.model_bytes("reader.onnx")), runtime.OpenCV)
    fallback = Reader()
    for picture in (photo, photo[:, :400], photo):
        for ours, theirs in zip(
            reader.read(picture).dice, fallback.read(picture).dice, strict=True
        ):
            assert ours.value == theirs.value
            assert ours.box == pytest.approx(theirs.box, abs=0.1)


def test_tiny_dice_are_searched_for_more_finely_still(film):
    scene, network = (
        film(size=(1440, 810), across=170),
        runtime.load(runtime.model_bytes("detector.onnx")),
    )
    *_, (found, least) = detect.searches(network, scene.picture(scene.spread([1, 2, 5, 6])))
    assert least == detect.SUITED
    assert sum(candidate.score > detect.CLEAR for candidate in found) == 4


def test_dice_that_touch_are_searched_for_again(counting, film):
    (reader, searched), scene, costs = counting, film(size=(640, 360), across=24), []
    for gap in (0.4, 0.09):
        searched.clear()
        assert reader.read(scene.picture([scene.die(2, 0.3), scene.die(5, 0.3 + gap)])).values == [
            2,
            5,
        ]
        costs.append(len(searched))
    assert costs[1] == costs[0] + 1


def test_two_dice_that_share_one_peak_are_both_found():
    class Ridge:
        """A detector whose heat falls from one die to the next without a dip."""

        def run(self, batch):
            planes = np.zeros((1, 5, batch.shape[2] // 8, batch.shape[3] // 8), np.float32)
            planes[0, 0], planes[0, 3:] = -6, np.log(4)
            if batch.shape[2:] == (192, 256):
                planes[0, 0, 9, 10:15] = 2, 1.5, 1, 0.8, 0.6
                planes[0, 1, 9, 10:15] = 0, -1, -2, 1, 0
            return [planes]

    found, _ = next(detect.searches(Ridge(), np.zeros((192, 256, 3), np.uint8)))
    assert [round(candidate.box[0]) for candidate in found] == [68, 100]
