"""Turns a record, however it was saved or typed, into tidy numbered lines."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from companion.errors import Malformed, on_line
from companion.messages import msg

LARGEST_RECORD = 1_000_000  # bytes
LONGEST_LINE = 2000

_PLAIN = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("、､﹐﹕∶‐‑–—−→’‘", ",,,::----->''")
    | dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F)])
)


class Line(NamedTuple):
    number: int
    text: str


def tidy(text: str) -> str:
    """Returns the text with plain punctuation, single spaces, composed accents and no control characters."""
    text = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", text.translate(_PLAIN))
    return " ".join(unicodedata.normalize("NFC", text).split())


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}...'"


def _too_large() -> Malformed:
    return Malformed(msg("A record can be at most {n} MB.", n=LARGEST_RECORD // 10**6))


def decode(data: bytes) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32 with or without a byte-order mark, or else Windows-1252."""
    if len(data) > LARGEST_RECORD:
        raise _too_large()
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) / 8:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        # Two high bytes in a row, or one before a symbol, mean Big5 or GBK: guessing garbles names.
        western = not re.search(rb"[\x80-\xff]{3}|[\xa1-\xbf][\x40-\x7e\x80-\xff]{3}", data)
        encodings = ["utf-8", "cp1252"] if western else ["utf-8"]
    line = 1
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not (control := re.search(r"[\x00-\x08\x0e-\x19]", text.rstrip("\0"))):
            return text
        line = text.count("\n", 0, control.start()) + 1
    with on_line(line):
        raise Malformed(msg("This is not text that can be read. Save the record as UTF-8 text."))


def lines_of(text: str) -> list[Line]:
    """Returns the lines that are not blank, tidied."""
    if len(text) > LARGEST_RECORD:
        raise _too_large()
    lines = []
    for number, raw in enumerate(re.split(r"\r*\n|[\r\x85\u2028\u2029]", text), 1):
        line = tidy(raw)
        if line and not (line.startswith("#") and len(line) > LONGEST_LINE):
            if len(line) > LONGEST_LINE:
                with on_line(number):
                    raise Malformed(msg("A line has at most {n} characters.", n=LONGEST_LINE))
            lines.append(Line(number, line))
    return lines


def split_event(text: str) -> tuple[str, str]:
    """Returns the first word, in lower case, and the rest."""
    found = re.match(r"([A-Za-z]*) ?:? ?(.*)", text)
    assert found
    return found[1].lower(), found[2]


def number(word: str) -> int:
    word = re.sub(r"^([+-]) ", r"\1", word.strip())
    if not re.fullmatch(r"[+-]?\d{1,9}", word):
        if not word:
            raise Malformed(msg("A number is missing."))
        raise Malformed(msg("{word} is not a whole number of a usable size.", word=quoted(word)))
    return int(word)


def numbers(text: str) -> tuple[int, ...]:
    return tuple(number(word) for word in re.split(r"[ ,;]+", text) if word)


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def unknown_word(word: str, known: Iterable[str]) -> Malformed:
    return Malformed(
        msg("{word} is not understood. Use one of: {known}.", word=quoted(word), known=tuple(known))
    )


def nothing_after(verb: str, rest: str) -> None:
    if rest:
        raise Malformed(msg("Write {verb} alone on its line.", verb=quoted(verb)))
