"""A System with what only the GM may read, as a stat block and as JSON.

Notes and campaign never enter a `System`, so no run, view or record of one can hold them.
"""

import json
import re
from dataclasses import asdict, dataclass, replace

from companion.core import record
from companion.core.errors import Malformed, require_range
from companion.core.messages import msg
from companion.core.text import Line, numbered, split_lines, tidy
from companion.intrusion import free_text, notation, pasting
from companion.intrusion.rules import Intrusion
from companion.intrusion.stat_block import write_system, write_text
from companion.intrusion.system import Firewall, Kernel, System, tidy_lines

LONGEST_NOTES = 10_000
LONGEST_CAMPAIGN = 60


@dataclass(frozen=True)
class PreparedSystem:
    system: System
    notes: str = ""
    campaign: str = ""

    def check(self) -> None:
        self.system.check()
        require_range(msg("The length of the notes"), len(self.notes), 0, LONGEST_NOTES)
        require_range(
            msg("The length of a campaign's name"), len(self.campaign), 0, LONGEST_CAMPAIGN
        )

    def matches(self, search: str) -> bool:
        """Says whether each word of the search is in a name, the campaign, the reward or the notes."""
        system = self.system
        names = [part.name for part in system.kernels] + [part.name for part in system.firewalls]
        text = tidy(" ".join([system.name, self.campaign, system.reward, self.notes, *names]))
        return all(word in text.casefold() for word in tidy(search).casefold().split())

    def stat_block(self) -> str:
        lines = write_system(self.system) + write_text("Campaign", self.campaign)
        return "\n".join(lines + write_text("Notes", self.notes)) + "\n"

    def to_json(self) -> str:
        """Returns all of it as JSON. Unlike a stat block, that can hold a System that breaks a rule."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "PreparedSystem":
        found = json.loads(text)
        system = found["system"]
        kernels = tuple(
            Kernel(**kernel | {"storage": tuple(map(tuple, kernel["storage"]))})
            for kernel in system["kernels"]
        )
        firewalls = tuple(Firewall(**firewall) for firewall in system["firewalls"])
        parts = {"kernels": kernels, "firewalls": firewalls}
        return cls(**found | {"system": System(**system | parts)})


def clean_notes(text: str) -> str:
    """Returns notes as they are stored: as typed, but for control characters and outer spaces."""
    lines = re.sub(r"[\x00-\x09\x0e-\x1b\x1f\x7f\ud800-\udfff]", " ", text).splitlines()
    return "\n".join(line.strip() for line in lines).strip()


def read_prepared(text: str, exact: bool = False) -> tuple[PreparedSystem, Intrusion]:
    """Reads a stat block, or the record of a run. Also returns the start, with any Hackers and rules.

    `exact` says that the text is a `stat_block()`, whose every line is to be taken at its word.
    """
    source = split_lines(text)
    block = free_text.labelled(source[: pasting.first_event(source)], exact)
    if record.game_in(numbered(block.kept)).id != Intrusion.GAME:
        raise Malformed(msg("This is the record of another game, not a System."))
    found = free_text.sort(source, events=False, exact=exact)
    start = notation.read_start(found.lines or [Line(1, "Game: Intrusion")])
    system = replace(start.system, reward=tidy_lines(found.reward))
    prepared = PreparedSystem(system, clean_notes(found.notes), tidy(found.campaign))
    prepared.check()
    return prepared, replace(start, system=system)
