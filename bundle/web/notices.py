"""Gathers the licences of everything that the page bundles into one text."""

import re
from collections.abc import Iterator
from pathlib import Path

from bundle.contents import ROOT
from bundle.web.packages import LIBRARIES, ONNX_NOTICES, from_npm, wheel

OWN = Path(__file__).with_name("licences")  # for packages that come without theirs
_LICENCE = re.compile(
    r"(^|/)(LICEN[CS]E|COPYING|ThirdPartyNotices)[^/]*$|\.dist-info/licenses/.*\w$"
)


def _each() -> Iterator[tuple[str, bytes]]:
    yield "Dice Companion", (ROOT / "LICENSE").read_bytes()
    yield "The networks, and the data that trained them", (ROOT / "models/README.md").read_bytes()
    yield "The fonts Play and Noto Sans CJK", (ROOT / "ui/fonts/OFL.txt").read_bytes()
    yield "Phosphor icons", (ROOT / "ui/fonts/Phosphor-LICENSE.txt").read_bytes()
    yield (
        "ResNet-18, with which the numeral network began",
        (ROOT / "models/LICENSE-resnet18.txt").read_bytes(),
    )
    pyodide = "Pyodide, whose source is at https://github.com/pyodide/pyodide"
    yield pyodide, (OWN / "Pyodide.txt").read_bytes()
    yield "Python", (OWN / "Python.txt").read_bytes()
    yield "OpenCV, and jpeg-js's decoder", from_npm("@techstark/opencv-js", "LICENSE")["LICENSE"]
    for path, text in from_npm("jpeg-js", "LICENSE", "lib/encoder.js", "lib/decoder.js").items():
        yield f"jpeg-js: {path}", text.partition(b"\nvar ")[0]
    for pinned in (*LIBRARIES.items(), ONNX_NOTICES):
        with wheel(*pinned) as archive:
            for path in filter(_LICENCE.search, archive.namelist()):
                yield f"{pinned[0].partition('=')[0]}: {path}", archive.read(path)


def notices() -> bytes:
    """Returns the text, with a byte order mark, since a host may not say that it is UTF-8."""
    sections = (f"{'=' * 80}\n{name}\n{'=' * 80}\n\n".encode() + text for name, text in _each())
    return "\ufeff".encode() + b"\n\n".join(sections)
