"""The reader on rendered scenes with one difficulty each: `python -m benchmarks.trials FOLDER`.

The scenes are rendered into FOLDER once. A cocked die should not be marked sure.
"""

import subprocess
import sys
from pathlib import Path

from calibration.scoring import Score, game_kind, labelled_photos
from models.training.photos import photos_under
from models.training.render.trials import TRIALS
from vision import images
from vision.detect import overlap
from vision.read import Reader
from vision.reading import ANY, SIDES

SCENES = 200
OPTIONS = {"d10-harsh": ("--pool", "d10", "12")} | {name: ("--trial", name) for name in TRIALS}
KINDS = {"mixed-set": ANY} | {f"{kind}-tray": kind for kind in SIDES}


def _cocked_but_sure(reader: Reader, folder: Path, kind: str) -> int:
    count = 0
    for photo in photos_under(folder):
        image = photo.pixels()
        dice = zip(photo.label["dice"], photo.boxes(image.shape), strict=True)
        cocked = [tuple(box) for label, box in dice if label["cocked"]]
        sure = [die for die in reader.read(image, kind).dice if die.sure and die.value]
        count += any(overlap(die.box, box) > 0.4 for die in sure for box in cocked)
    return count


def main(root: Path) -> None:
    reader = Reader()
    for seed, (name, options) in enumerate(OPTIONS.items(), 612):
        if not (root / name).exists():
            render = [sys.executable, "-m", "models.training.render", root / name, *options]
            subprocess.run([*render, f"--count={SCENES}", f"--seed={seed}"], check=True)
        photos, score = labelled_photos(root / name), Score()
        kind = KINDS.get(name) or game_kind(photos) or "d6"
        if name.startswith("cocked"):
            print(f"{name}: {_cocked_but_sure(reader, root / name, kind)} of {len(photos)} sure")
            continue
        for photo in photos:
            score.add(photo.faces(kind), reader.read(images.load(photo.path).pixels, kind))
        print(
            f"{name}: {score.photos_right} of {score.photos} right,"
            f" {score.dice_right / score.dice:.1%} of dice, {score.sure} sure,"
            f" {score.silent_errors} silent errors",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
