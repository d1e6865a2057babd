"""Takes off the markup that chats, Markdown and word processors put on a stat block.

Every rating comes out as `Kernel CPU: 2` on its own line number, so that one reader does for all forms.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from companion.errors import Malformed, on_line
from companion.messages import msg
from companion.text import LONGEST_LINE, Line, quoted, tidy

TEXTS = ("reward", "notes", "campaign")  # the keys of lines that hold free text

_PART = r"(?:kernel|firewall)(?: ?#? ?\d{1,9})?"
_KERNEL_FIELD = r"cpu|memory|devices?"
_FIELD = rf"{_KERNEL_FIELD}|encryption|authentication"
_DEVICE = r"motherboard|power ?supply|video ?card|storage"
_IS = r"(?: ?[:=|] ?| - | )"  # between a rating's name and its value

_FURNITURE = re.compile(r"(?:```|~~~)[\w+-]*|[-=_*|:+ ]+")  # fences, rules and a table's lines
_QUOTE = re.compile(r"^(?:> ?)+")
_CHAT_PREFIX = re.compile(r"^\[[^]]{0,30}\d:\d\d[^]]{0,30}\] ?[^:]{1,40}:")
_CHAT_HEADER = re.compile(
    r".{0,80}(?:(?:today|yesterday|今天|昨天|\d+[/.-]\d+[/.-]\d+).{0,12}\d:\d\d.{0,4}|\d:\d\d ?[ap]m\]?)",
    re.I,
)
_LIST_MARK = re.compile(r"^(?:(?:[^\w\s#]|\d{1,3}[.)]|[a-z][.)]|o(?= )) ?)+", re.I)
_EMPHASIS = re.compile(r"[*`\\]|\|\||(?<![^\W_])_+|_+(?![^\W_])|</?\w{1,8} ?/?>")
_HEADER = re.compile(r"(?:game|format|rules|hackers?|system|reward|notes|campaign) ?:", re.I)
_TEXT = re.compile(r"(?:gm(?:'s)? |private )?(reward|note|campaign)s?(?: ?[:|] ?(.*))?", re.I)

_GROUP = re.compile(rf"({_PART}) ?:?", re.I)
_NAMED_GROUP = re.compile(rf"({_PART})(?: ?[:(,-] ?| (?=[\"“]))[\"“]?(.+?)[\"”]?\)?:?", re.I)
_NAME = re.compile(rf"({_PART})? ?name ?[:=|] ?(.*)", re.I)
_RATING = re.compile(rf"({_PART})? ?[:,|-]? ?({_FIELD}|(?<=\w )kernel){_IS}(.*)", re.I)
_NEXT_RATING = re.compile(rf"(?<=\d) ?[,;/|]? ?(?=(?:{_FIELD})\b)", re.I)
_DEVICE_LINE = re.compile(rf"(?:{_DEVICE}){_IS}-?\d.*", re.I)
_NUMBER = re.compile(r"[+-]? ?\d+")
_LOOKS_RATED = re.compile(rf"(?:{_FIELD}|{_DEVICE}|firewall|kernel)\b.{{0,30}}\d\W*", re.I)


def _bare(text: str) -> str:
    """Returns a line without heading marks, bullets, numbering, emphasis or a table's outer bars."""
    text = _EMPHASIS.sub("", text).lstrip("# ")
    return " ".join(_LIST_MARK.sub("", text).strip("| ").split())


def _unquoted(text: str) -> str:
    return _CHAT_PREFIX.sub("", _QUOTE.sub("", text)).strip()


def _is_comment(text: str) -> bool:
    return text.startswith("#") and not text.startswith("##")


def names_a_part(text: str) -> bool:
    """Says whether a line, in any markup, gives a rating of a Kernel or a Firewall, or heads some."""
    text = _unquoted(text)
    rating = _RATING.fullmatch(bare := _bare(text))
    return not _is_comment(text) and bool((rating and rating[1]) or _GROUP.fullmatch(bare))


