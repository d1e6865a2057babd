"""Reads a stat block in any layout: in full lines, grouped under its parts, or as a table.

Every rating comes out as `Kernel CPU: 2` on its own line number, so that one reader does for all forms.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from companion.errors import Malformed, on_line
from companion.intrusion import markup
from companion.intrusion.markup import DEVICE, FIELD, HEADER, KERNEL_FIELD, PART
from companion.messages import msg
from companion.text import Line, quoted

_IS = r"(?: ?[:=|,] ?| - | ?[.…]{2,} ?| )"  # between a rating's name and its value
_GROUP = re.compile(rf"({PART}) ?:?", re.I)
_SECTION = re.compile(r"(?:kernels|firewalls|devices) ?:?", re.I)
_NAMED_GROUP = re.compile(rf"({PART})(?: ?[:(,-] ?| (?=[\"“]))[\"“]?(.+?)[\"”]?\)?:?", re.I)
_NAME = re.compile(rf"({PART})? ?name ?[:=|] ?(.*)", re.I)
_RATING = re.compile(rf"({PART})? ?[:,|-]? ?({FIELD}|(?<=\w )kernel){_IS}(.*)", re.I)
_NEXT_RATING = re.compile(rf"(?<=\d) ?[,;/|]? ?(?=(?:{FIELD})\b)", re.I)
_DEVICE_LINE = re.compile(rf"(?:{DEVICE}){_IS}\(?-?\d.*", re.I)
_NUMBER = re.compile(r"[+-]? ?\d+")
_COLUMN_TITLES = re.compile(r"(?:stat|rating|field|attribute|key)s?[ |]+values?", re.I)
_CELL = re.compile(rf"{PART}|\S+", re.I)  # of a table whose tabs have become spaces
_LOOKS_RATED = re.compile(rf"(?:{FIELD}|{DEVICE}|firewall|kernel)\b.{{0,30}}\d\W*", re.I)
_LABELLED = re.compile(rf"(?:{PART} )?([a-z ]+): ?-?\d+", re.I)
_LABELS = [
    "memory",
    "encryption",
    "authentication",
    "motherboard",
    "powersupply",
    "videocard",
    "storage",
]
_EVENT = re.compile(
    r"(?:roll|throw|place|backtrace) ?:? ?#?\d.*|(?:set|rename) .*|pass|disconnect", re.I
)
MOST_LINES = 2000  # above the first event


def names_a_part(text: str) -> bool:
    """Says whether a line, in any markup, gives a rating of a Kernel or a Firewall, or heads some."""
    for line in markup.written_lines([Line(1, text)]):
        rating = _RATING.fullmatch(f"{(bare := markup.bare(line.text))} ")
        if (rating and rating[1]) or _GROUP.fullmatch(bare):
            return True
    return False


def looks_rated(bare: str) -> bool:
    """Says whether a line without its markup seems to be part of a stat block."""
    return any(form.fullmatch(bare) for form in (_GROUP, _NAMED_GROUP, _NAME, _LOOKS_RATED))


def _misspelt(bare: str) -> bool:
    found = _LABELLED.fullmatch(bare)
    return bool(found and get_close_matches(found[1].casefold(), _LABELS, 1, 0.75))


def _plain_devices(text: str) -> str:
    """Spells 'Motherboard (3)' and 'Storage 8 > 3' as a stat block does."""
    return re.sub(r"(?<=\d) ?(?:-?>|to) ?(?=\d)", ":", re.sub(r"\((-?[\d: >]+)\)", r" \1", text))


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
        (number, text), bare = line, markup.bare(line.text)
        if HEADER.match(text):
            self._keep(line)
        elif HEADER.match(bare) and not text.startswith("#"):
            self._keep(Line(number, bare))
        elif group := _GROUP.fullmatch(bare):
            self._keep(None)
            self._part, self._group = group[1], line
        elif not (
            (self._rated and _SECTION.fullmatch(bare))
            or self._read_name(number, text, bare)
            or self._read_table(number, bare)
            or self._read_ratings(number, bare, text.startswith("#"))
            or self._read_named_group(number, bare, following)
        ):
            self._other(line, bare, following)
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
        if not found or (text.startswith("#") and not found[1]):
            return False
        if part := found[1] or self._part:
            self._names.append(Line(number, f"{_spelled(part)} Name: {found[2]}"))
        else:
            self._keep(Line(number, f"System: {found[2]}"))
        return True

    def _read_named_group(self, number: int, bare: str, following: str) -> bool:
        """Reads a line like `Firewall 2 (Black ICE)`, if the rating below it names no part."""
        found, below = _NAMED_GROUP.fullmatch(bare), _RATING.fullmatch(markup.bare(following))
        if not (found and below and not below[1]) or _LOOKS_RATED.fullmatch(found[2]):
            return False
        self._keep(None)
        self._part = found[1]
        self._names.append(Line(number, f"{_spelled(found[1])} Name: {found[2]}"))
        return True

    def _read_table(self, number: int, bare: str) -> bool:
        """Reads the head or a row of a table that has a column for each rating."""
        cells = [c.strip() for c in bare.split("|")] if "|" in bare else _CELL.findall(bare)
        titles = [bool(re.fullmatch(rf"{FIELD}|name", cell, re.I)) for cell in cells]
        if (
            sum(titles) > 1
            and not re.search(r"\d", bare)
            and ("|" in bare or (all(titles[1:]) and (self._rated or not titles[0])))
        ):
            self._columns = cells[not titles[0] :]
            return True
        if not self._columns or len(cells) != len(self._columns) + 1:
            return False
        of_kernel = any(re.fullmatch(KERNEL_FIELD, title, re.I) for title in self._columns)
        part = cells[0]
        if not _GROUP.fullmatch(part):
            part = f"{'Kernel' if of_kernel else 'Firewall'} {part}"
        rows = zip(self._columns, cells[1:], strict=True)
        texts = [f"{part} {field}: {value}" for field, value in rows if value.strip("-")]
        if not _GROUP.fullmatch(part) or _RATING.fullmatch(bare):
            return False
        for text in texts:
            if not (self._read_name(number, text, text) or self._rating(number, text)):
                self.lines.append(Line(number, text))
        return True

    def _read_ratings(self, number: int, bare: str, heading: bool) -> bool:
        if _DEVICE_LINE.fullmatch(bare) and self._part.casefold().startswith("kernel"):
            self._add_devices(number, re.sub(r" ?[=|] ?| - ", " ", bare))
            return True
        found = _RATING.fullmatch(bare)
        value, *others = _NEXT_RATING.split(found[3] if found else "")
        if not (found and self._rating(number, bare[: found.start(3)] + value, heading)):
            return False
        for other in others:
            if not self._rating(number, other):
                self.lines.append(Line(number, other))
        return True

    def _rating(self, number: int, text: str, heading: bool = False) -> bool:
        found = _RATING.fullmatch(text)
        if not found:
            return False
        part, field, value = found.groups()
        of_kernel = bool(re.fullmatch(KERNEL_FIELD, field, re.I))
        sound = _NUMBER.fullmatch(value) or _DEVICE_LINE.fullmatch(value)
        labelled = ":" in text[: found.start(3)]
        if not (
            (self._rated and (sound or not heading))
            or (part and (sound or labelled))
            or (sound and (labelled or self._part))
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
            self._devices[self._part.casefold()], value = len(self.lines), _plain_devices(value)
        self.lines.append(
            Line(number, f"{_spelled(self._part)} {field}: {' '.join(value.split())}")
        )
        return True

    def _add_devices(self, number: int, devices: str) -> None:
        """Adds a device that has a line to itself to its Kernel's Devices."""
        if (at := self._devices.get(self._part.casefold())) is None:
            self._rating(number, f"{self._part} Devices: {devices}")
        else:
            line = self.lines[at]
            joint = " " if line.text.endswith(": ") else ", "
            self.lines[at] = Line(line.number, line.text.strip() + joint + _plain_devices(devices))

    def _other(self, line: Line, bare: str, following: str) -> None:
        """Deals with a line that is no rating: an event, a title, or something to be reported."""
        heading, above = line.text.startswith("#"), not self._rated
        table_head = line.text.startswith("|") and not re.search(r"\d", bare)
        if above and (table_head or _COLUMN_TITLES.fullmatch(bare)):
            return
        named = any(not HEADER.match(kept.text) for kept in self.lines)
        if _misspelt(bare) if heading else above and named and _LOOKS_RATED.fullmatch(bare):
            with on_line(line.number):
                raise Malformed(
                    msg(
                        "{line} looks like a rating, but is not understood. Write it like "
                        "'Firewall #1 Encryption: 5'.",
                        line=quoted(bare),
                    )
                )
        marked = all(map(markup.is_listed, (line.text, following)))
        if above and re.match(r"(?:set|rename)(?![a-z])", line.text, re.I):
            self._keep(
                Line(line.number, f"- {line.text}")
            )  # a title, which must not pass for an event
        elif not heading:
            self._keep(Line(line.number, bare) if above and marked else line)
        elif above:
            self._headings.append(Line(line.number, line.text.strip("# ")))


