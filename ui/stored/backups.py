"""Backing up and restoring the data folder: the journal, settings, cameras and taught dice."""

import re
import tempfile
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from calibration.camera_setup import Cameras
from calibration.profiles import ProfileError, Profiles
from companion.core.messages import Message, msg, plural
from companion.core.text import quoted
from companion.storage.journal import Journal, backups
from companion.storage.journal.damage import Damage
from companion.storage.renames import RosterChange
from companion.storage.restoring import Things, add_backup
from ui.stored.settings import Preferences, Settings
from ui.stored.table_state import TableState
from vision.sources import without_password

CARRIED = re.compile(r"settings\.json|camera\.json|table\.json|profiles/[0-9a-f]{16}\.json")
"""The files that a backup holds. The codes that let phones in belong to one machine, and stay."""
KINDS = {"system": msg("Systems"), "hacker": msg("Hackers"), "roll": msg("Named rolls")}


class Restored(NamedTuple):
    games: set[str]
    others: tuple[Message, ...]  # what else was taken from the backup
    damage: Damage | None  # of the backup
    things: dict[str, Things]
    renames: list[RosterChange]

    def news(self) -> list[Message]:
        """Says what was added, and what was not."""
        lines = [plural("{n} game is restored.", "{n} games are restored.", len(self.games))]
        for kind, (added, skipped, same) in self.things.items():
            say = partial(_about, KINDS[kind])
            lines += say(msg("Added"), added) + say(msg("Here already"), same)
            lines += say(msg("Skipped, as a different one has the name here"), skipped)
        lines += [
            msg("In the restored games alone, {old} is now {new}.", old=one.old, new=one.new)
            for one in self.renames
        ]
        return lines + [msg("Also restored: {things}.", things=self.others)] * bool(self.others)

    def losses(self, most: int | None = None) -> list[Message]:
        damaged = msg("This backup is damaged, so it may have had more.")
        return [damaged, *self.damage.losses(most)] if self.damage else []


def _about(kind: Message, fate: Message, names: list[str]) -> list[Message]:
    line = msg("{kind}. {fate}: {names}.", kind=kind, fate=fate, names=tuple(map(quoted, names)))
    return [line] if names else []


def back_up(journal: Journal, folder: Path, path: Path) -> None:
    """Writes a checked backup to a new file. Raises GameError or OSError."""
    found = (*folder.glob("*.json"), *folder.glob("profiles/*.json"))
    names = (file.relative_to(folder).as_posix() for file in found)
    files = {name: (folder / name).read_bytes() for name in names if CARRIED.fullmatch(name)}
    if (cameras := Cameras(folder)).file.path.name in files:
        files[cameras.file.path.name] = cameras.for_backup()
    if (table_state := TableState(folder)).file.path.name in files:
        files[table_state.file.path.name] = table_state.for_backup()
    journal.back_up(path, files)


def restore(
    path: Path,
    journal: Journal,
    settings: Settings,
    cameras: Cameras,
    profiles: Profiles,
    table_state: TableState,
) -> Restored:
    """Adds what a backup has, and overwrites nothing that was chosen here."""
    with backups.opened(path) as (backup, damage):
        files, added = backups.files_in(backup), add_backup(journal, backup)
    runs = (game for game in journal.games() if not table_state.is_public(game.id, game.game))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "profiles").mkdir()
        for file in filter(CARRIED.fullmatch, files):
            (folder / file).write_bytes(files[file])
        table_state.note_restored({run.id for run in runs} & added.games, TableState(folder))
        taken = (
            (_add_profiles(profiles, Profiles(folder)), msg("taught dice")),
            (_add_settings(settings, Settings(folder)), msg("settings")),
            (_add_cameras(cameras, Cameras(folder)), msg("cameras")),
        )
    others = tuple(what for changed, what in taken if changed)
    return Restored(added.games, others, damage, added.things, added.renames)


def _add_settings(ours: Settings, theirs: Settings) -> bool:
    now, usual = asdict(ours.now), asdict(Preferences())
    changes = {
        name: value
        for name, value in asdict(theirs.now).items()
        if now[name] == usual[name] != value and name != "folder"
    }
    if changes:
        ours.change(**changes)
    return bool(changes)


def _add_cameras(ours: Cameras, theirs: Cameras) -> bool:
    before = ours.file.value
    if theirs.file.path.exists() and not theirs.file.unreadable and not ours.file.path.exists():
        ours.choose(theirs.source)
    for source, setup in theirs.file.value.trays.items():
        if source not in (*before.trays, *map(without_password, before.trays)):
            ours.set_up(source, setup)
    return ours.file.value != before


def _add_profiles(ours: Profiles, theirs: Profiles) -> bool:
    """Adds missing profiles, and joins two of one name that were taught apart."""
    changed, known = False, {name.casefold() for name in ours.names()}
    for name in theirs.names():
        with suppress(ProfileError):  # one here that cannot be read is not written over
            ours.create(name)
            own, other = ours.open(name), theirs.open(name)
            changed |= name.casefold() not in known
            if other and {e.jpeg for e in own}.isdisjoint(e.jpeg for e in other):
                last = max(example.throw for example in other)
                ours.save(name, [*other, *(e._replace(throw=e.throw + last) for e in own)])
                changed = True
    return changed
