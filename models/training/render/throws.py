"""Plain ray-traced pictures and clips of one throw, for tests and for the demo's d10.

`models.training.films` films whole games, with hands, cups and bad light.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from models.training.render import film, scenes
from models.training.render.pieces import Material, Piece, random_mould, resting
from models.training.render.stage import Camera, Stage
from models.training.render.surfaces import Picture, noise

RATE = 20  # frames a second
SKIN = np.array([0.62, 0.36, 0.26])
LOOKS = {
    "d6": np.array([[0.86, 0.84, 0.78]] * 2 + [[0.01, 0.01, 0.012]] * 2),
    "d10": np.array([[0.42, 0.02, 0.2]] * 2 + [[0.92, 0.92, 0.9]] * 2),
}
DEMO_CLIPS, DEMO_DICE = 6, 5


class Film:
    """Collects frames of a table that is `across` half-dice wide. `dice` is what lies on it."""

    def __init__(
        self,
        kind: str = "d6",
        seed: int = 0,
        size: tuple[int, int] = (640, 360),
        tilt: float = 0.2,
        across: float = 31,
    ) -> None:
        self.rng = np.random.default_rng(seed)
        self.frames: list[Picture] = []
        self.dice: list[Piece] = []
        self._mould = random_mould(np.random.default_rng(5), kind)
        self._material = Material(LOOKS[kind], gloss=0.25)
        self.camera = Camera(*size, size[0] * 1.6, size[0] / across, tilt)
        felt = 1 + noise(self.rng, 160, 90, size) * 0.05 + noise(self.rng, 9, 5, size) * 0.08
        table = felt[..., None] * np.array([0.02, 0.11, 0.13], np.float32)
        lights = np.array([[0, 0, 1, 0.55, 0.55, 0.55], [-0.4, 0.3, 0.866, 0.55, 0.53, 0.5]])
        self._stage = Stage(self.camera, table, lights, 0.15)

    def picture(
        self, dice: list[Piece] | None = None, hand: Sequence[float] | None = None
    ) -> Picture:
        """Returns one frame. `hand` is where a hand's fingertips are, as fractions of it."""
        image = self._stage.draw(self.dice if dice is None else dice)[0]
        if hand is not None:
            tip = np.array(hand) * (self.camera.width, self.camera.height)
            film.paint_hand(image, tip, 1.45, self.camera.zoom * 2.1, SKIN)
        return film.encode_gamma(cv2.GaussianBlur(image, (0, 0), 0.5))

    def die(self, value: int, x: float = 0.5, y: float = 0.5) -> Piece:
        top, turn = self._mould.values.index(value), self.rng.uniform(0, 2 * np.pi)
        spot = self.camera.on_table(x * self.camera.width, y * self.camera.height)
        return resting(self._mould, self._material, top, turn).at(*spot)

    def spread(self, values: Iterable[int]) -> list[Piece]:
        dice = [self.die(value) for value in values]
        while len(laid := scenes.scatter(self.rng, self.camera, dice, 0.1, 0.17)) < len(dice):
            pass
        return laid

    def wait(self, seconds: float, hand: Sequence[float] | None = None) -> None:
        self.frames += [self.picture(hand=hand)] * round(seconds * RATE)

    def throw(self, landing: list[Piece], seconds: float = 0.6) -> None:
        """Tumbles these dice in from the left, to join any that are lying there."""
        spins = self.rng.normal(0, 6, (len(landing), 3))
        for left in np.linspace(1, 0, round(seconds * RATE)):
            flying = [
                replace(
                    die,
                    rotation=Rotation.from_rotvec(spin * left**1.5).as_matrix() @ die.rotation,
                    position=die.position
                    + np.array([-26 * left**1.6, 0, abs(np.sin(left * 7)) * left * 3]),
                )
                for die, spin in zip(landing, spins, strict=True)
            ]
            self.frames.append(self.picture([*self.dice, *flying]))
        self.dice += landing

    def handle(self, after: list[Piece], linger: float = 0.0) -> None:
        """Adds a hand that reaches over the table, stays a while, and leaves these dice behind."""
        path = [(0.5, y) for y in np.linspace(0.95, -0.3, 5)]
        self.frames += [self.picture(hand=spot) for spot in path]
        self.dice = after
        self.wait(linger, path[-1])
        self.frames += [self.picture(hand=spot) for spot in reversed(path)]

    def save(self, path: Path) -> None:
        size = (self.camera.width, self.camera.height)
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, size)
        for frame in self.frames:
            writer.write(np.ascontiguousarray(frame[..., ::-1]))
        writer.release()


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the demo's throws.")
    parser.add_argument("out", type=Path)
    out, labels = parser.parse_args().out, []
    for take in range(DEMO_CLIPS):
        clip, name = Film("d10", seed=take), f"d10-{DEMO_DICE}-{take}.mp4"
        values = sorted(clip.rng.integers(1, 11, DEMO_DICE).tolist())
        clip.wait(0.1)
        clip.throw(clip.spread(values))
        clip.wait(0.5)
        clip.save(out / name)
        labels.append(json.dumps({"video": name, "labelled_by": "renderer", "values": values}))
    (out / "labels.jsonl").write_text("\n".join(labels) + "\n")


if __name__ == "__main__":
    main()
