import pytest

from tests.vision.tracking.clips import CLIPS
from vision import runtime
from vision.detect import Found
from vision.settled import WHOLE
from vision.tracking.moments import Instants
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import start_track


@pytest.fixture
def table(reader):
    """A moment at which two dice lie still, and their tracks."""
    *_, (frame, _) = CLIPS["a-simulated-throw-of-d6"].frames()
    network = runtime.load(runtime.model_bytes("covers.onnx"))
    (*_, moment), *_ = Instants(network, lambda *_: True, Thresholds()).add(
        frame, 0, [WHOLE], False
    )
    tracks = []
    for sighting in reader.look(frame)[:2]:
        tracks.append(start_track(Found(sighting.box, 0.9), [moment]))
        tracks[-1].sightings, tracks[-1].resting = [sighting], True
    return moment, tracks