def _spelled(part: str) -> str:
    return re.sub(r"no\.?|№", "#", part, flags=re.I)


def _first_event(lines: Sequence[Line]) -> int:
    rated = False
    for at, line in enumerate(lines):
        if rated and _EVENT.fullmatch(markup.unquoted(line.text)):
            return at
        rated = rated or names_a_part(line.text)
    return len(lines)


def plain_lines(lines: Sequence[Line]) -> list[Line]:
    """Returns a record's lines without comments or markup.

    One `#` starts a comment. More make a heading, which counts if it is a rating, or the title of a
    bare stat block.
    """
    reader = _Reader(not any(re.match(r"game ?:", line.text, re.I) for line in lines))
    lines = [line for line in lines if not markup.is_comment(line.text)]
    end = _first_event(lines[: MOST_LINES + 1])
    if end > MOST_LINES:
        with on_line(lines[MOST_LINES].number):
            raise Malformed(msg("A stat block has at most {n} lines.", n=MOST_LINES))
    for line, following in pairwise([*markup.written_lines(lines[:end]), Line(0, "")]):
        reader.add(line, following.text)
    events = (Line(line.number, markup.unquoted(line.text)) for line in lines[end:])
    return reader.finish() + [
        line for line in events if markup.is_written(line.text) and not line.text.startswith("#")
    ]
