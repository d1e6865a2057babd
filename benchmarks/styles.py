"""Rendered dice in styles that the models never saw, untaught and taught: `python -m benchmarks.styles`.

A table is one set of equal dice, thrown twelve times; six throws teach and six test, both ways round.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.teaching import Tally, Throw, compare, report
from models.training.render import foreign, marks
from models.training.render.pieces import random_mould
from models.training.render.scenes import Studio
from vision.read import Reader

TABLES, THROWS, DICE = 6, 12, 5
CHINESE_FONT = Path(__file__).parent.parent / "ui/fonts/NotoSansCJKtc-Subset.otf"
STYLES = {
    "usual d6": ("d6", None),
    "usual d10": ("d10", None),
    "Roman d10": ("d10", "I II III IV V VI VII VIII IX X"),
    "Chinese d10": ("d10", "一 二 三 四 五 六 七 八 九 十"),
    "Lao d10": ("d10", "໑ ໒ ໓ ໔ ໕ ໖ ໗ ໘ ໙ ໐"),
    "Chinese d6": ("d6", "一 二 三 四 五 六"),
    "emblem d6": ("d6", None),
}


def tables(style: str, seed: int) -> Iterator[list[Throw]]:
    studio, (kind, numerals) = Studio(seed), STYLES[style]
    font = next(path for path in marks.fonts() if path.name == "DejaVuSans-Bold.ttf")
    for _ in range(TABLES):
        moulds = iter(lambda: random_mould(studio.rng, kind), None)
        mould = next(one for one in moulds if all(one.values))  # a few come with an emblem
        if numerals:
            texts = [numerals.split()[value - 1] for value in mould.values]
            own = CHINESE_FONT if "Chinese" in style else font
            mould = replace(mould, atlas=marks.numeral_faces(studio.rng, mould.solid, texts, own))
        if "emblem" in style:
            foreign.engrave(studio.rng, mould.atlas[mould.values.index(6)], marks.SIDE * 0.7)
        scenes = enumerate(studio.table(kind, DICE, THROWS, mould))
        yield [Throw.of(f"{n:02}", pixels, labels, kind) for n, (pixels, labels) in scenes]


def main() -> None:
    reader = Reader()
    for seed, (style, (kind, _)) in enumerate(STYLES.items(), 700):
        before, after = Tally(), Tally()
        for throws in tables(style, seed):
            compare(reader, kind, throws, before, after)
        report(style, before, after)


if __name__ == "__main__":
    main()
