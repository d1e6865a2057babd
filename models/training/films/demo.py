"""Writes the demo's film of In Security from its record. It needs `ffmpeg`, for H.264."""

import argparse
import subprocess
from pathlib import Path

from companion.core import record
from models.training.films.in_security import film_record
from models.training.films.scene import Scene
from models.training.films.table import Habits

SCENE = Scene(
    seed=4,
    size=(864, 486),
    rate=20,
    across=61,
    noise=0.0,
    colour="red",
    brightness=1.1,
    card=True,
    card_turn=1.5,
)
HABITS = Habits(styles=("release", "slide", "palm"), pause=1.25)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="the film is written beside it, as an .mp4")
    path = parser.parse_args().record
    raw = f"-f rawvideo -pix_fmt rgb24 -s {SCENE.size[0]}x{SCENE.size[1]} -r {SCENE.rate} -i -"
    encoded = "-c:v libx264 -profile:v main -crf 24 -pix_fmt yuv420p -threads 1"
    command = ["ffmpeg", "-v", "error", "-y", *raw.split(), *encoded.split()]
    with subprocess.Popen([*command, path.with_suffix(".mp4")], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for frame, _ in film_record(SCENE, HABITS, record.read(path)).frames():
            encoder.stdin.write(frame.tobytes())
    raise SystemExit(encoder.returncode)


if __name__ == "__main__":
    main()
