"""Each system's own voice, behind one interface.

`plyer` is not used: it cannot choose a language, passes text where options go, and needs eSpeak on
Windows.
"""

import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

Voice = Callable[[str, str, threading.Event], bool]
"""Speaks a text in a language until it ends or the event is set. Returns whether it could."""

LONGEST = 30.0  # seconds, after which a voice is taken to have hung
_POLL = 0.05


class _Names(NamedTuple):
    """What each system calls a language or its voice, the best first."""

    espeak: tuple[str, ...]
    locales: tuple[str, ...]
    mac_voices: tuple[str, ...]
    windows: tuple[str, ...]


LANGUAGES = {
    "en": _Names(("en",), ("en_US", "en_GB", "en"), ("Samantha", "Daniel"), ("409", "809")),
    # eSpeak NG 1.51's plain `cmn` reads Chinese as English letters and digits.
    "zh_TW": _Names(
        ("cmn-latn-pinyin", "zh"), ("zh_TW", "zh_CN"), ("Meijia", "Mei-Jia"), ("404", "804")
    ),
}


def system_voice() -> Voice:
    """Returns the voice of the system that this runs on."""
    if hasattr(sys, "getandroidapilevel"):
        return speak_on_android
    return {"win32": speak_on_windows, "darwin": speak_on_mac}.get(sys.platform, speak_on_linux)


def _wait(done: Callable[[], object], stop: threading.Event, seconds: float = LONGEST) -> bool:
    """Returns whether `done` came true before the time ran out or `stop` was set."""
    deadline = time.monotonic() + seconds
    while not done():
        if stop.wait(_POLL) or time.monotonic() > deadline:
            return False
    return True


def _run(command: list[str], text: str, stop: threading.Event) -> bool:
    """Returns whether a program spoke. The text comes after `--`, so it is never an option."""
    if stop.is_set():
        return False
    try:
        program = subprocess.Popen(
            [*command, "--", text],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
    except OSError:
        return False
    with program:
        if not _wait(lambda: program.poll() is not None, stop):
            program.kill()
            return False
        # With no sound card, eSpeak NG says so and still exits with 0.
        return program.returncode == 0 and not re.search(b"(?m)^error:", program.communicate()[1])


def _linux_commands(names: _Names) -> Iterator[list[str]]:
    for program in ("espeak-ng", "espeak"):
        yield from ([program, "-v", voice] for voice in names.espeak)
    yield ["spd-say", "--wait", "--language", names.locales[0][:2]]


def speak_on_linux(text: str, language: str, stop: threading.Event) -> bool:
    """Speaks with eSpeak, or else with Speech Dispatcher."""
    return any(_run(command, text, stop) for command in _linux_commands(LANGUAGES[language]))


@cache
def _mac_voice(language: str) -> str | None:
    """Returns the best installed voice. The first of a language is often a novelty."""
    names = LANGUAGES[language]
    listing = subprocess.check_output(["say", "-v", "?"], encoding="utf-8", timeout=LONGEST)
    installed = re.findall(r"(?m)^(.+?) +(\w+) +#", listing)
    voices = [name for wanted in names.locales for name, at in installed if at.startswith(wanted)]
    return min(voices, key=lambda name: not name.startswith(names.mac_voices), default=None)


def speak_on_mac(text: str, language: str, stop: threading.Event) -> bool:
    """Speaks with `say`."""
    voice = _mac_voice(language)
    return voice is not None and _run(["say", "-v", voice], text, stop)


def speak_on_windows(text: str, language: str, stop: threading.Event) -> bool:
    """Speaks with SAPI, through pywin32, which Kivy installs."""
    import pythoncom
    from win32com.client import Dispatch

    in_background, drop_the_rest, not_xml = 1, 2, 16
    pythoncom.CoInitialize()
    sapi = Dispatch("SAPI.SpVoice")
    for code in LANGUAGES[language].windows:
        if (voices := sapi.GetVoices(f"Language={code}")).Count:
            sapi.Voice = voices.Item(0)
            sapi.Speak(text, in_background | not_xml)
            if not _wait(lambda: sapi.WaitUntilDone(0), stop):
                sapi.Speak("", in_background | drop_the_rest)
            return True
    return False


@cache
def _android_engine() -> Any:
    from android import mActivity
    from jnius import autoclass

    return autoclass("android.speech.tts.TextToSpeech")(mActivity, None)


def speak_on_android(text: str, language: str, stop: threading.Event) -> bool:
    """Speaks with TextToSpeech, which refuses every language until it has connected."""
    from jnius import autoclass

    engine, locale = _android_engine(), autoclass("java.util.Locale")
    locales = [locale(*name.split("_")) for name in LANGUAGES[language].locales]
    if not _wait(lambda: any(engine.setLanguage(one) >= 0 for one in locales), stop, 5.0):
        return False
    if engine.speak(text, engine.QUEUE_ADD, None) != engine.SUCCESS:
        return False
    _wait(engine.isSpeaking, stop, 1.0)
    if not _wait(lambda: not engine.isSpeaking(), stop):
        engine.stop()
    return True
