import io
import re

from babel.messages import extract, mofile, pofile
from PIL import ImageFont

from companion.core.messages import dice_count
from tests.conftest import ROOT
from ui import language

CHINESE = language.FOLDER / "zh_TW/LC_MESSAGES"
CATALOGUE = pofile.read_po(io.BytesIO((CHINESE / "messages.po").read_bytes()))


def first(text):
    return text if isinstance(text, str) else text[0]


def test_every_message_is_translated_with_the_same_parameters():
    methods = [("cli/**", "ignore"), ("**.py", "python")]
    keywords = {"msg": None, "plural": (1, 2)}
    found = [
        row[2]
        for folder in ("companion", "ui")
        for row in extract.extract_from_dir(ROOT / folder, methods, keywords=keywords)
    ]
    assert len(found) > 400
    for message in found:
        translated = first(CATALOGUE[first(message)].string) if first(message) in CATALOGUE else ""
        assert translated, message
        assert set(re.findall(r"{\w+}", translated)) <= set(re.findall(r"{\w+}", str(message))), (
            message
        )


def test_the_compiled_catalogue_is_current():
    compiled = mofile.read_mo(io.BytesIO((CHINESE / "messages.mo").read_bytes()))
    assert all(first(compiled[first(m.id)].string) == first(m.string) for m in CATALOGUE if m.id)
    assert dice_count(3).render(language.load("zh_TW")) == "3 顆骰子"


def test_the_font_has_every_character_of_the_translation():
    font = ImageFont.truetype(ROOT / "ui/fonts/NotoSansCJKtc-Subset.otf", 16)
    absent = bytes(font.getmask("\u0e01"))
    used = {c for message in CATALOGUE for c in first(message.string) if c > "\u3000"}
    assert [c for c in used if bytes(font.getmask(c)) == absent] == []
