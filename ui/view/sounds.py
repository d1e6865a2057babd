"""The sounds, as notes that each front end plays."""

from typing import Literal, NamedTuple

from companion.core.messages import Message


class Beep(NamedTuple):
    hertz: float  # 0 is a rest
    seconds: float = 0.09


Sound = Literal["read", "check"]
SOUNDS: dict[Sound, tuple[Beep, ...]] = {
    "read": (Beep(880), Beep(1320)),
    "check": (Beep(330), Beep(0), Beep(330)),
}


class Announcement(NamedTuple):
    """Something to sound and to say aloud, once. Each has a higher number than the last."""

    number: int = 0
    lines: tuple[Message, ...] = ()
    sound: Sound | None = None
