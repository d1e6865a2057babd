import json

import numpy as np
import pytest

from models.training.render.mixes import any_scene
from models.training.render.pieces import Material, random_mould, resting
from models.training.render.scenes import Studio


def test_a_seed_gives_the_same_scene(film):
    (first, labels), (second, again) = Studio(3).scene(192), Studio(3).scene(192)
    assert np.array_equal(first, second)
    assert labels == again


def test_the_labels_of_a_pool_are_what_the_reader_sees(film, reader):
    picture, labels = Studio(1).pool("d6", 6)
    assert reader.read(picture, "d6").values == sorted(label["value"] for label in labels)


@pytest.mark.parametrize("mix", ["play", "sets", "clutter"])
def test_every_mix_gives_labels_that_training_can_take(mix, film):
    hand = np.full((60, 30, 4), 255, np.uint8)
    hand[:5, :, 3] = 0
    studio = Studio(2, hands=[hand])
    for _ in range(3):
        picture, labels = any_scene(studio, mix)
        assert picture.dtype == np.uint8
        assert json.loads(json.dumps(labels)) == labels
        assert all(len(label["faces"]) == len(label["tilts"]) for label in labels if label["kind"])


def test_a_d4_shows_its_result_on_all_three_upper_faces(film):
    mould = random_mould(np.random.default_rng(0), "d4")
    die = resting(mould, Material(np.ones((4, 3))), 2, 0.3)
    places, normals, values, result = die.marks()
    assert np.array(values)[result].tolist() == [mould.values[2]] * 3
    assert (normals[result, 2] > 0).all()
    assert np.ptp(places[result, 2]) < 1e-6
