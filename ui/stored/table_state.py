"""What is on the table besides the saved moves. `table.json` keeps it across a restart."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from calibration.store import Stored, parser_of
from companion.core.games import all_games
from companion.storage.table import Table

FORMAT = 1
MOST_UNFINISHED = 32  # games

Place = Literal["table", "gm", "restored"]
"""Where a game that has a GM was played: at the table, apart from it, or nobody knows where."""


@dataclass(frozen=True)
class Unfinished:
    """What has been entered at one version of a game, and not yet confirmed."""

    version: int
    dice: list[int] = field(default_factory=list)
    source: str = ""  # of those dice
    moves: dict[str, str] = field(default_factory=dict)  # the one that each screen has laid out


@dataclass(frozen=True)
class Loan:
    """A device that the GM has handed over. It shows one game until the PIN is typed."""

    game: str
    pin: str
    wrong_tries: int = 0
    tried_at: float = 0.0  # seconds since 1970 at the last of those


@dataclass(frozen=True)
class _File:
    current: str | None = None  # the game on the table: "" for none, and None if that is not known
    places: dict[str, Place] = field(default_factory=dict)  # by the game's id
    unfinished: dict[str, Unfinished] = field(default_factory=dict)
    loans: dict[str, Loan] = field(default_factory=dict)  # by the device's name


class TableState:
    """Reads and changes `table.json`. A change holds even if saving it fails; see `file.failure`."""

    def __init__(self, folder: Path) -> None:
        self.file = Stored(folder / "table.json", FORMAT, parser_of(_File), _File())

    @property
    def current(self) -> str | None:
        return self.file.value.current

    def place_of(self, id: str) -> Place | None:
        return self.file.value.places.get(id)

    def is_public(self, id: str, kind: str) -> bool:
        """Says whether the players may see a saved game: one with a GM, only if it was the table's."""
        without_gm = kind in all_games() and not all_games()[kind].has_gm
        return without_gm or self.place_of(id) == "table"

    def put_on_table(self, table: Table) -> None:
        placed = {table.id: "table"} if all_games()[table.start.GAME].has_gm else {}
        self._change(current=table.id, places={**self.file.value.places, **placed})

    def keep_for_gm(self, id: str) -> None:
        """Takes a game away from the table for good."""
        current = "" if self.current == id else self.current
        self._change(current=current, places=self.file.value.places | {id: "gm"})

    def for_backup(self) -> bytes:
        """Returns the file's content with only where each game was played, and so with no PIN."""
        return json.dumps({"format": FORMAT, "places": self.file.value.places}).encode()

    def note_restored(self, ids: set[str], backup: "TableState") -> None:
        """Takes from a backup where these games were played. An older backup does not say."""
        places = {id: backup.place_of(id) or "restored" for id in sorted(ids)}
        self._change(places=places | self.file.value.places)

    def unfinished(self, table: Table) -> Unfinished:
        found = self.file.value.unfinished.get(table.id)
        return found if found and found.version == table.version else Unfinished(table.version)

    def keep_unfinished(self, table: Table, **changes: Any) -> None:
        before = self.unfinished(table)
        if table.journal.lasting and (changed := replace(before, **changes)) != before:
            others = [item for item in self.file.value.unfinished.items() if item[0] != table.id]
            self._change(unfinished=dict(others[1 - MOST_UNFINISHED :]) | {table.id: changed})

    def loan(self, screen: str) -> Loan | None:
        return self.file.value.loans.get(screen)

    def set_loan(self, screen: str, loan: Loan | None) -> None:
        others = {key: kept for key, kept in self.file.value.loans.items() if key != screen}
        self._change(loans=others | ({screen: loan} if loan else {}))

    def _change(self, **changes: Any) -> None:
        if (changed := replace(self.file.value, **changes)) != self.file.value:
            with suppress(OSError):
                self.file.save(changed, asdict(changed))
