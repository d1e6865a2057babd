import sys

import cv2
import numpy as np
import pytest

from models.training.render.pieces import random_mould, resting
from vision import detect, runtime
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


def test_a_cut_off_die_is_not_sure(reader, film):
    scene = film()
    assert not reader.read(scene.picture([scene.die(2), scene.die(4, x=0.985)]), "d6").sure


def test_dice_with_unknown_marks_are_found_and_asked_about(reader, lettered):
    reading = reader.read(lettered([1, 3, 4, 6, 7]), "d10")
    assert [die.doubt for die in reading.dice] == [Doubt.STYLE] * 5


def test_the_second_search_puts_dice_where_the_first_did(photo, monkeypatch):
    network = runtime.load(runtime.model_bytes("detector.onnx"))
    picture = np.pad(photo, ((500, 0), (900, 0), (0, 0)), "edge")
    once = [found for found in detect.survey(network, picture) if found.score > 0.5]
    monkeypatch.setattr(detect, "CLEAR", 1.0)
    twice = [found for found in detect.detect(network, picture) if found.score > 0.5]
    assert len(once) == len(twice) == 5
    assert all(0.75 < max(detect.overlap(a.box, b.box) for b in twice) < 1 for a in once)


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
