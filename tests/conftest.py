import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
FIXTURES = Path(__file__).parent / "fixtures" / "format-1"
IN_SECURITY = (FIXTURES / "in-security.txt").read_text()
INTRUSION = (FIXTURES / "intrusion.txt").read_text()
STAT_BLOCK = "".join(
    line for line in INTRUSION.splitlines(True) if line.startswith(("Ker", "Fire"))
)


@pytest.fixture(scope="session")
def reader():
    from vision.read import Reader

    return Reader()


@pytest.fixture(scope="session")
def film():
    """The Film class, drawing numerals in the app's own font so that no other need be installed."""
    from models.training.render import marks
    from models.training.render.throws import Film

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(marks, "fonts", lambda: [ROOT / "ui/fonts/Play-Bold.ttf"])
        yield Film


@pytest.fixture(scope="session")
def photo(film):
    """A rendered photo of 1 3 4 6 6."""
    scene = film(seed=2)
    return scene.picture(scene.spread([1, 3, 4, 6, 6]))


@pytest.fixture
def lettered(film):
    """Renders a throw of d10 that show the letters of `faces` for 1 to 10."""
    import numpy as np

    from models.training.render import marks
    from models.training.render.pieces import random_mould

    rng, faces = np.random.default_rng(5), "AFHKMRWY&@"
    mould = random_mould(rng, "d10")  # the one that a Film uses
    texts = [faces[value - 1] for value in mould.values]
    atlas = marks.numeral_faces(rng, mould.solid, texts, marks.fonts()[0])
    scene = film("d10", size=(960, 540))
    return lambda values: scene.picture(
        [replace(die, mould=replace(die.mould, atlas=atlas)) for die in scene.spread(values)]
    )
