from cmath import rect

import cv2
import numpy as np
import pytest

from models.training.render.pieces import Material, random_mould, resting
from models.training.render.stage import Camera, Stage
from vision.upright import D4_SPINS, SPINS, VIEW, FaceFrame, TopFace, frame, spin_of, view, views

BLACK = Material(np.array([[0.01] * 3] * 2 + [[0.9] * 3] * 2), gloss=0, relief=0)


def upright_ink(kind, turn, tilt):
    """Renders a die that shows 2, and returns the middle of the view that its label calls upright."""
    mould, camera = random_mould(np.random.default_rng(5), kind), Camera(200, 200, 3000, 40, tilt)
    stage = Stage(
        camera, np.zeros((200, 200, 3), np.float32), np.array([[0, 0, 1, 1, 1, 1.0]]), 0.1
    )
    value = 20 if kind == "d100" else 2
    image, (label,), _ = stage.draw([resting(mould, BLACK, mould.values.index(value), turn)])
    face = TopFace(kind, 110, complex(*label["faces"][0][:2]) * 200, complex(*label["tilts"][0]))
    where = frame(face, spin_of(complex(*label["heads"][0]), face.tilt))
    return cv2.GaussianBlur(view(image, where)[..., 0], (0, 0), 0.7)[9:-9, 9:-9].ravel()


@pytest.mark.parametrize("kind", ["d4", "d10", "d100", "d20"])
def test_a_numeral_looks_the_same_however_its_die_is_turned_and_seen(kind):
    inks = [upright_ink(kind, turn, tilt) for turn, tilt in [(0, 0.3), (2, 0.7), (4.5, 0.5)]]
    assert np.corrcoef(inks).min() > 0.85


def test_a_square_frame_is_a_plain_crop():
    image = np.random.default_rng(0).integers(256, size=(60, 60, 3), dtype=np.uint8)
    crop = view(image, FaceFrame(30 + 20j, VIEW, -VIEW * 1j))
    assert np.array_equal(crop, image[4:36, 14:46])


def test_the_sides_of_a_d4_that_face_away_get_no_view():
    image, tilt = np.zeros((60, 60, 3), np.uint8), rect(0.7, 1)
    assert len(views(image, TopFace("d4", 40, 30 + 30j, 0))) == D4_SPINS
    assert len(views(image, TopFace("d4", 40, 30 + 30j, tilt))) in (8, 9)
    assert len(views(image, TopFace("d10", 40, 30 + 30j, tilt))) == SPINS
