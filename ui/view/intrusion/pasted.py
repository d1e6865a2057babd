"""The stat block in the set-up form, and the fields that follow it.

`system` is the block as it was pasted or typed. Its name, reward, notes, campaign, Hackers and house
rules each have a field too. A field takes the block's value whenever that changes, which a checksum in
`read.FIELD` shows, and otherwise keeps what was put in it.
"""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from companion.core.errors import GameError
from companion.core.text import tidy
from companion.intrusion.prepared import PreparedSystem, clean_notes, read_prepared
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import tidy_lines

TEXTS = ("title", "reward", "notes", "campaign")


def checksum(text: str) -> str:
    return str(zlib.crc32(text.encode(errors="replace"))) if text else ""


def _read(answers: Mapping[str, str]) -> tuple[PreparedSystem, Intrusion]:
    """Reads the block. One that the library or the app has written is taken at its word."""
    text = answers.get("system", "")
    written = answers.get("given") or checksum(text) in (
        answers.get("stored"),
        answers.get("written"),
    )
    return read_prepared(text, exact=bool(written))


def _values(prepared: PreparedSystem, run: Intrusion) -> dict[str, str]:
    return {
        "title": prepared.system.name,
        "reward": prepared.system.reward,
        "notes": prepared.notes,
        "campaign": prepared.campaign,
        "hackers": ", ".join(f"{name} {pool}" for name, pool in run.hackers),
        "rules": ",".join(sorted(run.options)),
    }


def followed(answers: Mapping[str, str]) -> dict[str, str]:
    """Returns the answers that change because the block has. Raises GameError."""
    changes = {}
    for name, value in _values(*_read(answers)).items():
        if checksum(value) != answers.get(f"read.{name}", ""):
            changes[f"read.{name}"] = checksum(value)
            if value or name in TEXTS:
                changes[name] = value
            if value and name == "hackers":
                changes["saved"] = ""
    return changes


def prepared(answers: Mapping[str, str]) -> PreparedSystem:
    """Returns the System of the block and the fields together. Raises GameError."""
    read, run = _read(answers)
    now = {**_values(read, run), **answers, **followed(answers)}
    system = replace(read.system, name=tidy(now["title"]), reward=tidy_lines(now["reward"]))
    found = PreparedSystem(system, clean_notes(now["notes"]), tidy(now["campaign"]))
    found.check()
    return found


def showing(system: PreparedSystem) -> dict[str, str]:
    """Returns the answers that put a System in the form, in place of all that another left there."""
    text, values = system.stat_block(), _values(system, Intrusion.start(system.system))
    checksums = {f"read.{name}": checksum(values[name]) for name in TEXTS}
    return (
        {name: values[name] for name in TEXTS}
        | checksums
        | {"system": text, "written": checksum(text)}
    )


def in_step(answers: Mapping[str, str]) -> dict[str, str]:
    """Returns the answers that make the block and its fields agree, whichever was changed."""
    with suppress(GameError):
        changes, whole = followed(answers), prepared(answers)
        if whole == _read(answers)[0]:
            return changes
        rewritten = {key: value for key, value in showing(whole).items() if key not in TEXTS}
        return changes | rewritten
    return {}
