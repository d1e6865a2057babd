import numpy as np

from models.training.render.scenes import Studio


def test_a_seed_gives_the_same_scene(film):
    (first, labels), (second, again) = Studio(3).scene(192), Studio(3).scene(192)
    assert np.array_equal(first, second)
    assert labels == again


def test_the_labels_of_a_pool_are_what_the_reader_sees(film, reader):
    picture, labels = Studio(1).pool("d6", 6)
    assert reader.read(picture, "d6").values == sorted(label["value"] for label in labels)
