"""Writes the film of a seed as a video with its labels, or some of it as a contact sheet."""

import argparse
import json
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from companion.core import record
from models.training.films.catalogue import SCRIPTS, make_film
from models.training.films.film import Film


def write_labelled(film: Film, path: Path) -> None:
    """Writes the video, adds its line to `labels.jsonl` beside it, and writes its game's record."""
    film.save(path)
    label = {
        "video": path.name,
        "labelled_by": "renderer",
        "dice": film.scene.kind,
        "area": film.area,
        "rolls": [roll.values for roll in film.rolls],
        "at_rest": [round(roll.time, 3) for roll in film.rolls],
        "changes": [change._asdict() for change in film.changes],
    }
    with path.with_name("labels.jsonl").open("a", encoding="utf-8") as labels:
        labels.write(json.dumps(label) + "\n")
    if film.start:
        text = record.write(film.start, [event for _, event in film.events])
        path.with_suffix(".txt").write_text(text, encoding="utf-8")


def write_sheet(film: Film, path: Path, start: float, end: float, columns: int = 5) -> None:
    """Writes a square grid of frames from between those times, each marked with its time."""
    tiles = []
    for moment in np.linspace(start, min(end, film.seconds - 0.2), columns**2):
        for frame, time in islice(film.frames(moment), 1):
            scale = 1900 / columns / frame.shape[1]
            tile = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            cv2.putText(tile, f"{time:.2f}", (4, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 0))
            tiles.append(tile)
    rows = [np.hstack(tiles[at : at + columns]) for at in range(0, len(tiles), columns)]
    cv2.imwrite(str(path), np.vstack(rows)[..., ::-1])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.films", description=__doc__)
    parser.add_argument("script", choices=SCRIPTS)
    parser.add_argument("seed", type=int)
    parser.add_argument("out", type=Path, help="an .mp4, or a .png for a contact sheet")
    parser.add_argument("--between", type=float, nargs=2, default=(0, 10), help="a sheet's seconds")
    parser.add_argument("--columns", type=int, default=5, help="and rows, of a sheet")
    parser.add_argument("--hard", action="store_true", help="simulated throws, and more trouble")
    parser.add_argument("--hands", type=Path, metavar="FOLDER", help="cut-outs, for a hard film")
    options = parser.parse_args()
    if options.hands and not options.hard:
        parser.error("--hands needs --hard")
    try:
        film = make_film(options.script, options.seed, hard=options.hard, hands=options.hands)
    except ValueError as error:
        parser.error(str(error))
    print(film.scene)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    if options.out.suffix == ".png":
        start, end = options.between
        write_sheet(film, options.out, start, end, options.columns)
        for time, note in sorted(film.notes):
            if start - 2 <= time <= end:
                print(f"{time:7.2f} {note}")
    else:
        write_labelled(film, options.out)


if __name__ == "__main__":
    main()
