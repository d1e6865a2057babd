"""Sorts a pasted stat block into what a Hacker may see and what only the GM may.

Private is the default. Text is public only if it is plainly a rating, a title, a part's name or the
reward. All other text goes to the notes.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.core.text import LONGEST_LINE, Line, numbered, tidy
from companion.intrusion import markup, pasting, titles

_GM = r"(?:[gd]m|game ?master)(?:'?s)?"
_NOTES = (
    rf"(?:(?:{_GM}|private|secret|hidden|my) )?(?:notes?|secrets?|spoilers?)"
    rf"|(?:for (?:the )?)?{_GM}(?: eyes)?(?: only| info)?|private|hidden|備註|筆記|秘密"
)
_KEY = re.compile(
    rf"(?:(?P<notes>(?:{_NOTES})(?: ?[(\[].{{0,40}}?[)\]])?)"
    r"|(?P<reward>rewards?|獎勵)|(?P<campaign>campaigns?))"
    r"(?: ?[:|] ?(?P<value>.*))?",
    re.I,
)
_ASIDE = re.compile(
    rf"(?:\b(?:{_GM}(?: only| notes?)?|notes?)|(?<=[.,;(\[–—-]) ?(?:secret|private|spoiler))"
    rf"(?: \([^)]{{0,40}}\))?[*_]*[:：]|[(\[]{_GM}\b|\b{_GM}[ -]only\b|<!--",
    re.I,
)
_SPOILER = re.compile(r"(?<=\w)[^\w|]*\|\|")
_LABEL = re.compile(r"[^:：]{1,40}[:：]")


class Sorted(NamedTuple):
    lines: list[Line]  # headers, ratings and events, spelled as in a record
    reward: str
    notes: str
    campaign: str


def _without_aside(raw: str, public: bool) -> tuple[str, str]:
    """Cuts a line such as `Reward: 500 (GM only: forged)` where its private remark begins."""
    start = len(raw) - len(raw.partition(":")[2]) if public else 0
    found = [_ASIDE.search(raw, start), _SPOILER.search(raw, start) if public else None]
    at = min((one.start() for one in found if one), default=len(raw))
    head = raw[:at].rstrip(" ,;.([*_–—-") if at < len(raw) else raw
    if not markup.bare(markup.unquoted(tidy(head[:LONGEST_LINE]))):
        return raw, ""
    return head, raw[len(head) :].lstrip(" ,;.")


class _Sections:
    """Separates the text that is labelled as reward, notes or campaign from a stat block's other lines.

    Notes go on until a rating, a header or another label. A reward is one line, or one list.
    `exact` means that the app wrote the text, so no line is searched for a private remark.
    """

    def __init__(self, exact: bool) -> None:
        self.kept: list[str] = []  # every line, blank if it was taken out
        self.texts: dict[str, dict[int, str]] = {"reward": {}, "notes": {}, "campaign": {}}
        self._exact, self._open, self._rated = exact, "", False
        self._last = ""  # the line that the open section took last

    def add(self, raw: str, following: str) -> None:
        if not (raw or self._open):
            self.kept.append("")
            return
        text = markup.unquoted(tidy(raw[:LONGEST_LINE]))
        key = _KEY.fullmatch(bare := markup.bare(text))
        own = raw if text == tidy(raw[:LONGEST_LINE]) else text  # without a chat's time and name
        self.kept.append("")
        if key and self._is_label(key, text, following):
            self._open = next(name for name in self.texts if key[name])
            plain = re.match(r"\s*[\w' ]+[:：]", own)
            self._last = own[plain.end() :] if plain else key["value"] or ""
            self._take(self._last)
            if self._open != "notes" and self._last.strip():
                self._open = ""
        elif self._open and self._goes_on(text, bare, following):
            self._last = "" if markup.is_furniture(text) else own
            self._take(self._last)
        else:
            public = bool(re.match(r"system ?:|.{0,20}name ?:", bare, re.I))
            head, aside = (own, "") if self._exact else _without_aside(own, public)
            self.kept[-1] = head if aside else raw
            self._open, self._last = "notes" if aside else "", aside
            self._rated = self._rated or pasting.is_rating(head, following)
            if aside:
                self._take(aside)

    def _is_label(self, key: re.Match[str], text: str, following: str) -> bool:
        """Says whether a word such as `Secrets` labels text, and is no title, sender or comment."""
        if key["value"] is None:
            block_begins = pasting.is_rating(following, "") or pasting.is_header(
                tidy(following), False
            )
            title = len(self.kept) == 1 and block_begins
            return not title and (self._rated or not re.fullmatch(_GM, key[0], re.I))
        first_note = self._open == "notes" and not any(self.texts["notes"].values())
        return bool(key["notes"]) or not (
            markup.is_comment(text) or (first_note and not self._exact)
        )

    def _take(self, text: str) -> None:
        if self._open == "reward" and not self._exact:
            text, aside = _without_aside(f":{text}", True)
            text = text[1:]
            if aside:
                self.texts["notes"][len(self.kept)] = aside
        self.texts[self._open][len(self.kept)] = text

    def _goes_on(self, text: str, bare: str, following: str) -> bool:
        """Says whether a line continues the reward or notes being read. Text after a reward becomes notes."""
        comment = markup.is_comment(text)
        if not comment and (
            pasting.is_rating(text, following)
            or pasting.is_header(bare, titled=self._rated)
            or (self._rated and pasting.is_event(bare))
        ):
            return False
        if self._open == "notes":
            ended = self._last.rstrip().endswith((".", "!", "。", "！")) or not self._last.strip()
            begun = any(map(str.strip, self.texts["notes"].values()))
            title = not self._rated and begun and ended and titles.stands_out(text)
            return not (title and pasting.is_rating(following, ""))
        listed = markup.is_listed(text) and markup.is_listed(markup.unquoted(tidy(self._last)))
        first = not self._last.strip() and not text.startswith("#")
        if not (first or (listed and not _LABEL.match(bare))):
            self._open = "notes"
        return True


def _joined(lines: dict[int, str]) -> str:
    """Returns the lines in order, with a blank one wherever others stood between them."""
    return "\n".join(
        f"\n{lines[number]}" if number > before + 1 and lines[number] else lines[number]
        for before, number in pairwise([0, *sorted(lines)])
    )


def labelled(source: Sequence[str], exact: bool) -> _Sections:
    """Returns the lines without the text that is labelled as reward, notes or campaign."""
    sections, written = _Sections(exact), [at for at, raw in enumerate(source) if raw.strip()]
    following = {at: source[below] for at, below in pairwise(written)}
    for at, raw in enumerate(source):
        sections.add(raw, following.get(at, ""))
    return sections


def sort(source: Sequence[str], events: bool, exact: bool = False) -> Sorted:
    """Splits a stat block into its public lines, reward, notes and campaign.

    With `events` the text is a record, whose events are kept. Otherwise any are left out. `exact`
    means that the app wrote the text, as a `Format:` line does too. Raises Malformed for a line
    that looks like a rating but cannot be read.
    """
    strict = any(re.match(r"\s*format ?: ?\d", raw, re.I) for raw in source)
    end = pasting.first_event(source)
    sections = labelled(source[:end], exact or strict)
    rest = numbered([*sections.kept, *(source[end:] if events else ())])
    read = pasting.read([line for line in rest if line.number <= end], events, strict)
    played = pasting.event_lines(line for line in rest if line.number > end)
    texts = sections.texts
    whole = {line.number for line in read.private} - {line.number for line in read.lines}
    for number, text in read.private:
        found = sections.kept[number - 1] if number in whole else text
        texts["notes"][number] = f"{found} {texts['notes'].get(number, '')}"
    if not events:
        after = ((n, raw, tidy(raw)) for n, raw in enumerate(source[end:], end + 1))
        texts["notes"] |= {
            n: raw
            for n, raw, text in after
            if not (pasting.is_event(text) or markup.is_comment(text))
        }
    return Sorted(read.lines + played, *(_joined(found) for found in texts.values()))
