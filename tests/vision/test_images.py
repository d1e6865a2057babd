import io
import re

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.conftest import FIXTURES
from vision import images
from vision.images import PictureError, Problem


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned_by_exif(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


FORMS = {
    "exif": turned_by_exif,
    "webp": lambda image: saved(image, "WEBP"),
    "avif": lambda image: saved(image, "AVIF"),
    "cmyk": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "grey": lambda image: saved(image.convert("L"), "PNG"),
    "palette": lambda image: saved(image.quantize(), "GIF"),
    "alpha": lambda image: saved(image.convert("RGBA"), "PNG"),
    "16 bits": lambda image: saved(Image.fromarray(np.uint16(image.convert("L")) * 257), "PNG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_photos_as_they_come(form, photo, reader, tmp_path):
    path = tmp_path / "José 骰子" / "no suffix"
    path.parent.mkdir()
    path.write_bytes(FORMS[form](Image.fromarray(photo)))
    loaded = images.load(path)
    assert loaded.pixels.shape == photo.shape
    assert reader.read(loaded.pixels, "d6").values == [1, 3, 4, 6, 6]


def test_a_large_jpeg_is_decoded_smaller_and_says_so(photo):
    loaded = images.load(saved(Image.fromarray(photo).resize((4000, 2250)), "JPEG"))
    assert (loaded.pixels.shape[1], loaded.scale) == (2000, 2)


def test_refusals(photo, tmp_path):
    jpeg = images.jpeg(photo)
    cases = [
        (b"", Problem.EMPTY),
        (b"Game: Intrusion", Problem.NOT_A_PICTURE),
        (jpeg[: len(jpeg) // 2], Problem.DAMAGED),
        (b"P6 40000 40000 255 ", Problem.TOO_LARGE),
        (b"P6 12000 12000 255 ", Problem.TOO_LARGE),
        (tmp_path / "absent.jpg", Problem.UNREADABLE),
        (tmp_path, Problem.UNREADABLE),
    ]
    for source, problem in cases:
        with pytest.raises(PictureError) as refusal:
            images.load(source)
        assert refusal.value.problem is problem


JPEGS = [{}, {"progressive": True}, {"restart_marker_rows": 1}]


@pytest.mark.parametrize("options", JPEGS)
@pytest.mark.parametrize("lost", [1, 2])
def test_a_jpeg_that_lacks_only_its_end_marker_is_read_whole(options, lost, photo):
    jpeg = saved(Image.fromarray(photo), "JPEG", **options)
    assert np.array_equal(images.load(jpeg[:-lost]).pixels, images.load(jpeg).pixels)


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_that_lacks_part_of_its_picture_is_refused(options, photo):
    jpeg = saved(Image.fromarray(photo), "JPEG", **options)
    restarts = [found.start() for found in re.finditer(rb"\xff[\xd0-\xd7]", jpeg)]
    for end in [*range(1000, len(jpeg) - 20, len(jpeg) // 9), len(jpeg) - 20, *restarts[-9:]]:
        with pytest.raises(PictureError) as refusal:
            images.load(jpeg[:end])
        assert refusal.value.problem is Problem.DAMAGED


def test_heic_is_read_whatever_it_is_called(reader, tmp_path):
    (tmp_path / "roll.png").write_bytes((FIXTURES.parent / "two-and-five.heic").read_bytes())
    assert reader.read(images.load(tmp_path / "roll.png").pixels, "d6").values == [2, 5]


def test_48_megapixels(photo, reader):
    loaded = images.load(images.jpeg(cv2.resize(photo, (9240, 5200))))
    assert reader.read(loaded.pixels, "d6").values == [1, 3, 4, 6, 6]
