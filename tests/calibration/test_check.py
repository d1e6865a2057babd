import cv2
import numpy as np
import pytest

from calibration.check import Hint, check
from vision.reading import Reading
from vision.settled import WHOLE


def with_glare(photo):
    return cv2.circle(photo.copy(), (560, 60), 110, (255, 255, 255), -1)


SPOILED = {
    None: lambda photo: photo,
    Hint.DARK: lambda photo: photo // 5,
    Hint.GLARE: with_glare,
    Hint.BLURRED: lambda photo: cv2.GaussianBlur(photo, (0, 0), 2.2),
    Hint.FAR: lambda photo: cv2.resize(photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
}


@pytest.mark.parametrize("hint", SPOILED)
def test_each_fault_gets_its_own_hint(hint, photo, reader):
    picture = SPOILED[hint](photo)
    assert check(picture, reader.read(picture), WHOLE) == ([hint] if hint else [])


def test_blur_is_named_when_no_dice_are_found(photo):
    picture = cv2.GaussianBlur(photo, (0, 0), 9)
    assert check(picture, Reading(), WHOLE) == check(picture, None, WHOLE) == [Hint.BLURRED]


def test_a_sharp_picture_and_a_bare_table_are_not_blurred(photo, film):
    bare = np.full_like(photo, 120) + np.random.default_rng(0).integers(9, size=photo.shape)
    for picture in (photo, film().picture([]), bare.astype(np.uint8)):
        assert check(picture, None, WHOLE) == []


def test_a_low_camera_is_too_steep(film, reader):
    scene = film(tilt=np.radians(52))
    picture = scene.picture(scene.spread([2, 3, 5]))
    assert check(picture, reader.read(picture), WHOLE) == [Hint.STEEP]
