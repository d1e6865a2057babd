"""Copies the photos that training never sees to a folder for `dice-companion evaluate`.

`python -m models.training.held_out PHOTOS OUT`. Thresholds and checkpoints are chosen on these.
"""

import json
import shutil
import sys
from pathlib import Path

from models.training.photos import photos_under


def main(photos: str, out: str) -> None:
    lines: dict[Path, list[str]] = {}
    for photo in photos_under(Path(photos)):
        if photo.held_out:
            kind = "d10" if photo.source in ("banachowicz", "lurig") else "d6"
            folder = Path(out, kind, photo.source)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(photo.path, folder / photo.path.name)
            lines.setdefault(folder, []).append(json.dumps(photo.label))
    for folder, labels in lines.items():
        (folder / "labels.jsonl").write_text("\n".join(labels) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