class _Reader:
    """Goes through the lines in order, and remembers which part and table they are under."""

    def __init__(self, titled_by_heading: bool) -> None:
        self.lines: list[Line] = []
        self._titled_by_heading = titled_by_heading
        self._headings: list[Line] = []  # above the first rating; one may be the title
        self._part = ""
        self._group: Line | None = None  # a line such as `Firewall 2`, until a rating follows it
        self._columns: list[str] = []
        self._devices: dict[str, int] = {}  # where each Kernel's Devices line is
        self._names: list[Line] = []  # of parts, which wait until a rating has been read
        self._rated = False

    def add(self, line: Line, following: str) -> None:
        text = _unquoted(line.text)
        bare = _bare(text)
        if not text or _is_comment(text) or _FURNITURE.fullmatch(text):
            return
        if _HEADER.match(text):
            self._keep(Line(line.number, text))
        elif _HEADER.match(bare) and not text.startswith("#"):
            self._keep(Line(line.number, bare))
        elif group := _GROUP.fullmatch(bare):
            self._keep(None)
            self._part, self._group = group[1], Line(line.number, text)
        elif not (
            self._read_name(line.number, text, bare)
            or self._read_ratings(line.number, bare, text.startswith("|"))
            or self._read_named_group(line.number, bare, following)
        ):
            self._other(Line(line.number, text), bare)
        if self._rated:
            self.lines += self._names
            self._names = []

    def finish(self) -> list[Line]:
        self._keep(None)
        return self.lines

    def _keep(self, line: Line | None) -> None:
        """Adds a line as it is. A `Firewall 2` that headed nothing, above every rating, is a title."""
        group, self._group = self._group, None
        if group and not self._rated and not group.text.startswith("#"):
            self.lines.append(group)
            self._part = ""
        if line:
            self.lines.append(line)

    def _read_name(self, number: int, text: str, bare: str) -> bool:
        found = _NAME.fullmatch(text) or _NAME.fullmatch(bare)
        part = found and (found[1] or self._part)
        if found and part:
            self._names.append(Line(number, f"{part} Name: {found[2]}"))
        return bool(part)

    def _read_named_group(self, number: int, bare: str, following: str) -> bool:
        """Reads a line like `Firewall 2 (Black ICE)`, if the ratings below it name no part."""
        found, below = _NAMED_GROUP.fullmatch(bare), _RATING.fullmatch(_bare(_unquoted(following)))
        if not (found and below and not below[1]) or _LOOKS_RATED.fullmatch(found[2]):
            return False
        self._keep(None)
        self._part = found[1]
        self._names.append(Line(number, f"{found[1]} Name: {found[2]}"))
        return True

    def _read_ratings(self, number: int, bare: str, in_table: bool) -> bool:
        cells = [cell.strip() for cell in bare.split("|")]
        if in_table and sum(bool(re.fullmatch(_FIELD, cell, re.I)) for cell in cells) > 1:
            self._columns = cells
            return True
        if in_table and len(cells) == len(self._columns):
            part = cells[0] if _GROUP.fullmatch(cells[0]) else f"{self._columns[0]} {cells[0]}"
            rows = zip(self._columns[1:], cells[1:], strict=True)
            texts = (f"{part} {field}: {value}" for field, value in rows if value.strip("-"))
            return all(self._read_name(number, t, t) or self._rating(number, t) for t in texts)
        if _DEVICE_LINE.fullmatch(bare) and self._part.casefold().startswith("kernel"):
            self._add_devices(number, re.sub(r" ?[=|] ?| - ", " ", bare))
            return True
        found = _RATING.fullmatch(bare)
        value, *others = _NEXT_RATING.split(found[3] if found else "")
        if not (found and self._rating(number, bare[: found.start(3)] + value)):
            return False
        for other in others:
            if not self._rating(number, other):
                self.lines.append(Line(number, other))
        return True

    def _rating(self, number: int, text: str) -> bool:
        found = _RATING.fullmatch(text)
        if not found:
            return False
        part, field, value = found.groups()
        of_kernel = bool(re.fullmatch(_KERNEL_FIELD, field, re.I))
        sound = _NUMBER.fullmatch(value) or _DEVICE_LINE.fullmatch(value)
        labelled = ":" in text[: found.start(3)]
        if not (
            self._rated or (part and (sound or labelled)) or (sound and (labelled or self._part))
        ):
            return False  # a title such as "Memory Lane" or "Memory 3000"
        if (
            part
            and self._group
            and not self._rated
            and self._group.text.casefold() != part.casefold()
        ):
            self._keep(None)
        if not self._rated and self._titled_by_heading:
            self.lines += self._headings[:1]
        self._part = part or self._part or ("Kernel" if of_kernel else "Firewall")
        self._group, self._rated = None, True
        if field.casefold().startswith("device"):
            self._devices[self._part.casefold()] = len(self.lines)
        self.lines.append(Line(number, f"{self._part} {field}: {value}"))
        return True

    def _add_devices(self, number: int, devices: str) -> None:
        """Adds a device that has a line to itself to its Kernel's Devices."""
        if (at := self._devices.get(self._part.casefold())) is None:
            self._rating(number, f"{self._part} Devices: {devices}")
        else:
            line = self.lines[at]
            joint = " " if line.text.endswith(": ") else ", "
            self.lines[at] = Line(line.number, f"{line.text.strip()}{joint}{devices}")

    def _other(self, line: Line, bare: str) -> None:
        """Deals with a line that is no rating: an event, a title, or something to be reported."""
        heading, above = line.text.startswith("#"), not self._rated
        if above and (
            _CHAT_HEADER.fullmatch(bare)
            or (line.text.startswith("|") and not re.search(r"\d", bare))
        ):
            return
        named = any(not _HEADER.match(kept.text) for kept in self.lines)
        if above and named and not heading and _LOOKS_RATED.fullmatch(bare):
            with on_line(line.number):
                raise Malformed(
                    msg(
                        "{line} looks like a rating, but is not understood. Write it like "
                        "'Firewall #1 Encryption: 5'.",
                        line=quoted(bare),
                    )
                )
        if not heading:
            self._keep(line)
        elif above:
            self._headings.append(Line(line.number, line.text.strip("# ")))


