import json
import queue
import shutil
import sys
import threading
import time
import types

import pytest

from ui import voices
from ui.speech import MOST_WAITING, STALE, Speaker

posix = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are scripts")
NEVER = threading.Event()


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a stand-in program alone on the PATH. Returns a function that lists its calls."""
    monkeypatch.setenv("PATH", str(tmp_path))
    log = tmp_path / "log"
    log.touch()

    def write(name, then=""):
        (tmp_path / name).write_text(
            f"#!{sys.executable} -S\nimport json, sys, time\n"
            f"print(json.dumps(sys.argv[1:]), file=open({str(log)!r}, 'a'), flush=True)\n{then}"
        )
        (tmp_path / name).chmod(0o755)
        return lambda: [json.loads(line) for line in log.read_text().splitlines()]

    return write


class HeldVoice:
    """Goes on saying its first line until it is let go."""

    def __init__(self):
        self.said, self.go = [], threading.Event()

    def __call__(self, text, language, stop):
        self.said.append(text)
        return self.go.wait(20)


@posix
def test_lines_are_spoken_in_order_in_their_language_and_names_stay_text(install):
    calls, silent = install("espeak-ng"), []
    speaker = Speaker(lambda: silent.append(1), voices.speak_on_linux)
    for line in ("-w out.wav", 'O\'Neil "$(x)"; `y`', "[[rate 9]]\x01<b>\0Bo"):
        speaker.say(line, "en")
    speaker.say("輪到小明", "zh_TW")
    until(lambda: len(calls()) == 4)
    speaker.close()
    assert not silent
    assert calls() == [
        ["-v", "en", "--", "-w out.wav"],
        ["-v", "en", "--", 'O\'Neil "$(x)"; `y`'],
        ["-v", "en", "--", "rate 9    b  Bo"],
        ["-v", "cmn-latn-pinyin", "--", "輪到小明"],
    ]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs eSpeak NG")
@pytest.mark.parametrize("language", voices.LANGUAGES)
def test_espeak_has_the_voices_and_takes_an_option_as_text(language, tmp_path):
    voice = voices.LANGUAGES[language].espeak[0]
    command = ["espeak-ng", "-w", tmp_path / "said.wav", "-v", voice]
    assert voices._run(command, "--version 機密", NEVER)
    assert (tmp_path / "said.wav").stat().st_size > 20_000


def test_stale_lines_are_dropped_and_the_newest_is_said():
    voice, now = HeldVoice(), [0.0]
    speaker = Speaker(pytest.fail, voice, lambda: now[0])
    speaker.say("first", "en")
    until(lambda: voice.said)
    speaker.say("stale", "en")
    speaker.say("newest", "en")
    now[0] = STALE + 1
    voice.go.set()
    until(lambda: len(voice.said) == 2)
    speaker.close()
    assert voice.said == ["first", "newest"]


def test_only_the_last_few_of_a_burst_are_said():
    voice = HeldVoice()
    speaker = Speaker(pytest.fail, voice, lambda: 0.0)
    speaker.say("first", "en")
    until(lambda: voice.said)
    for number in range(50):
        speaker.say(str(number), "en")
    voice.go.set()
    until(lambda: "49" in voice.said)
    speaker.close()
    assert voice.said[1:] == [str(number) for number in range(50 - MOST_WAITING, 50)]


def test_a_missing_voice_is_reported_once_and_other_languages_go_on():
    said, silent = queue.SimpleQueue(), []

    def english_only(text, language, stop):
        said.put({"en": text}[language])
        return True

    speaker = Speaker(lambda: silent.append(1), english_only)
    for text, language in (("一", "zh_TW"), ("二", "zh_TW"), ("three", "en")):
        speaker.say(text, language)
    assert (said.get(timeout=20), silent) == ("three", [1])
    speaker.close()


@posix
@pytest.mark.parametrize("failure", [None, "sys.exit(1)", "sys.stderr.write('error: no card')"])
def test_linux_has_no_voice_without_a_program_that_works(install, failure):
    if failure:
        install("espeak-ng", failure)
    assert not voices.speak_on_linux("hello", "en", NEVER)


@posix
def test_linux_falls_back_on_speech_dispatcher(install):
    calls = install("spd-say")
    assert voices.speak_on_linux("你好", "zh_TW", NEVER)
    assert calls() == [["--wait", "--language", "zh", "--", "你好"]]


@posix
def test_closing_cuts_the_voice_off(install):
    calls = install("espeak-ng", "time.sleep(60)")
    speaker = Speaker(pytest.fail, voices.speak_on_linux)
    speaker.say("one", "en")
    speaker.say("two", "en")
    until(calls)
    speaker.close()
    speaker.say("three", "en")
    until(lambda: not speaker._thread.is_alive())
    assert len(calls()) == 1


@posix
def test_a_mac_uses_a_plain_voice_of_the_language(install):
    listing = (
        "Albert    en_US    # Hello\nSamantha (English (US)) en_US    # Hello\nAnna  de_DE  # Hallo"
    )
    calls = install("say", f"print({listing!r})")
    voices._mac_voice.cache_clear()
    assert voices.speak_on_mac("-o x", "en", NEVER)
    assert calls()[-1] == ["-v", "Samantha (English (US))", "--", "-o x"]
    assert not voices.speak_on_mac("你好", "zh_TW", NEVER)


def test_windows_chooses_the_language_and_never_reads_xml(monkeypatch):
    said = []
    sapi = types.SimpleNamespace(
        GetVoices=lambda wanted: types.SimpleNamespace(
            Count=wanted == "Language=804", Item=lambda _: "Huihui"
        ),
        Speak=lambda text, flags: said.append((sapi.Voice, text, flags & 16)),
        WaitUntilDone=lambda _: True,
    )
    monkeypatch.setitem(sys.modules, "pythoncom", types.SimpleNamespace(CoInitialize=lambda: None))
    monkeypatch.setitem(
        sys.modules, "win32com.client", types.SimpleNamespace(Dispatch=lambda _: sapi)
    )
    assert voices.speak_on_windows("你好", "zh_TW", NEVER)
    assert not voices.speak_on_windows("hello", "en", NEVER)
    assert said == [("Huihui", "你好", 16)]


def test_android_waits_for_its_engine_to_connect(monkeypatch):
    answers, speaking, asked, said = iter([-2, -2, 1]), iter([True, True, False]), [], []
    engine = types.SimpleNamespace(
        QUEUE_ADD=1,
        SUCCESS=0,
        setLanguage=lambda locale: asked.append(locale) or next(answers),
        speak=lambda text, *_: said.append((asked[-1], text)) or 0,
        isSpeaking=lambda: next(speaking),
    )
    jnius = types.SimpleNamespace(autoclass=lambda _: lambda *parts: parts)
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr(voices, "_android_engine", lambda: engine)
    assert voices.speak_on_android("你好", "zh_TW", NEVER)
    assert said == [(("zh", "TW"), "你好")]
