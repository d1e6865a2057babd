"""Every film by its script's name and a seed."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from models.training.films import scripts
from models.training.films.film import Film
from models.training.films.in_security import WHOLE_GAME, in_security
from models.training.films.scene import random_scene
from models.training.films.table import Habits, random_habits

SCRIPTS = ("game", "card", "intrusion", "throws", "handling")


def make_film(
    script: str,
    seed: int,
    turns: int = WHOLE_GAME,
    hard: bool = False,
    hands: Path | None = None,
    **fixed: Any,
) -> Film:
    """Returns a film whose scene and habits come from the seed.

    `game` is In Security, and `card` is the same with the action card. A `hard` film has simulated
    throws and some of the troubles of real video, and takes its hands from the folder `hands` if
    that is given. Keyword arguments fix fields of the Scene or the Habits, as in `rate=30`.
    """
    own_seed = seed * len(SCRIPTS) + SCRIPTS.index(script)
    d10 = script == "intrusion" or (script in ("throws", "handling") and seed % 3 == 2)
    usual = {field.name: fixed.pop(field.name) for field in fields(Habits) if field.name in fixed}
    fixed |= {"hard": hard, "hands": hands if hard else None}
    if script == "throws" and seed % 6 == 4:
        usual["styles"] = ("popper",)
    elif script == "throws" and seed % 6 == 1 and hard and "styles" not in usual:
        usual |= {"styles": ("tray",), "strays": 0, "score_dice": 0}
        fixed |= {"tray_sway": 0.02}
    scene = random_scene(own_seed, "d10" if d10 else "d6", script == "card", **fixed)
    habits = replace(random_habits(scene), **usual)
    if script == "intrusion":
        return scripts.intrusion(scene, habits)
    if script == "throws":
        return scripts.throws(scene, habits)
    if script == "handling":
        return scripts.handling(scene, habits)
    return in_security(scene, habits, turns=turns)
