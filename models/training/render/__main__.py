"""Writes a labelled folder of renders: `python -m models.training.render OUT`."""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np

from models.training.photos import background_patches, picture_patches
from models.training.render.hands import cut_outs
from models.training.render.mixes import MIXES, any_scene
from models.training.render.scenes import Studio
from models.training.render.surfaces import PATCHES
from models.training.render.trials import TRIALS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=Path, help="training photos to take backgrounds from")
    parser.add_argument("--backgrounds", type=Path, help="a folder of pictures without dice")
    parser.add_argument("--share", type=float, default=PATCHES, help="of scenes on those two")
    parser.add_argument("--hands", type=Path, help="a folder of cut-outs of real hands")
    parser.add_argument("--mix", choices=MIXES, default="all", help="which kinds of scene to draw")
    parser.add_argument("--pool", nargs=2, metavar=("KIND", "DICE"), help="plain throws instead")
    parser.add_argument("--trial", choices=TRIALS, help="scenes that measure one difficulty")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    patches = (
        background_patches(args.photos, np.random.default_rng(args.seed)) if args.photos else []
    )
    if args.backgrounds:
        patches += picture_patches(args.backgrounds, np.random.default_rng(args.seed))
    studio = Studio(args.seed, patches, args.share, cut_outs(args.hands) if args.hands else ())
    args.out.mkdir(parents=True, exist_ok=True)
    with (args.out / "labels.jsonl").open("w", buffering=1) as lines:
        for number in range(args.count):
            if args.pool:
                photo, labels = studio.pool(args.pool[0], int(args.pool[1]))
            elif args.trial:
                photo, labels = TRIALS[args.trial](studio)
            else:
                photo, labels = any_scene(studio, args.mix)
            name, quality = f"{number:06}.jpg", int(studio.rng.integers(45, 98))
            cv2.imwrite(str(args.out / name), photo[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
            line = {
                "image": name,
                "labelled_by": "renderer",
                "dice": [label for label in labels if label["kind"]],
                "clutter": [label["box"] for label in labels if not label["kind"]],
            }
            print(json.dumps(line), file=lines)


if __name__ == "__main__":
    main()
