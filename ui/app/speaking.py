"""Plays a scene's sounds, and says its lines aloud."""

import tempfile
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ui.speech import Speaker
from ui.view.drawing.scene import Scene
from ui.view.sounds import Beep

RATE = 22_050


def write(beeps: tuple[Beep, ...], path: Path) -> None:
    times = [np.arange(int(RATE * beep.seconds)) / RATE for beep in beeps]
    notes = [
        np.sin(2 * np.pi * beep.hertz * time) * np.hanning(len(time))
        for beep, time in zip(beeps, times, strict=True)
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.concatenate(notes) * 14_000).astype("<i2").tobytes())


@cache
def _sound(beeps: tuple[Beep, ...]) -> Any:
    """Returns a sound that is made on first use, or None where there is no sound card."""
    from kivy.core.audio import SoundLoader

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write(beeps, path := Path(folder, "sound.wav"))
        return SoundLoader.load(str(path))


class Loudspeaker:
    """Utters each of a device's utterances once. Any thread may call `on_silent`, if there is no voice."""

    def __init__(self, on_silent: Callable[[], None]) -> None:
        self._on_silent, self._heard = on_silent, 0
        self._speaker: Speaker | None = None

    def utter(self, scene: Scene) -> None:
        said = scene.utterance
        if said.number > self._heard:
            self._heard = said.number
            if said.beeps and (sound := _sound(said.beeps)):
                sound.play()
            if said.aloud:
                self._speaker = self._speaker or Speaker(self._on_silent)
                self._speaker.say(said.text, scene.language)

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
