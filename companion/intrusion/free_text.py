"""The reward, notes and campaign in a pasted stat block, and the lines of it that go unused."""

import re

from companion.intrusion import markup, pasting
from companion.text import LONGEST_LINE, Line, lines_of, tidy

KEYS = ("reward", "notes", "campaign")
_KEY = re.compile(r"(?:gm(?:'s)? |private )?(reward|note|campaign)s?(?: ?[:|] ?(.*))?", re.I)


def split(source: str) -> tuple[str, dict[str, str]]:
    """Returns a block with its free text blanked out, and that text by its key.

    A key with nothing after it, or as a heading, takes the lines below it up to the next rating.
    """
    lines = re.split(r"\r*\n|[\r\x85\u2028\u2029]", source)
    texts, key = {name: list[str]() for name in KEYS}, ""
    for at, raw in enumerate(lines):
        text = markup.unquoted(tidy(raw[:LONGEST_LINE]))
        bare = markup.bare(text)
        found = None if markup.is_comment(text) else _KEY.fullmatch(bare)
        if found and (found[2] is not None or at):  # a first line of "Reward" is a title
            name = found[1].casefold().replace("note", "notes")
            plain = re.match(r"\s*[\w' ]+[:：]", raw)
            value = raw[plain.end() :] if plain else found[2] or ""
            texts[name].append(value)
            key = "" if value.strip() else name
        elif key and not (pasting.looks_rated(bare) or markup.HEADER.match(bare) or "##" in text):
            texts[key].append("" if markup.is_furniture(text) else raw)
        else:
            key = ""
            continue
        lines[at] = ""
    return "\n".join(lines), {name: "\n".join(found) for name, found in texts.items()}


def unused(source: str, title: str) -> list[Line]:
    """Returns the comments, headings and further titles of a valid block, which mean nothing to it."""
    lines = [Line(line.number, markup.unquoted(line.text)) for line in lines_of(split(source)[0])]
    read = pasting.plain_lines(lines)
    first = next(at for at, line in enumerate(read) if pasting.names_a_part(line.text))
    titles = {line.number for line in read[:first] if not markup.HEADER.match(line.text)}
    skipped = {line.number for line in lines if line.text.startswith("#")} - {n for n, _ in read}

    def needed(line: Line) -> bool:
        bare = markup.bare(line.text)
        heads = not markup.is_comment(line.text) and re.fullmatch(markup.PART, bare, re.I)
        return bool(heads) or (line.number in titles and bool(title) and title in line.text)

    return [line for line in lines if line.number in titles | skipped and not needed(line)]