def plain_lines(lines: Sequence[Line]) -> list[Line]:
    """Returns a record's lines without comments or markup.

    One `#` starts a comment. More make a heading, which counts if it is a rating, or the title of a
    bare stat block.
    """
    reader = _Reader(not any(re.match(r"game ?:", line.text, re.I) for line in lines))
    for line, following in pairwise([*lines, Line(0, "")]):
        reader.add(line, following.text)
    return reader.finish()


def _ends_text(bare: str) -> bool:
    """Says whether a line is part of the stat block, and so not of the free text above it."""
    forms = _GROUP.fullmatch, _NAME.fullmatch, _LOOKS_RATED.fullmatch, _HEADER.match
    return any(form(bare) for form in forms) or bool(_NAMED_GROUP.fullmatch(bare))


def split_texts(source: str) -> tuple[str, dict[str, str]]:
    """Returns a pasted block with its free text blanked out, and that text by its key in TEXTS.

    A key with nothing after it, or as a heading, takes the lines below it up to the next rating.
    """
    lines, texts = re.split(r"\r*\n|[\r\x85\u2028\u2029]", source), {k: list[str]() for k in TEXTS}
    key = ""
    for at, raw in enumerate(lines):
        text = _unquoted(tidy(raw[:LONGEST_LINE]))
        bare = _bare(text)
        found = None if _is_comment(text) else _TEXT.fullmatch(bare)
        if found and (found[2] is not None or text.startswith("#") or key or at):
            name = found[1].casefold().replace("note", "notes")
            plain = re.match(r"[\w' ]+[:：]", raw.strip())
            texts[name].append(raw.strip()[plain.end() :] if plain else found[2] or "")
            key = "" if found[2] else name
        elif key and not (_ends_text(bare) or text.startswith("##")):
            texts[key].append("" if _FURNITURE.fullmatch(text) else raw)
        else:
            key = ""
            continue
        lines[at] = ""
    return "\n".join(lines), {key: "\n".join(found) for key, found in texts.items()}
