"""Draws a contact sheet: `python -m tests.ui.gallery OUT.png [NAME ...] [--size 360x640 ...]`."""

import argparse
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.ui import window
from tests.ui.control.harness import Host
from tests.ui.gallery import all_situations, scenes_of
from ui.view.drawing.checks import faults


def sheet(pictures, width):
    places, x, y, tallest = [], 0, 0, 0
    for _, picture in pictures:
        if x and x + picture.width > width:
            x, y, tallest = 0, y + tallest + 24, 0
        places.append((x, y))
        x, tallest = x + picture.width + 8, max(tallest, picture.height)
    right = max(x + picture.width for (x, _), (_, picture) in zip(places, pictures, strict=True))
    whole = Image.new("RGB", (right, y + tallest + 24), "#444444")
    for (name, picture), (x, y) in zip(pictures, places, strict=True):
        ImageDraw.Draw(whole).text((x + 4, y + 4), name, font_size=13)
        whole.paste(picture, (x, y + 22))
    return whole


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*", help="parts of the situations' names; all by default")
    parser.add_argument("--size", nargs="*", default=["1280x800", "360x640"])
    parser.add_argument("--language", nargs="*", default=["en"])
    parser.add_argument("--width", type=int, default=2000, help="of the sheet")
    asked = parser.parse_args()
    sizes, pictures = [tuple(map(int, size.split("x"))) for size in asked.size], []
    for name, make in all_situations().items():
        if not asked.names or any(part in name for part in asked.names):
            with tempfile.TemporaryDirectory() as folder:
                screen = make(host := Host(Path(folder)))
                for scene in scenes_of(screen, sizes, asked.language):
                    pictures.append((name, window.painted(scene)))
                    for fault in faults(scene.root, may_scroll=scene.stamp is None):
                        print(name, screen.size, scene.language, fault)
                host.controller.stop()
    sheet(pictures, asked.width).save(asked.out)


if __name__ == "__main__":
    main()
