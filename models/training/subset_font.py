"""Cuts the app's Chinese font out of Noto Sans CJK: `python -m models.training.subset_font TTC OUT`.

It keeps the common characters of Big5 and GB 2312, kana, bopomofo, Chinese punctuation, and the
Vietnamese letters that the main font lacks.
"""

import sys
from itertools import product

from fontTools import subset
from fontTools.ttLib import TTCollection


def _coded(encoding: str, first: range, second: range) -> str:
    return "".join(bytes(pair).decode(encoding, "ignore") for pair in product(first, second))


def main(collection: str, out: str) -> None:
    fonts = TTCollection(collection).fonts
    font = next(f for f in fonts if f["name"].getDebugName(1) == "Noto Sans CJK TC")
    text = _coded("big5", range(0xA4, 0xC7), range(0x40, 0xFF))
    text += _coded("gb2312", range(0xB0, 0xD8), range(0xA1, 0xFF)) + "骰駭匿"
    cutter = subset.Subsetter(
        subset.Options(layout_features=[], hinting=False, notdef_outline=True)
    )
    cutter.populate(
        text=text,
        unicodes=[
            *range(32, 0x250),
            *range(0x1EA0, 0x1F00),
            *range(0x3000, 0x3130),
            *range(0xFF01, 0xFF5F),
        ],
    )
    cutter.subset(font)
    font.save(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
