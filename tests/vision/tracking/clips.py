"""The frozen clips, which `python -m benchmarks.following freeze` makes from rendered films."""

from benchmarks.following.clips import clips_in
from tests.conftest import ROOT

CLIPS = {clip.path.stem: clip for clip in clips_in(ROOT / "tests/fixtures/clips")}
