"""Reads a stat block in any layout: in full lines, grouped under its parts, or as a table.

A *part* is a Kernel or a Firewall. Every rating is rewritten in the form `Kernel CPU: 2` and keeps
its line number, so that `stat_block` needs to read only that form.
"""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from companion.core.errors import Malformed, on_line
from companion.core.headers import split_header
from companion.core.messages import msg
from companion.core.text import LONGEST_LINE, Line, quoted, split_event, tidy
from companion.intrusion import markup, titles
from companion.intrusion.markup import DEVICE, FIELD, HEADER, KERNEL_FIELD, PART

_IS = r"(?: ?[:=|,] ?| - | ?[.…]{2,} ?| )"  # between a rating's name and its value
_GROUP = re.compile(rf"({PART}) ?:?", re.I)
_SECTION = re.compile(r"(?:kernels|firewalls|devices) ?:?", re.I)
_NAMED_GROUP = re.compile(rf"({PART})(?: ?[:(,-] ?| (?=[\"“]))[\"“]?(.+?)[\"”]?\)?:?", re.I)
_NAME = re.compile(rf"({PART})? ?name ?[:=|] ?(.*)", re.I)
_RATING = re.compile(rf"({PART})? ?[:,|-]? ?({FIELD}|(?<=\w )kernel){_IS}(.*)", re.I)
_NEXT_RATING = re.compile(rf"(?<=\d) ?[,;/|]? ?(?=(?:{FIELD})\b)", re.I)
_DEVICE_LINE = re.compile(rf"(?:{DEVICE}){_IS}\(?-?\d.*", re.I)
_NUMBER = re.compile(r"[+-]? ?\d+")
_PROSE = re.compile(r"[^\W\d]+ [^\W\d]+ [^\W\d]")  # three words running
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
_RATING_WORD = re.compile(rf"(?:{PART} )?(?:{FIELD}|{DEVICE}) ?:?", re.I)
_EVENT = re.compile(
    r"(?:roll|throw) ?:? ?\d[\d ,;]*|place ?:? ?#?\d+ ?:[\d ,;:#]*|(?-i:backtrace) ?:? ?(?:.* )?[+-]?\d+"
    r"|set (?:firewall ?#? ?\d+ ?:.*|pool .* \d+)|(?-i:rename) [^,]+,[^,]+|pass|disconnect",
    re.I,
)
_HEADERS = re.compile(
    r"game ?: ?intrusion|format ?: ?\d+|rules ?: ?(?:last.?roll.?free|none)|hackers? ?:.*\d(?: dice)?\)?",
    re.I,
)
_HEADER_LIKE = ("game", "format", "rules", "hackers", "system")
VERBS = ("roll", "throw", "place", "pass", "disconnect", "backtrace", "set", "rename")
MOST_LINES = 2000  # above the first event


class Read(NamedTuple):
    lines: list[Line]  # headers and ratings, and any line that has to be reported as wrong
    private: list[Line]  # text that is none of those, and is not the title


def names_a_part(text: str) -> bool:
    """Says whether a line, in any markup, is a rating or a heading that names a Kernel or Firewall."""
    for line in markup.written_lines([Line(1, text)]):
        rating = _RATING.fullmatch(f"{(bare := markup.bare(line.text))} ")
        if (rating and rating[1]) or _GROUP.fullmatch(bare):
            return True
    return False


def is_rating(text: str, following: str) -> bool:
    """Says whether a line is certainly a rating, or a heading above ratings.

    `following` is the line after it.
    """
    line = Line(1, tidy(text[:LONGEST_LINE]))
    bare, below = (markup.bare(markup.unquoted(tidy(t[:LONGEST_LINE]))) for t in (text, following))
    for piece in markup.written_lines([line]):
        rating = _RATING.fullmatch(markup.bare(piece.text))
        value = _NEXT_RATING.split(rating[3])[0] if rating else ""
        if _NUMBER.fullmatch(value) or _DEVICE_LINE.fullmatch(value):
            return True
    named, under = _NAME.fullmatch(bare), _RATING.fullmatch(below)
    fields = re.findall(rf"\b(?:{FIELD})\b", bare, re.I)
    return bool(
        any(form.fullmatch(bare) for form in (_GROUP, _DEVICE_LINE, _COLUMN_TITLES, _RATING_WORD))
        or (named and named[1])
        or (_NAMED_GROUP.fullmatch(bare) and under and not under[1])
        or (len(fields) > 1 and len(re.findall(r"\w+", bare)) <= len(fields) + 2)
    )


