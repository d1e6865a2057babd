"""Every screen in the situations that are hardest to fit. Tests check them, and a command draws them.

Each module here has functions that take a Host and return a Screen. Their names are the pictures'.
"""

import pkgutil
from importlib import import_module

SIZES = [(360, 640), (390, 664), (800, 480), (1280, 800), (1920, 1080)]
LANGUAGES = ["en", "zh_TW"]
SITUATIONS = {}


def situation(make):
    SITUATIONS[f"{make.__module__.rpartition('.')[2]}.{make.__name__}"] = make
    return make


def all_situations():
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            import_module(f"{__name__}.{module.name}")
    return SITUATIONS


def scenes_of(screen, sizes=SIZES, languages=LANGUAGES):
    for language in languages:
        screen.device.change_preferences(language=language, reduce_motion=True)
        for screen.size in sizes:
            yield screen.scene
