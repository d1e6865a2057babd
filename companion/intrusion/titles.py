"""Tells a System's title from the other text that may stand above its ratings."""

import re
from collections.abc import Sequence

from companion.core.text import Line
from companion.intrusion import markup

MOST_WORDS, FEW_WORDS = 10, 5
_MARKS = "`-=_*#: "
_SENTENCE = re.compile(
    r"\b(?:is|are|was|were|has|have|will|does|did|here|here's|this|these|you|your|we|it's|i'm"
    r"|don't|hey|hi|hello|okay|thanks|good luck|have fun)\b|[。！？，]|這是|以下|如下",
    re.I,
)
_LEAD_IN = re.compile(r"\b(?:tonight|today|try|ready|enjoy|below|let's|next|i|ok)\b", re.I)
_REMARK = re.compile(r"(?: - | \().*")  # after a title, on its line
_SMALL_WORD = re.compile(r"a|an|and|at|de|for|from|in|of|on|or|the|to|von|with")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_][\w']*", markup.bare(text))


def stands_out(text: str) -> bool:
    """Says whether a line is written as titles are: short, and with its words capitalised."""
    words, bare = _words(text), markup.bare(text)
    lower = [word for word in words if word[0].islower()]
    capitalised = all(map(_SMALL_WORD.fullmatch, lower)) and words[:1] != lower[:1]
    sentence = _SENTENCE.search(bare) or bare.endswith((",", "?", "!", "..."))
    wordless = not words and not sentence
    short = len(words) <= MOST_WORDS and all(len(word) <= 24 for word in words)
    return wordless or (capitalised and short and not sentence)


def is_name(text: str) -> bool:
    """Says whether text could be a name, by a looser test than `stands_out`: a few words, no sentence."""
    bare = markup.bare(text)
    spoken = _SENTENCE.search(bare) or _LEAD_IN.search(bare)
    sentence = spoken or bare.endswith((".", ",", "?", "!", ":"))
    brief = len(_words(text)) <= FEW_WORDS and len(bare) <= 60 and not _REMARK.search(bare)
    return stands_out(text) or (brief and not sentence)


def choose(above: Sequence[Line]) -> tuple[Line, str] | None:
    """Returns the line above the ratings that plainly holds the title, if one does, and the title."""
    ranked = sorted(
        above, key=lambda line: (bool(re.search(r":|\.$", line.text)), line.text[0] == "#")
    )
    for line in ranked:
        if stands_out(line.text) or (len(above) == 1 and is_name(line.text)):
            return line, spelled(line.text)
    for line in above[:1]:
        head = _REMARK.sub("", line.text)
        if stands_out(head):
            return line, spelled(head)
    return None


def spelled(title: str) -> str:
    return title.strip(_MARKS)
