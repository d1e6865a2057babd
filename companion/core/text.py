"""Turns a record, however it was saved or typed, into tidy numbered lines."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from companion.core.errors import Malformed, on_line
from companion.core.messages import msg

LARGEST_RECORD = 1_000_000  # bytes
LONGEST_LINE = 2000
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {"cp1252": "Windows-1252", "cp950": "Big5"}

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_ASCII_LINE = re.compile(rb"(?m)^[\t\r -~]*$\n?")
_PLAIN = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("、､﹐﹕∶‐‑–—−→’‘", ",,,::----->''")
    | dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F)])
)


class Line(NamedTuple):
    number: int
    text: str


class DecodedText(NamedTuple):
    text: str
    encoding: str


def tidy(text: str) -> str:
    """Returns the text with plain punctuation, single spaces, composed accents and no control characters."""
    text = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", text.translate(_PLAIN))
    return " ".join(unicodedata.normalize("NFC", text).split())


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}...'"


def _too_large() -> Malformed:
    return Malformed(msg("A record can be at most {n} MB.", n=LARGEST_RECORD // 10**6))


def decode(data: bytes) -> DecodedText:
    """Reads a file's bytes as Unicode, Windows-1252 or Big5. Raises Malformed if they are not text."""
    import chardet

    if len(data) > LARGEST_RECORD:
        raise _too_large()
    # A long record's few names would be outweighed by its moves, which read the same in any code page.
    telling = _ASCII_LINE.sub(b"", data.rstrip(b"\0\x1a"))
    guesses = chardet.detect_all(
        telling,
        ignore_threshold=True,
        include_encodings=[*UNICODE, *CODE_PAGES],
        compat_names=False,
    )
    for guess in guesses:
        # The library knows only Hong Kong's wider Big5, which also fits `Núñez`.
        encoding = (guess["encoding"] or "utf-8").replace("big5hkscs", "cp950")
        with suppress(UnicodeDecodeError):
            if not _NOT_TEXT.search((text := data.decode(encoding)).rstrip("\0")):
                return DecodedText(text, encoding)
    before = _NOT_TEXT.split(data.decode(encoding, "replace"))[0].partition("\ufffd")[0]
    with on_line(before.count("\n") + 1):
        raise Malformed(msg("This is not text that can be read. Save the record as UTF-8 text."))


def split_lines(text: str) -> list[str]:
    """Returns every line as written, whichever way the lines end, without a terminal's colour codes."""
    if len(text) > LARGEST_RECORD:
        raise _too_large()
    return re.split(r"\r*\n|[\r\x85\u2028\u2029]", re.sub(r"\x1b\[[\d;]*m", "", text))


def numbered(source: Iterable[str]) -> list[Line]:
    """Returns the lines that are not blank, tidied and with their numbers."""
    lines = []
    for number, raw in enumerate(source, 1):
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