def is_header(bare: str, titled: bool) -> bool:
    """Says whether a line is certainly a header. If `titled`, a `System:` line no longer counts."""
    return bool(_HEADERS.fullmatch(bare) or (not titled and re.match("system ?:", bare, re.I)))


def is_event(bare: str) -> bool:
    return bool(_EVENT.fullmatch(bare))


def _like_an_event(text: str) -> bool:
    """Says whether a line may be an event with a mistake in it."""
    verb, rest = split_event(text)
    near = get_close_matches(verb, VERBS, 1, 0.75)
    return verb in VERBS or bool(re.fullmatch(r"[\d ,;:#>]+", rest) or (near and not rest))


def _like_a_header(text: str) -> bool:
    key = split_header(text)[0]
    return ":" in text and key != "name" and bool(get_close_matches(key, _HEADER_LIKE, 1, 0.75))


def _misspelt(bare: str) -> bool:
    found = _LABELLED.fullmatch(bare)
    return bool(found and get_close_matches(found[1].casefold(), _LABELS, 1, 0.75))


def _plain_devices(text: str) -> str:
    """Spells 'Motherboard (3)' and 'Storage 8 > 3' as a stat block does."""
    return re.sub(r"(?<=\d) ?(?:-?>|to) ?(?=\d)", ":", re.sub(r"\((-?[\d: >]+)\)", r" \1", text))


class _Reader:
    """Goes through the lines in order, and remembers which part and table they are under."""

    def __init__(self, events: bool, strict: bool) -> None:
        self.lines: list[Line] = []
        self._events, self._strict = events, strict
        self._above: list[Line] = []  # free text above the first rating; one may be the title
        self._private: list[Line] = []
        self._previous = 0  # the number of the last line that was part of the stat block
        self._part = ""
        self._group: Line | None = None  # a line such as `Firewall 2`, until a rating follows it
        self._columns: list[str] = []
        self._devices: dict[str, int] = {}  # where each Kernel's Devices line is
        self._names: list[Line] = []  # of parts, which wait until a rating has been read
        self._rated = False

    def add(self, line: Line, following: str) -> None:
        (number, text), bare = line, markup.bare(line.text)
        free = len(self._above) + len(self._private)
        if self._private and HEADER.match(bare) and not is_header(bare, titled=True):
            self._private.append(line)  # among notes, `System: ...` begins a sentence
        elif HEADER.match(text):
            self._keep(line)
        elif HEADER.match(bare) and not text.startswith("#"):
            self._keep(Line(number, bare))
        elif group := _GROUP.fullmatch(bare):
            self._keep(None)
            self._part, self._group = group[1], line
        elif not (
            (self._rated and _SECTION.fullmatch(bare))
            or self._read_name(number, text, bare, following)
            or self._read_table(number, bare)
            or self._read_ratings(number, bare, text.startswith("#"))
            or self._read_named_group(number, bare, following)
        ):
            self._other(line, bare, following)
        if self._rated:
            self.lines += self._names
            self._names = []
        if free == len(self._above) + len(self._private):
            self._previous = number

    def finish(self, unread: list[Line]) -> Read:
        """Returns the result, with the title chosen.

        `unread` are the lines that `add` never got: comments, and those that a chat seemed to add.
        """
        self._keep(None)
        keys = {split_header(line.text)[0] for line in self.lines}
        above = [line for line in self._above if "game" not in keys or line.text[0] != "#"]
        rest = [line for line in unread if line.number > self._previous or line.text[0] == "#"]
        private, named = [*self._above, *self._private, *rest], []
        if "system" not in keys and (found := titles.choose(above)):
            line, title = found
            named = [Line(line.number, f"System: {title}")]
            if title == titles.spelled(line.text):
                private.remove(line)
        return Read(named + self.lines, private)

    def _keep(self, line: Line | None) -> None:
        """Adds a line to the result unchanged, if one is given, and ends any pending heading.

        A heading such as `Firewall 2` with no rating below it or before it may be the System's
        title.
        """
        group, self._group = self._group, None
        if group and not self._rated and not group.text.startswith("#"):
            self._above.append(group)
            self._part = ""
        if line:
            self.lines.append(line)

    def _read_name(self, number: int, text: str, bare: str, following: str = "") -> bool:
        """Reads a line that names a part or the System, and returns whether it was one.

        A bare `Name:` counts only among ratings, or as the first text above them.
        """
        found = _NAME.fullmatch(text) or _NAME.fullmatch(bare)
        if not found or (text.startswith("#") and not found[1]):
            return False
        if not found[1]:
            among = number == self._previous + 1 or is_rating(following, "")
            after_text = any(n > self._previous for n, _ in (*self._above, *self._private))
            if after_text or (self._rated and not among):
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
        if titles.stands_out(found[2]) or (titles.is_name(found[2]) and found[2].count(" ") < 2):
            self._names.append(Line(number, f"{_spelled(found[1])} Name: {found[2]}"))
        else:
            self._names.append(Line(number, f"{_spelled(found[1])} Name:"))
            self._private.append(Line(number, bare))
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
            (self._rated and (sound or (not heading and (labelled or not _PROSE.search(value)))))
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
        self._part = part or self._part or ("Kernel" if of_kernel else "Firewall")
        self._group, self._rated = None, True
        if field.casefold().startswith("device"):
            self._devices[self._part.casefold()], value = len(self.lines), _plain_devices(value)
        self.lines.append(
            Line(number, f"{_spelled(self._part)} {field}: {' '.join(value.split())}")
        )
        return True

    def _add_devices(self, number: int, devices: str) -> None:
        """Adds a device that is written on a line of its own to the `Devices` line of its Kernel."""
        if (at := self._devices.get(self._part.casefold())) is None:
            self._rating(number, f"{self._part} Devices: {devices}")
        else:
            line = self.lines[at]
            joint = " " if line.text.endswith(": ") else ", "
            self.lines[at] = Line(line.number, line.text.strip() + joint + _plain_devices(devices))

    def _other(self, line: Line, bare: str, following: str) -> None:
        """Deals with a line that is no rating: free text, or something to be reported."""
        heading, above = line.text.startswith("#"), not self._rated
        table_head = line.text.startswith("|") and not re.search(r"\d", bare)
        if above and (not bare or table_head or _COLUMN_TITLES.fullmatch(bare)):
            return
        rated = _LOOKS_RATED.fullmatch(bare) or (not above and _RATING_WORD.fullmatch(bare))
        row = self._columns and line.number <= self._previous + 2 and re.search(r"\d", bare)
        first = above and not (self._above or self._group)
        if _misspelt(bare) or (not heading and ((rated and not first) or row)):
            with on_line(line.number):
                raise Malformed(
                    msg(
                        "{line} looks like a rating, but is not understood. Write it like "
                        "'Firewall #1 Encryption: 5'.",
                        line=quoted(bare),
                    )
                )
        event = self._events and not above and _like_an_event(line.text)
        if not heading and (event or _like_a_header(bare) or (self._strict and not above)):
            self._keep(line)
        elif above:
            self._keep(None)
            marked = not heading and all(map(markup.is_listed, (line.text, following)))
            self._above.append(Line(line.number, bare) if marked else line)
        else:
            self._private.append(line)


