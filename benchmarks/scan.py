"""Processor time of `scan` for a real photo: `python -m benchmarks.scan FOLDER [CHECKOUT...]`.

Decoding is counted and starting up is not. Other checkouts of the project, such as an earlier
release, take turns with this one, so that the machine's changes of pace fall on all alike.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

ROUNDS = 3


def _seconds(checkout: Path, photos: Sequence[Path]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "ui", "scan", "--data-dir", data, *photos]
        subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder: Path, others: Sequence[Path]) -> None:
    photos = sorted(folder.resolve().rglob("*.jpg"))
    if len(photos) < 2:
        raise SystemExit(f"{folder} needs at least two .jpg photos in or under it.")
    times = {checkout: [] for checkout in (Path(__file__).parent.parent, *others)}
    for _ in range(ROUNDS):
        for checkout, own in times.items():
            spent = _seconds(checkout, photos) - _seconds(checkout, photos[:1])
            own.append(spent / (len(photos) - 1) * 1000)
    for checkout, own in times.items():
        print(f"{checkout}: {median(own):.1f} ms a photo ({min(own):.1f} to {max(own):.1f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
