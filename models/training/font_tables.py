"""Writes the tables that screens are laid out by: `python -m models.training.font_tables CSS`.

`widths.json` has the width of each character of the text font, in thousandths of the font's size.
`icons.json` has each icon's character, from `src/fill/style.css` of npm's `@phosphor-icons/web`.
"""

import json
import re
import sys
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[2] / "ui" / "fonts"


def _widths(weight: str) -> dict[str, int]:
    font = TTFont(FONTS / f"Play-{weight}.ttf")
    return {chr(code): font["hmtx"][glyph][0] for code, glyph in font.getBestCmap().items()}


def main(stylesheet: str) -> None:
    rules = re.findall(r'\.ph-([\w-]+):before {\s*content: "\\(\w+)"', Path(stylesheet).read_text())
    icons = {name: chr(int(code, 16)) for name, code in rules}
    widths = {"regular": _widths("Regular"), "bold": _widths("Bold")}
    for name, table in (("icons", icons), ("widths", widths)):
        (FONTS / f"{name}.json").write_text(json.dumps(table, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