def _spelled(part: str) -> str:
    return re.sub(r"no\.?|№", "#", part, flags=re.I)


def first_event(source: Sequence[str]) -> int:
    """Returns how many of a record's lines come before its first event. Raises Malformed."""
    rated, written = False, 0
    for at, raw in enumerate(source):
        text = tidy(raw[:LONGEST_LINE])
        if text:
            if rated and is_event(markup.unquoted(text)):
                return at
            if (written := written + 1) > MOST_LINES:
                with on_line(at + 1):
                    raise Malformed(msg("A stat block has at most {n} lines.", n=MOST_LINES))
            rated = rated or names_a_part(text)
    return len(source)


def read(lines: Sequence[Line], events: bool, strict: bool) -> Read:
    """Reads a stat block's lines. One `#` starts a comment, and more make a heading.

    With `events`, a line that may be a mistyped event is kept to be reported. With `strict`, so is
    all free text below the first rating.
    """
    reader, written = _Reader(events, strict), markup.written_lines(lines)
    for line, following in pairwise([*written, Line(0, "")]):
        reader.add(line, following.text)
    used = {line.number for line in written}
    texts = (Line(n, markup.unquoted(text)) for n, text in lines if n not in used)
    return reader.finish([line for line in texts if markup.is_remark(line.text)])


def event_lines(lines: Iterable[Line]) -> list[Line]:
    """Returns the lines below a stat block, without comments and what a chat added."""
    texts = (Line(line.number, markup.unquoted(line.text)) for line in lines)
    return [line for line in texts if markup.is_written(line.text) and line.text[0] != "#"]
