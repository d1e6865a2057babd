"""Where the user's data lives, and the app's remembered preferences."""

from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from calibration.store import Stored

FORMAT = 1
JOURNAL = "journal.sqlite3"


def data_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    from platformdirs import user_data_path

    return user_data_path("dice-companion", appauthor=False)


@dataclass(frozen=True)
class Preferences:
    d10_owned: int = 0  # 0 until the Hacker has been asked
    language: str = ""  # empty follows the system
    sounds: bool = False
    speak: bool = False  # whether rolls, moves and turns are said aloud
    follow_moves: bool = True  # otherwise the camera reads only the rolls
    large_text: bool = False
    reduce_motion: bool = False
    advice: str = "request"  # always, request or off
    computers_roll: bool = True  # virtually; otherwise someone rolls for them
    profile: str = ""  # the taught dice in use
    keep_photos: bool = False
    folder: str = ""  # where a file was last opened or saved


def _parse(found: dict[str, Any]) -> Preferences:
    known = {f.name: found[f.name] for f in fields(Preferences) if f.name in found}
    if any(type(value) is not type(getattr(Preferences, name)) for name, value in known.items()):
        raise TypeError
    return Preferences(**known)


class Settings:
    def __init__(self, folder: Path) -> None:
        self.file = Stored(folder / "settings.json", FORMAT, _parse, Preferences())

    @property
    def now(self) -> Preferences:
        return self.file.value

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        self.file.save(changed, asdict(changed))
