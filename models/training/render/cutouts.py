"""Small pictures with a clear background: emoji, and clip art where that is installed."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from models.training.render.marks import FONT_ROOT

CLIP_ART = Path("/usr/share/openclipart/png")
_MAY_SHOW_DICE = re.compile(r"dice|die|dado|dadi|domino|games|wuerfel|flags", re.IGNORECASE)
_GAME_DIE = 0x1F3B2
_EMOJI = [
    code for code in (*range(0x1F300, 0x1F53E), *range(0x1F600, 0x1F6C6)) if code != _GAME_DIE
]


@cache
def _emoji_font() -> Any:
    files = list(FONT_ROOT.rglob("NotoColorEmoji.ttf"))
    return ImageFont.truetype(str(files[0]), 109) if files else None


@cache
def _emoji(code: int) -> NDArray[Any]:
    page = Image.new("RGBA", (136, 128))
    if font := _emoji_font():
        ImageDraw.Draw(page).text((0, 0), chr(code), font=font, embedded_color=True)
    return np.asarray(page)


@cache
def _clip_art_files() -> list[Path]:
    def quick(path: Path) -> bool:
        header = path.read_bytes()[16:24]
        return 2500 < int.from_bytes(header[:4]) * int.from_bytes(header[4:]) < 600_000

    files = sorted(p for p in CLIP_ART.rglob("*.png") if not p.is_symlink())
    return [p for p in files if not _MAY_SHOW_DICE.search(str(p)) and quick(p)]


@cache
def _clip_art(path: Path) -> NDArray[Any]:
    picture = Image.open(path).convert("RGBA")
    picture = picture.crop(picture.getbbox())
    picture.thumbnail((200, 200), Image.Resampling.BOX)
    return np.asarray(picture)


def any_cutout(rng: Generator) -> NDArray[Any]:
    """Returns a random cut-out, as 8-bit RGBA."""
    files = _clip_art_files()
    if files and rng.random() < 0.6:
        return _clip_art(files[rng.integers(len(files))])
    return _emoji(int(rng.choice(_EMOJI)))
