"""How often each kind of training scene is drawn."""

from collections.abc import Callable

import numpy as np

from models.training.render import arranged, play, styles
from models.training.render.scenes import Scene, Studio

Mix = dict[Callable[[Studio], Scene], float]

PHOTOS: Mix = {
    Studio.scene: 0.65,
    arranged.huddle: 0.12,
    arranged.board: 0.09,
    arranged.dominoes: 0.075,
    arranged.raft: 0.04,
    arranged.keyboard: 0.025,
}
PLAY: Mix = {play.frame: 0.7, styles.on_paper: 0.2, styles.backlit: 0.04, arranged.board: 0.06}
SETS: Mix = {styles.role_playing: 0.86, styles.clear_dice: 0.14}
MIXES = {"photos": [PHOTOS], "play": [PLAY], "sets": [SETS], "all": [PHOTOS, PLAY, SETS]}


def any_scene(studio: Studio, mix: str) -> Scene:
    """Returns a training scene from the named mix."""
    makers, shares = zip(*(item for part in MIXES[mix] for item in part.items()), strict=True)
    scene: Scene = makers[studio.rng.choice(len(makers), p=np.divide(shares, sum(shares)))](studio)
    return scene
