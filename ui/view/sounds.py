"""The sounds, as notes that each front end plays."""

from typing import Literal, NamedTuple

from companion.core.messages import Message


class Beep(NamedTuple):
    hertz: float  # 0 is a rest
    seconds: float = 0.09


def _run(seconds: float, *pitches: float) -> tuple[Beep, ...]:
    return tuple(Beep(hertz, seconds) for hertz in pitches)


Sound = Literal["read", "question", "gain", "loss", "win", "unlock", "threat", "breach", "alarm"]
SOUNDS: dict[Sound, tuple[Beep, ...]] = {
    "read": _run(0.09, 880, 1320),  # a roll has been read
    "question": _run(0.09, 330, 0, 330),  # someone must look at the screen
    "gain": (Beep(988, 0.06), Beep(1319, 0.16)),  # a coin
    "loss": (Beep(392, 0.1), Beep(294, 0.2)),
    "win": (*_run(0.12, 523, 659, 784), Beep(1047, 0.24), Beep(784, 0.12), Beep(1047, 0.5)),
    "unlock": (*_run(0.03, 1800, 0, 1400, 0), Beep(784, 0.08), Beep(1175, 0.22)),  # a latch gives
    "threat": (*_run(0.14, 233, 220, 208), Beep(196, 0.35)),  # a low growl that sinks
    "breach": (*_run(0.045, 392, 523, 659, 784, 1047, 1319, 1568), Beep(0), Beep(2093, 0.45)),
    "alarm": _run(0.22, 932, 659, 932, 659, 932, 659),  # a siren
}


class Announcement(NamedTuple):
    """Something to sound and to say aloud, once. Each has a higher number than the last."""

    number: int = 0
    lines: tuple[Message, ...] = ()
    sound: Sound | None = None
