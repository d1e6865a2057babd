"""Removes the formatting that chats, Markdown and word processors add to a pasted stat block."""

import html
import re
from collections.abc import Iterator, Sequence

from companion.core.text import Line, tidy

PART = r"(?:kernel|firewall)(?: ?(?:#|no\.?|№)? ?\d{1,9})?"
KERNEL_FIELD = r"cpu|memory|devices?"
FIELD = rf"{KERNEL_FIELD}|encryption|authentication"
DEVICE = r"motherboard|power ?supply|video ?card|storage"

HEADER = re.compile(r"(?:game|format|rules|hackers?|system|reward|notes|campaign) ?:", re.I)
_AS_WRITTEN = re.compile(rf"{HEADER.pattern}|{PART} name:", re.I)
_TAG = (
    r"</?(?:b|i|u|p|br|em|strong|code|pre|span|font|mark|div|[ou]l|li|h\d|t[rdh]|table|tbody)"
    r"(?: [\w-]{1,20}=[^<>]{0,200})? ?/?>|\[/?colou?r(?:=[^]]{1,30})?\]"
)
_FURNITURE = re.compile(rf"[`~]{{3,}} ?[\w+-]*|[-=_*|:+ ]+|\(edited\)|(?:{_TAG})+", re.I)
_BREAK = re.compile(r"<br ?/?>", re.I)
_QUOTE = re.compile(r"^(?:> ?)+")
_TIME = r"(?:[上下]午|晚上)? ?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}"
_CHAT_PREFIX = re.compile(
    rf"^(?:(?:\[[^]]{{0,30}}\d:\d\d[^]]{{0,30}}\]|{_DATE},? {_TIME} -) ?(?:<[^>]{{1,40}}>|[^:]{{1,40}}:)"
    rf"|{_TIME} <[^>]{{1,40}}>|<\w{{2,40}}>(?= {PART}))",
    re.I,
)
_CHAT_HEADER = re.compile(
    rf".{{0,80}}(?:(?:today|yesterday|今天|昨天|{_DATE}).{{0,12}}\d:\d\d.{{0,4}}|\d:\d\d ?[ap]m\]?)"
    rf"|(?:.{{1,40}} - )?{_TIME}|.{{0,40}}\[[^]]{{0,20}}{_TIME}\].{{0,40}}|on .{{1,120}} wrote:",
    re.I,
)
_STORAGE = re.compile(r"storage\W*\d\d? ?: ?\d\d?(?! ?[ap]m|\d)", re.I)  # 1:10 is no time of day
_STAMP_ALONE = re.compile(rf"\[?(?:(?:today|yesterday) at |今天|昨天|{_DATE},? )?{_TIME}\]?", re.I)
_NAME_AND_TIME = re.compile(rf".{{1,40}} {_TIME}", re.I)
_LIST_MARK = re.compile(
    r"^(?:(?:\[x\]|:\w+:|[^\w\s#]|\d{1,3}(?:\.\d{1,3}(?= )|[.)])|(?:[a-z]|[ivx]{2,5})[.)]"
    r"|o(?= )) ?)+",
    re.I,
)
_EMPHASIS = re.compile(rf"[*`\\]|\|\||(?<![^\W_])_+|_+(?![^\W_])|{_TAG}|\[/?[biu]\]", re.I)
_ENDING = re.compile(r'(?<=[\d)])(?:[.,;"”]| ?\(edited\))+$')
_FULL_RATING = re.compile(rf"[ ;,]{{0,3}}(?<![^\W_])(?={PART} (?:{FIELD}) ?:)", re.I)
_RATING_NAME = re.compile(rf"(?:{PART} )?(?:{FIELD}) ?:?", re.I)
_VALUE = re.compile(rf"[+-]?\d+|(?:{DEVICE}) .*", re.I)


def bare(text: str) -> str:
    """Returns a line without heading marks, bullets, numbering, emphasis or a table's outer bars."""
    text = _EMPHASIS.sub("", tidy(html.unescape(text))).lstrip("# ")
    return _ENDING.sub("", " ".join(_LIST_MARK.sub("", text).strip("| ").split()))


def unquoted(text: str) -> str:
    """Returns a line without the marks of a quotation, or the time and name of a chat's log."""
    return _CHAT_PREFIX.sub("", _QUOTE.sub("", text)).strip()


def is_comment(text: str) -> bool:
    return text.startswith(("#", "-# ")) and not text.startswith("##")


def is_furniture(text: str) -> bool:
    """Says whether a line is only decoration, such as a code fence, a divider or a table's border."""
    return bool(_FURNITURE.fullmatch(text))


def is_listed(text: str) -> bool:
    return bool(_LIST_MARK.match(text.lstrip("*_`|")) or re.match(_TAG, text))


def is_written(text: str) -> bool:
    """Says whether a line is neither a comment nor something that a chat or an editor added."""
    if not text or is_comment(text) or is_furniture(text):
        return False
    stamped = ":" in text and _CHAT_HEADER.fullmatch(text.strip("*_ "))
    return not stamped or bool(_AS_WRITTEN.match(bare(text)) or _STORAGE.search(text))


def is_remark(text: str) -> bool:
    """Says whether a line that the parser skipped has text worth keeping in the GM's notes."""
    return bool(text) and not (is_furniture(text) or _VALUE.fullmatch(text.lstrip(": ")))


def _without_sender(lines: list[Line]) -> list[Line]:
    """Drops the first line if it is a chat sender's name, as a time on or below it shows."""
    texts = [bare(line.text) for line in lines[:2]]
    if len(texts) == 2 and not _AS_WRITTEN.match(texts[0]) and not re.match(PART, texts[0], re.I):
        titled = not re.search(rf"{PART}|{FIELD}|{HEADER.pattern}", texts[1], re.I)
        if _STAMP_ALONE.fullmatch(lines[1].text) or (titled and _NAME_AND_TIME.fullmatch(texts[0])):
            lines = lines[1:]
    return lines


def _one_rating_each(lines: list[Line]) -> Iterator[Line]:
    """Splits a line that holds a whole block, and joins a rating's name to the value below it."""
    held: Line | None = None
    for line in lines:
        value = line.text.lstrip(": ")
        if held and _VALUE.fullmatch(value):
            line, held = Line(held.number, f"{held.text.rstrip(': ')}: {value}"), None
        if held:
            yield held
        held = line if _RATING_NAME.fullmatch(bare(line.text)) else None
        pieces = [piece for piece in _FULL_RATING.split(_BREAK.sub(" ", line.text)) if piece]
        if len(pieces) > 2 and not (_AS_WRITTEN.match(line.text) or line.text.startswith("#")):
            yield from (Line(line.number, text) for text in pieces if bare(text))
        elif not held:
            yield line
    if held:
        yield held


def written_lines(lines: Sequence[Line]) -> list[Line]:
    """Returns what the GM wrote, without comments and what a chat or an editor added between."""
    texts = (Line(line.number, unquoted(line.text)) for line in lines)
    kept = [t for t in texts if t.text and not is_comment(t.text) and not is_furniture(t.text)]
    return list(_one_rating_each([t for t in _without_sender(kept) if is_written(t.text)]))
