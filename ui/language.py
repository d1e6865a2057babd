"""The languages of the app and the phone page. The command line is in English."""

import gettext
import locale
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

NAMES = {"en": "English", "zh_TW": "繁體中文"}
FOLDER = Path(__file__).with_name("locale")


def _system() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    with suppress(ValueError):
        name = name or locale.getlocale()[0] or ""
    return (
        "zh_TW" if any(mark in name for mark in ("zh_TW", "zh_HK", "Hant", "Traditional")) else "en"
    )


def code(setting: str) -> str:
    """Returns the language to use. An empty setting follows the system, and an unknown one is English."""
    return setting if setting in NAMES else "en" if setting else _system()


@cache
def load(setting: str) -> gettext.NullTranslations:
    return gettext.translation("messages", FOLDER, [code(setting)], fallback=True)
