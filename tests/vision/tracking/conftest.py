import pytest

from vision.settled import WHOLE
from vision.tracking.tracker import DiceTracker


@pytest.fixture
def track(reader):
    def run(frames, area=WHOLE, expected=()):
        tracker = DiceTracker(reader, "d6", area)
        tracker.expected = expected
        return [report for frame, time in frames if (report := tracker.feed(frame, time))]

    return run
