"""When the tracks are all moved together, as by the camera."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.clips import CLIPS
from vision import runtime
from vision.detect import Found
from vision.settled import WHOLE
from vision.tracking.moments import Instants
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import follow, start_track

LIMITS = Thresholds()


@pytest.mark.parametrize(("hidden", "moved_by"), [(False, 1), (True, 0)])
def test_one_die_in_view_does_not_say_that_the_hidden_ones_have_moved(reader, hidden, moved_by):
    *_, (frame, _) = CLIPS["a-simulated-throw-of-d6"].frames()
    network = runtime.load(runtime.model_bytes("covers.onnx"))
    (*_, before), *_ = Instants(network, lambda *_: True, LIMITS).add(frame, 0, [WHOLE], False)
    tracks = []
    for sighting in reader.look(frame)[:2]:
        tracks.append(start_track(Found(sighting.box, 0.9), [before]))
        tracks[-1].sightings, tracks[-1].resting = [sighting], True
    other, place, jump = tracks[1], tracks[1].centre, round(2 * tracks[0].side)

    found = [Found(tuple(np.add(one.box, (jump, 0, jump, 0))), 0.9) for one in tracks]
    hand = (before.covers.distances(place) < other.side / 2) & hidden
    now = replace(
        before,
        time=0.1,
        frame=np.roll(frame, jump, axis=1),
        covers=replace(before.covers, patch=hand.astype(np.int32)),
        changed=np.ones_like(before.changed),
    )
    follow(tracks, [now], lambda _: found[: 2 - hidden], LIMITS)
    assert other.centre[0] - place[0] == pytest.approx(moved_by * jump, abs=2)
