"""Puts the site together: the phones' page, the scripts that run a Controller for it, and their parts."""

import hashlib
import io
import json
import shutil
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image

from bundle.contents import ROOT
from bundle.web.notices import notices
from bundle.web.packages import Files
from bundle.web.parts import BROWSER, all_parts, replaced
from calibration.card.layout import Paper
from ui import fonts, language
from ui.browser.cards import card_path
from ui.browser.words import WORDS
from ui.view.in_security.card import card_page
from ui.view.printing import PIXELS_PER_MM, page_bytes
from ui.view.theme import COLOURS

NAME = "Dice Companion"
ICON_SIDES = (192, 512)
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".png": "image/png",
}
POLICY = "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'"

HEAD = f"""  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
    <meta name="description" content="{WORDS["about"]}">
    <meta name="theme-color" content="{COLOURS["ground"]}">
    <link rel="manifest" href="manifest.json">
    <link rel="icon" href="icon-192.png">
    <link rel="apple-touch-icon" href="icon-192.png">
    <link rel="stylesheet" href="starting.css">
    <style>:root {{ {"; ".join(f"--{n}: {COLOURS[n]}" for n in ("ground", "text", "action"))} }}</style>
  </head>"""
COVER = f"""  <div id="starting">
      <img src="icon-192.png" alt="">
      <h1>{NAME}</h1>
      <p>{WORDS["about"]}</p>
      <progress value="0"></progress>
      <p role="status">It needs JavaScript, and Safari 16.4, Chrome 112, Firefox 147 or later.</p>
      <p></p>
      <button type="button"></button>
    </div>
  </body>"""


def _module(value: object) -> bytes:
    return f"export default {json.dumps(value)};\n".encode()


def _page() -> Files:
    folders = (ROOT / "ui/phone/page", BROWSER / "page")  # the latter has the link.js that counts
    files = {
        path.name: path.read_bytes() for folder in folders for path in sorted(folder.iterdir())
    }
    index = replaced(files["index.html"], b"</head>", HEAD.encode())
    words = {
        code: {key: text.render(language.load(code)) for key, text in WORDS.items()}
        for code in language.NAMES
    }
    return files | {
        "index.html": replaced(index, b"</body>", COVER.encode()),
        "words.js": _module(words),
    }


def _font(path: Path) -> bytes:
    """Returns a font compressed as WOFF. Browsers know that by its content, so it keeps its name."""
    with TTFont(path, recalcTimestamp=False) as font:
        font.flavor = "woff"
        font.save(written := io.BytesIO())
    return written.getvalue()


def _icon(side: int) -> bytes:
    """Returns the icon on a plain ground, since an iPad shows what is transparent as black."""
    with Image.open(ROOT / "ui/app/icon.png") as icon:
        ground = Image.new("RGBA", icon.size, COLOURS["ground"])
        whole = Image.alpha_composite(ground, icon.convert("RGBA")).convert("RGB")
    whole.resize((side, side), Image.Resampling.LANCZOS).save(written := io.BytesIO(), "PNG")
    return written.getvalue()


def _cards() -> Files:
    return {
        card_path(paper, code): page_bytes(card_page(paper, code, PIXELS_PER_MM), ".pdf", NAME)
        for paper in Paper
        for code in language.NAMES
    }


def _manifest() -> bytes:
    icons = [{"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in ICON_SIDES]
    manifest = {
        "name": NAME,
        "description": str(WORDS["about"]),
        "start_url": ".",
        "display": "standalone",
        "background_color": COLOURS["ground"],
        "theme_color": COLOURS["ground"],
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def listing(files: Files) -> bytes:
    """Returns files.js, from which the service worker knows a version and every file of it."""
    return _module(
        {
            path: {
                "hash": hashlib.sha256(data).hexdigest()[:16],
                "size": len(data),
                "type": TYPES.get(Path(path).suffix, "application/octet-stream"),
            }
            for path, data in files.items()
        }
    )


def build(folder: Path) -> None:
    """Writes the site in place of whatever the folder holds."""
    faces = (fonts.TEXT, fonts.TEXT_BOLD, fonts.CHINESE, fonts.ICONS, fonts.OUTLINE_ICONS)
    files = {
        **_page(),
        **{f"fonts/{path.name}": _font(path) for path in faces},
        **{f"icon-{side}.png": _icon(side) for side in ICON_SIDES},
        "manifest.json": _manifest(),
        **all_parts(),
    }
    online_only = {**_cards(), "licences.txt": notices()}  # few want them, and they are large
    shutil.rmtree(folder, ignore_errors=True)
    for path, data in (files | online_only | {"files.js": listing(files)}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
