"""Two short sounds, made on first use. With no sound card they are silent."""

import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

RATE = 22_050
NOTES = {"read": (880, 1320), "check": (330, 0, 330)}  # hertz


def write(name: str, path: Path) -> None:
    time = np.arange(int(RATE * 0.09)) / RATE
    samples = np.concatenate(
        [np.sin(2 * np.pi * note * time) * np.hanning(len(time)) for note in NOTES[name]]
    )
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 14_000).astype("<i2").tobytes())


@cache
def _sound(name: str) -> Any:
    from kivy.core.audio import SoundLoader

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write(name, path := Path(folder, f"{name}.wav"))
        return SoundLoader.load(str(path))


def play(name: str) -> None:
    if sound := _sound(name):
        sound.play()
