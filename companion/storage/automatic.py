"""Makes the automatic backups, and uses them to mend damaged games and fill the gaps after a salvage."""

import json
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from companion.core.errors import GameError
from companion.core.messages import Message, msg
from companion.storage import garbled
from companion.storage.journal import Entry, Journal, JournalError, backups, database
from companion.storage.journal.damage import DAMAGE_SHELF, Damage
from companion.storage.journal.database import Damaged
from companion.storage.table import Table, Unplayable


def back_up(journal: Journal) -> Message | None:
    """Makes a backup if anything has changed since the last one. Returns the reason if that fails."""
    try:
        _back_up(journal)
    except Damaged:
        raise
    except (JournalError, OSError) as error:
        why = error.message if isinstance(error, JournalError) else f"{error}."
        return msg("No automatic backup was made. {why}", why=why)
    return None


def _back_up(journal: Journal) -> None:
    garbled.report(journal)
    if journal.path and not journal.is_empty() and (path := backups.next_automatic(journal.path)):
        for last in backups.automatic(journal.path)[:1]:
            _notice_altered(journal, last)
        path.parent.mkdir(0o700, exist_ok=True)
        journal.back_up(path)
        # The backups from before damage are kept for as long as its gaps may be filled.
        noticed = (int(name.split("-")[1]) / 1e9 for name in journal.damage())
        backups.prune(journal.path, damaged_at=max(noticed, default=None))


def _notice_altered(journal: Journal, path: Path) -> None:
    """Stores a damage report for the games whose text differs from this backup's, and plays there."""
    with suppress(sqlite3.Error), closing(database.read_only(path)) as backup:
        try:
            altered = journal.altered(backup)
        except JournalError:  # it may be the backup that is damaged; writing a new one will tell
            return
        if ids := tuple(id for id in sorted(altered) if _plays_in(backup, journal, id)):
            body = json.dumps(Damage(str(path), len(journal.games()), altered=ids))
            journal.shelve(DAMAGE_SHELF, f"altered-{time.time_ns()}", body)


def _plays_in(backup: sqlite3.Connection, journal: Journal, id: str) -> bool:
    with suppress(GameError, sqlite3.Error):
        query = "SELECT line, source FROM entries WHERE game = ? ORDER BY number"
        log = [Entry(*row) for row in backup.execute(query, (id,))]
        for (start,) in backup.execute("SELECT start FROM games WHERE id = ?", (id,)):
            return bool(Table.replay(journal, id, start, log))
    return False


def resume(journal: Journal, id: str) -> Table:
    """Returns a saved game. If its text is damaged, the error says which backup has it."""
    try:
        return Table.resume(journal, id)
    except Unplayable:
        raise Unplayable(where_to_find(journal, id)) from None


def where_to_find(journal: Journal, id: str) -> Message:
    """Says which automatic backup has a game that cannot be replayed."""
    for path in backups.automatic(journal.path) if journal.path else ():
        with suppress(sqlite3.Error), closing(database.read_only(path)) as backup:
            if _plays_in(backup, journal, id):
                return msg("The backup {file} has it. Restore that to mend it.", file=str(path))
    return msg("No automatic backup has it.")


def mend(journal: Journal, backup: sqlite3.Connection) -> set[str]:
    """Gives each game that cannot be replayed the text that a backup has. Returns their ids."""
    mended = set()
    for id in journal.altered(backup):
        try:
            Table.resume(journal, id)
        except Unplayable:
            if _plays_in(backup, journal, id):
                journal.mend(backup, id)
                mended.add(id)
    for name, damage in journal.damage().items():
        if damage.altered and mended.issuperset(damage.altered):
            journal.shelve(DAMAGE_SHELF, name, None)
    return mended


def exist(journal: Journal) -> bool:
    return bool(journal.path and backups.automatic(journal.path))


def fill_gaps(journal: Journal) -> set[str]:
    """Adds what the automatic backups have and the journal lacks. Returns the changed games' ids.

    A deleted game stays deleted. A System or Hacker is added only if a damage report names it, or
    if the whole journal was lost, since a lost one cannot otherwise be told from a deleted one.
    """
    damage = journal.damage().values()
    things = {name for one in damage for name in one.things}
    whole_shelf = any(not (one.saved or one.altered or one.garbled) for one in damage)
    filled = set()

    def wanted(kind: str, name: str) -> bool:
        return whole_shelf or name in things

    for path in backups.automatic(journal.path) if journal.path else ():
        with suppress(backups.Unreadable), backups.opened(path) as (backup, _):
            garbled.mend(journal, backup)
            filled |= mend(journal, backup) | journal.add(backup, False, wanted)
            whole_shelf = False
    return filled


def dismiss(journal: Journal) -> None:
    """Ends every report of damage."""
    garbled.set_aside(journal)
    for name in journal.damage():
        journal.shelve(DAMAGE_SHELF, name, None)
