"""How often each kind of training scene is drawn."""

from collections.abc import Callable
from functools import partial

import numpy as np

from models.training.render import arranged, play, styles
from models.training.render.scenes import Scene, Studio

Mix = dict[Callable[[Studio], Scene], float]

PHOTOS: Mix = {
    Studio.scene: 0.65,
    arranged.huddle: 0.12,
    arranged.board: 0.09,
    arranged.dominoes: 0.05,
    arranged.raft: 0.09,
    arranged.keyboard: 0.025,
}
PLAY: Mix = {
    play.frame: 0.55,
    partial(play.frame, rows=1): 0.3,
    styles.on_paper: 0.1,
    styles.backlit: 0.05,
}
SETS: Mix = {styles.role_playing: 0.86, styles.clear_dice: 0.14}
CLUTTER: Mix = {
    styles.cluttered: 0.6,
    arranged.dominoes: 0.1,
    arranged.keyboard: 0.1,
    arranged.board: 0.08,
    styles.casino_dice: 0.06,
}
MIXES = {"photos": [PHOTOS], "play": [PLAY], "sets": [SETS], "clutter": [CLUTTER]}
MIXES["all"] = [PHOTOS, PLAY, SETS, CLUTTER]


def any_scene(studio: Studio, mix: str) -> Scene:
    """Returns a training scene from the named mix."""
    makers, shares = zip(*(item for part in MIXES[mix] for item in part.items()), strict=True)
    scene: Scene = makers[studio.rng.choice(len(makers), p=np.divide(shares, sum(shares)))](studio)
    return scene
