"""The few backups that are kept without being asked for, and filling gaps from them."""

from contextlib import suppress

from companion.journal import Journal, JournalError
from companion.messages import Message, msg
from companion.storage import backups, salvage
from companion.storage.database import Damaged


def back_up(journal: Journal) -> Message | None:
    """Makes a backup if games have changed since the last one. Returns why not, if it fails."""
    try:
        _back_up(journal)
    except Damaged:
        raise
    except (JournalError, OSError) as error:
        why = error.message if isinstance(error, JournalError) else f"{error}."
        return msg("No automatic backup was made. {why}", why=why)
    return None


def _back_up(journal: Journal) -> None:
    if journal.path and journal.games(1) and (path := backups.next_automatic(journal.path)):
        path.parent.mkdir(exist_ok=True)
        journal.back_up(path)
        # The backups from before damage are kept for as long as its gaps may be filled.
        noticed = (int(name.split("-")[1]) / 1e9 for name in journal.damage())
        backups.prune(journal.path, spared_before=max(noticed, default=0))


def exist(journal: Journal) -> bool:
    return bool(journal.path and backups.automatic(journal.path))


def fill_gaps(journal: Journal) -> set[str]:
    """Adds what the automatic backups have, and returns the ids of the games that gained.

    A game that was deleted stays so. Only if damage took some are Systems and Hackers added, since
    nothing else tells a lost one from a deleted one.
    """
    damage = journal.damage().values()
    things = {name for one in damage for name in one.things}
    whole_shelf, filled = any(not one.saved for one in damage), set()
    for path in backups.automatic(journal.path) if journal.path else ():
        with suppress(backups.Unreadable), backups.opened(path) as (backup, _):
            filled |= journal.add(backup, False, None if whole_shelf else things)
            whole_shelf = False
    return filled


def dismiss(journal: Journal) -> None:
    """Forgets that there was damage."""
    for name in journal.damage():
        journal.shelve(salvage.SHELF, name, None)
