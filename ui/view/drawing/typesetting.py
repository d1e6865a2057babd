"""Measures text, wraps it, and finds the largest size at which it fits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from gettext import NullTranslations
from itertools import groupby
from string import Formatter

from companion.core.messages import Message, msg
from ui import fonts
from ui.view.blocks.content import Pictured, Tinted
from ui.view.drawing.scene import LINE_HEIGHT, Span
from ui.view.theme import COLOURS

SMALLEST = 11  # points
ICON_SIZE = 1.2  # of an icon within a line, in font sizes
Spans = tuple[Span, ...]
Wrapped = tuple[Spans, ...]

# A line may break after a space or a hyphen, and around a Chinese character, but not before a stop.
_WIDE, _STOPS = "\u2e80-\ud7af\uf900-\uffef", "，。、：；！？）」』"
_WORD = re.compile(rf"\n|[（「『]*(?:[{_WIDE}]|[^ \n{_WIDE}-]*-*)[{_STOPS}]* *")


def spans_of(
    say: object, language: NullTranslations, colour: str, spec: str = ""
) -> Iterator[Span]:
    """Yields a message, or one of its parameters, in the device's language."""
    if isinstance(say, Tinted):
        colour = COLOURS[say.tone]
    if isinstance(say, Pictured):
        yield Span(fonts.icon_character(say.icon), colour, "filled", say.render(language))
    elif isinstance(say, Message):
        params = dict(say.params)
        for words, name, written, _ in Formatter().parse(say.translated(language)):
            yield Span(words, colour)
            if name:
                yield from spans_of(params[name], language, colour, written or "")
    elif isinstance(say, tuple):
        for at, item in enumerate(say):
            yield Span(msg(", ").render(language) if at else "", colour)
            yield from spans_of(item, language, colour)
    else:
        yield Span(format(say, spec), colour)


def joined(spans: Iterator[Span] | list[Span]) -> Spans:
    """Returns the spans with each run of one colour as one."""
    runs = groupby((s for s in spans if s.text), lambda s: (s.colour, s.icon, s.spoken))
    return tuple(Span("".join(span.text for span in run), *look) for look, run in runs)


def _width(span: Span, bold: bool) -> float:
    if span.icon:
        return ICON_SIZE * len(span.text)
    return sum(fonts.character_width(character, bold) for character in span.text)


def line_width(line: Spans | list[Span], bold: bool) -> float:
    """Returns a line's width at a font size of 1, without the spaces at its end."""
    spaces = len(line[-1].text) - len(line[-1].text.rstrip(" ")) if line else 0
    return sum(_width(span, bold) for span in line) - spaces * fonts.character_width(" ", bold)


@lru_cache(4096)
def _words(spans: Spans, bold: bool) -> tuple[tuple[list[Span], float, float], ...]:
    """Returns each stretch that is kept on one line, with its width without and with its spaces."""
    letters = [replace(span, text="") for span in spans for _ in span.text]
    words = []
    for found in _WORD.finditer("".join(span.text for span in spans)):
        pairs = zip(letters[found.start() : found.end()], found[0], strict=True)
        runs = groupby(pairs, lambda pair: pair[0])
        if word := [replace(look, text="".join(c for _, c in run)) for look, run in runs]:
            words.append((word, line_width(word, bold), sum(_width(s, bold) for s in word)))
    return tuple(words)


def _wrapped(spans: Spans, bold: bool, room: float) -> Wrapped:
    """Breaks text into lines that are at most `room` font sizes wide."""
    lines: list[list[Span]] = [[]]
    used = 0.0
    for word, inked, advance in _words(spans, bold):
        pieces = [(word, inked, advance)]
        if word[0].text == "\n":
            lines[-1].append(replace(word[0], text=" "))
            lines, used, pieces = [*lines, []], 0.0, []
        elif inked > room:  # it is broken between letters
            letters = [replace(span, text=letter) for span in word for letter in span.text]
            pieces = [([one], line_width([one], bold), _width(one, bold)) for one in letters]
        for piece, needed, taken in pieces:
            if lines[-1] and used + needed > room:
                lines.append([])
                used = 0.0
            lines[-1] += piece
            used += taken
    return tuple(map(joined, lines))


def _with_ellipsis(line: Spans, bold: bool, room: float) -> Spans:
    letters = [replace(span, text=letter) for span in line for letter in span.text]
    dots = Span("…", line[-1].colour if line else COLOURS["text"])
    while letters and line_width([*letters, dots], bold) > room:
        letters.pop()
    return joined([*letters, dots])


@lru_cache(4096)
def fitted(
    spans: Spans, size: float, bold: bool, width: float, height: float, most_lines: int
) -> tuple[Wrapped, float, bool]:
    """Returns the lines, the font size at which they fit, and whether their end had to be cut.

    Text gets smaller rather than break a word, down to half of its size.
    """
    smallest = min(size, max(SMALLEST, size / 2))
    longest = max((inked for _, inked, _ in _words(spans, bold)), default=0)
    if longest * smallest <= width < longest * size:
        size = max(smallest, int(width / longest))
    while True:
        room = (width + 0.01) / size
        lines = _wrapped(spans, bold, room)
        most = max(1, int(min(most_lines or len(lines), height / (size * LINE_HEIGHT) + 0.1)))
        if len(lines) <= most and (size <= height + 0.01 or size <= smallest):
            return lines, size, False
        if size <= smallest:
            return (*lines[: most - 1], _with_ellipsis(lines[most - 1], bold, room)), size, True
        size = max(smallest, int(size * 0.93))
