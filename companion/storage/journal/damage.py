"""The report of what was lost from a damaged journal or backup."""

import json
from typing import NamedTuple

from companion.core.messages import Message, msg, plural
from companion.core.text import quoted

DAMAGE_SHELF = "damage"  # the kind under which a journal stores each report until it is dismissed


class Damage(NamedTuple):
    """What became of a damaged file. Games are named by id, and by players and date if known."""

    file: str = ""  # where it was set aside; empty if it was missing
    saved: int = 0  # games that are whole
    shortened: tuple[str, ...] = ()  # games that are kept up to their first lost entry
    lost: tuple[str, ...] = ()
    things: tuple[str, ...] = ()  # Systems, Hackers and the like that are lost
    altered: tuple[str, ...] = ()  # games whose text has changed; `file` is a backup that has them
    garbled: tuple[str, ...] = ()  # things that cannot be read; `file` is a backup of them, if any

    @property
    def has_gaps(self) -> bool:
        return bool(self.shortened or self.lost or self.things or self.altered or not self.saved)

    def lines(self, most: int | None = None) -> list[Message]:
        """Says what happened, naming at most `most` losses."""
        if self.altered or self.garbled:
            return self.losses(most)
        if not self.file:
            return [msg("The file of saved games was missing or empty, so a new one is begun.")]
        first = plural(
            "The saved games were damaged, and {n} game was saved whole. The damaged file is kept "
            "as {file}.",
            "The saved games were damaged, and {n} games were saved whole. The damaged file is kept "
            "as {file}.",
            self.saved,
            file=self.file,
        )
        return [first, *self.losses(most)]

    def losses(self, most: int | None = None) -> list[Message]:
        """Returns a line for each loss, or for the first `most` of them."""
        lines = [
            *(msg("Game {game} could not be read.", game=game) for game in self.lost),
            *(msg("Game {game} may have lost its later moves.", game=g) for g in self.shortened),
            *(msg("{name} could not be read.", name=quoted(name)) for name in self.things),
            *(
                msg("Game {game} is damaged. The backup {file} has it.", game=game, file=self.file)
                for game in self.altered
            ),
            *map(self._about_garbled, self.garbled),
        ]
        left = len(lines) - len(lines[:most])
        return [*lines[:most], msg("And {n} more.", n=left)] if left else lines

    def _about_garbled(self, name: str) -> Message:
        if not self.file:
            return msg("{name} could not be read.", name=quoted(name))
        return msg(
            "{name} is damaged. The backup {file} has it.", name=quoted(name), file=self.file
        )

    @classmethod
    def read(cls, body: str) -> "Damage":
        file, saved, *lists = json.loads(body)
        return cls(file, saved, *map(tuple, lists))
