"""The calls that reading, following and the action card really make of OpenCV, to make again elsewhere."""

from collections import Counter
from copy import deepcopy
from functools import partial
from operator import attrgetter

import cv2
import numpy as np
import pytest

from calibration.camera_setup import CameraSetup
from calibration.card.layout import Paper
from calibration.check import check
from tests.conftest import ROOT
from tests.ui.browser.test_stand_ins import functions_stood_in_for
from ui.control.cameras.reading import own_reader
from ui.view.in_security.card import card_page
from vision.camera import frames
from vision.crops import Look
from vision.settled import WHOLE

REPLAY = """[
    __import__("operator").attrgetter(name)(__import__("cv2"))(*arguments, **named)
    for name, arguments, named in calls
]"""
FOLLOW = """[
    (report.thrown.values, outcome.card is not None)
    for pixels, time in pictures
    for outcome in [watch(watched, Frame(pixels, time), (), None)]
    for report in outcome.reports
]"""
EACH = 3  # calls of one function that are kept, among those with arrays of different shapes


def following():
    """Returns the work of following a throw beside the action card."""
    from ui.control.cameras.watching import Frame, Watched, watch

    clip = [*frames(str(ROOT / "tests/fixtures/clips/throw-drop.mp4"))]
    clip += [clip[-1]._replace(time=clip[-1].time + at / 5) for at in range(1, 5)]
    tall, page = len(clip[0].pixels), card_page(Paper.A4, "en", 2)
    wide = round((tall - 40) * page.shape[1] / page.shape[0])
    card = cv2.resize(page, (wide, tall - 40), interpolation=cv2.INTER_AREA)
    card = np.pad(card, ((20, 20), (20, 20), (0, 0)), constant_values=90)
    pictures = [(np.hstack([frame.pixels, card]), frame.time) for frame in clip]
    watched = Watched(int(np.random.default_rng().integers(2**30)), "d6", CameraSetup())
    return partial(
        eval, FOLLOW, {"pictures": pictures, "watch": watch, "watched": watched, "Frame": Frame}
    )


def recorded(photo):
    """Returns calls of every function that has a stand-in, and what OpenCV's wheel gave for them."""
    calls, results, seen, counts = [], [], set(), Counter()

    def noting(name, real, *arguments, **named):
        result = real(*arguments, **named)
        key = name, np.shape(arguments[0]), str(named)
        if key not in seen and counts[name] < EACH:
            seen.add(key)
            counts[name] += 1
            calls.append(deepcopy((name, arguments, named)))
            results.append(deepcopy(result))
        return result

    work, names = following(), functions_stood_in_for() - {"setLogLevel"}
    with pytest.MonkeyPatch.context() as patch:
        for name in names:
            patch.setattr(f"cv2.{name}", partial(noting, name, attrgetter(name)(cv2)))
        check(photo, own_reader().read(photo), WHOLE)
        work()
        CameraSetup(turns=1, mirrored=True).upright(small := photo[:80, :80])
        Look(small, (20, 20, 60, 60), turn=20).crop()
        cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7)
        cv2.convertScaleAbs(small * np.float32(3), alpha=0.25)
        cv2.connectedComponentsWithStats(np.eye(9, dtype=np.uint8), connectivity=4)
        boxes = np.random.default_rng(0).uniform(10, 60, (200, 5))
        cv2.dnn.NMSBoxes(boxes[:, :4].tolist(), boxes[:, 4].tolist(), 0, 0.45)
        cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 90])
    assert names - set(counts) == set()
    return calls, results


def assert_alike(here, there, name):
    """Versions of OpenCV round differently, and each JPEG encoder has losses of its own."""
    if name == "imencode":
        here, there = (cv2.imdecode(result[1], cv2.IMREAD_COLOR) for result in (here, there))
    if isinstance(here, tuple | list):
        for one, other in zip(here, there, strict=True):
            assert_alike(one, other, name)
        return
    here, there = np.squeeze(here), np.squeeze(there)
    assert (here.shape, here.dtype) == (there.shape, there.dtype), name
    error = np.abs(here.astype(float) - there)
    if here.dtype == np.uint8:
        assert error.mean() <= (2 if name == "imencode" else 0.5), name
    else:
        leeway = 1e-3 * np.nanmax(np.abs(here.astype(float)), initial=1) * (here.dtype.kind == "f")
        np.testing.assert_allclose(there, here, rtol=0, atol=leeway, err_msg=name)
