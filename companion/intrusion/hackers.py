"""Reads a list of Hackers and their pools, as people write it: `Acid 8d10, Burn 7+2 and Zero 5`."""

import re
from collections.abc import Iterable

from companion.core.errors import Malformed
from companion.core.messages import msg
from companion.core.text import listed, number, quoted
from companion.intrusion.system import Hacker, check_hackers

_TERM = r"\d{1,9}(?: ?d10s?\b| ?dice\b| ?die\b)?"
_POOL = rf"-?{_TERM}(?: ?\+ ?{_TERM}|-{_TERM}| -{_TERM})*"
_ENTRY = re.compile(rf"(.+?)( ?[:=(] ?| - |-| |)({_POOL})\)?\.?", re.I)
_JOINT = re.compile(r"(?:(?<=[\d)])|(?<=dice)) ?(?:[;&/+和與]|\band\b|\bplus\b) ?(?=[^\d\s])", re.I)
_UNCLEAR_NAME = re.compile(r" \d+\W*[^\d\W]|[a-z]{2}\d+\W+\D+$|(?: d|\d ?[-+*/.])$", re.I)


def _hacker(entry: str) -> Hacker:
    if not (found := _ENTRY.fullmatch(entry)) or entry.isdecimal():
        raise Malformed(msg("Give each Hacker's name and then their pool, like 'Acid 12'."))
    name, gap, pool = found.groups()
    if _UNCLEAR_NAME.search(name) or (gap in ("", "-", " - ") and re.search(r"\d.?$", name)):
        raise Malformed(
            msg(
                "{text} is not clear. Give each pool as a number of d10s, with a comma between "
                "Hackers, like 'Acid 12, Burn 9'.",
                text=quoted(entry),
            )
        )
    terms = re.findall(r"-?\d+", re.sub("d10", "", pool, flags=re.I))
    return Hacker(name.strip(), sum(map(number, terms)))


def read_hackers(text: str, exact: bool = False) -> list[Hacker]:
    """Returns the Hackers in a line. Raises GameError.

    With `exact` the app wrote the line, so all before an entry's last number is the name.
    """
    hackers = []
    for at, entry in enumerate(listed(text)):
        if exact and (found := re.fullmatch(r"(.*) (-?\d+)", entry)):
            hackers.append(Hacker(found[1], number(found[2])))
        else:
            joined = re.sub(r"^(?:and|&) ", "", entry) if at else entry
            hackers += map(_hacker, _JOINT.split(joined))
    check_hackers(hackers)
    return hackers


def write_hackers(hackers: Iterable[Hacker]) -> str:
    return ", ".join(f"{name} {pool}" for name, pool in hackers)
