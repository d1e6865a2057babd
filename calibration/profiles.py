"""Named sets of confirmed dice. They keep pictures, not features, so they outlive the models."""

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from calibration.store import write_whole
from vision import images
from vision.crops import Pixels, cut
from vision.detect import Box
from vision.reading import FACES

FORMAT = 1
PATCH, REACH = 112, 1.75  # a patch's side in pixels, and in sides of its die
MOST_EXAMPLES = 240  # the oldest give way


class ProfileError(Exception):
    """Says that a profile is unreadable or, with `known` (those that exist), that it is missing."""

    def __init__(self, name: str, known: tuple[str, ...] | None = None) -> None:
        super().__init__(name)
        self.name, self.known = name, known


class Example(NamedTuple):
    kind: str
    value: int
    throw: int  # examples from one picture share a number
    jpeg: bytes


def _parse(data: bytes) -> tuple[str, list[Example]] | None:
    try:
        fields = json.loads(data)
        examples = [
            Example(e["kind"], int(e["value"]), int(e["throw"]), base64.b64decode(e["jpeg"]))
            for e in fields["examples"]
        ]
        valid = all(example.value in FACES[example.kind] for example in examples)
        return (str(fields["name"]), examples) if valid and fields["format"] == FORMAT else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


class Profiles:
    """Stores profiles by name, in which case makes no difference. Writing raises OSError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "profiles"

    def _path(self, name: str) -> Path:
        key = name.strip().casefold().encode("utf-8", "replace")
        return self._folder / f"{hashlib.sha256(key).hexdigest()[:16]}.json"

    def names(self) -> list[str]:
        parsed = [_parse(path.read_bytes()) for path in self._folder.glob("*.json")]
        return sorted((profile[0] for profile in parsed if profile), key=str.casefold)

    def open(self, name: str) -> list[Example]:
        return self._read(name)[1]

    def _read(self, name: str) -> tuple[str, list[Example]]:
        if not self._path(name).exists():
            raise ProfileError(name, tuple(self.names()))
        profile = _parse(self._path(name).read_bytes())
        if profile is None:
            raise ProfileError(name)
        return profile

    def create(self, name: str) -> None:
        if not self._path(name).exists():
            self.save(name, [])

    def save(self, name: str, examples: Sequence[Example]) -> None:
        kept = [
            e._asdict() | {"jpeg": base64.b64encode(e.jpeg).decode()}
            for e in examples[-MOST_EXAMPLES:]
        ]
        write_whole(
            self._path(name),
            json.dumps({"format": FORMAT, "name": name, "examples": kept}).encode(),
        )

    def add_throw(
        self, name: str, picture: Pixels, kind: str, dice: Iterable[tuple[Box, int]]
    ) -> None:
        known = self.open(name)
        throw = max((example.throw for example in known), default=0) + 1
        self.save(self._read(name)[0], known + examples_of(picture, kind, dice, throw))

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)


def examples_of(
    picture: Pixels, kind: str, dice: Iterable[tuple[Box, int]], throw: int
) -> list[Example]:
    return [
        Example(kind, value, throw, images.jpeg(cut(picture, box, PATCH, REACH), 94))
        for box, value in dice
    ]
