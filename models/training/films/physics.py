"""Dice that bounce, roll, spin and knock each other, simulated by MuJoCo.

Lengths are in halves of a 16 mm die, as everywhere in the films, and times are in seconds.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from models.training.films.scene import DieStyle
from models.training.render.solids import Floats

GRAVITY = 9.81 / 0.008
SAMPLES = 120  # poses a second
STEPS = 5  # of the simulation between two poses
LONGEST = 3.0  # seconds, after which dice that still move are given up
DRAG = 0.5  # the share of its spin that a die loses in a second, to the air and the cloth
BRAKING = 160.0  # the deceleration of a die that would otherwise leave its bounds
SLOWEST_ENTRY, URGING = 35.0, 450.0  # a slower die, short of its bounds, gets this acceleration
ELBOW_ROOM = 3.4  # between a die that is let go and any other
CORNER = 0.1  # the radius of a die's corners
HELD = 100.0  # the height, or a multiple of it, at which a die waits to be let go
_FLOOR, _WALLS, _THROWN, _LYING = 1, 2, 4, 8  # MuJoCo's bits for what collides with what


class Body(NamedTuple):
    """A die as the simulation takes it over. One with no `velocity` lies on the table."""

    style: DieStyle
    centre: Floats
    quaternion: Floats  # with the scalar first
    velocity: Floats | None = None  # along the table's axes, and then its spin about its own
    delay: float = 0.0  # before it is let go, which also waits until the dice before it are clear
    steered: bool = False  # whether it is urged on into the bounds, and slowed before it leaves


class Polygon(NamedTuple):
    """A convex part of the table, as the inward normal and the offset of each side."""

    normals: Floats
    offsets: Floats

    @classmethod
    def through(cls, corners: Floats) -> "Polygon":
        normals = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (1, -1)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        normals *= np.sign(normals[0] @ (corners.mean(axis=0) - corners[0]))
        return cls(normals, (normals * corners).sum(axis=1))

    def room(self, spots: Floats) -> Floats:
        """Returns how far each spot is inside each side. It is negative outside."""
        return spots @ self.normals.T - self.offsets


def _numbers(values: Any) -> str:
    return " ".join(f"{value:.6g}" for value in np.ravel(values))


def _corners(style: DieStyle) -> str:
    """Returns the small balls on which a die stands. On its flat faces, a mesh would rock."""
    solid = style.mould.solid
    return "".join(
        f'<geom size="{CORNER * style.scale}" pos="{_numbers(centre * style.scale)}" mass="0" '
        f'contype="0" conaffinity="{_FLOOR}"/>'
        for centre in solid.vertices * (1 - CORNER / solid.offsets[0])
    )


@lru_cache(maxsize=16)
def _model(dice: tuple[tuple[DieStyle, bool], ...], walls: str, damping: float) -> Any:
    """Returns the MuJoCo model of these dice, each with whether it is thrown."""
    import mujoco

    styles = list(dict.fromkeys(style for style, _ in dice))
    meshes = "".join(
        f'<mesh name="{at}" vertex="{_numbers(style.mould.solid.vertices * style.scale)}"/>'
        for at, style in enumerate(styles)
    )
    bodies = ""
    for style, thrown in dice:
        shape = f'type="mesh" mesh="{styles.index(style)}"'
        if style.mould.kind == "d6":
            shape = f'type="box" size="{_numbers([style.scale] * 3)}"'
        # Lying dice pass through each other, since a script may have laid them overlapping.
        own, meets = (_THROWN, _THROWN | _LYING) if thrown else (_LYING, 0)
        hull = f'<geom {shape} contype="{own}" conaffinity="{meets | _WALLS}"/>'
        bodies += f"<body><freejoint/>{hull}{_corners(style)}</body>"
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <size memory="2M"/>
          <option timestep="{1 / SAMPLES / STEPS}" gravity="0 0 {-GRAVITY}"
                  cone="elliptic" tolerance="1e-5"/>
          <default>
            <geom density="1" friction="0.25" solref="-60000 {-damping}" solimp="0.45 0.45 0.01"/>
          </default>
          <asset>{meshes}</asset>
          <worldbody>
            {bodies}<geom type="plane" size="0 0 1" contype="{_FLOOR}" conaffinity="0"/>{walls}
          </worldbody>
        </mujoco>""")


def _planes(walls: Polygon) -> str:
    return "".join(
        f'<geom type="plane" size="0 0 1" pos="{_numbers(normal * offset)} 0" '
        f'zaxis="{_numbers(normal)} 0" contype="{_WALLS}" conaffinity="0"/>'
        for normal, offset in zip(*walls, strict=True)
    )


def simulate(
    bodies: Sequence[Body], bounds: Polygon, walls: Polygon | None, damping: float
) -> Floats | None:
    """Returns each die's centre and quaternion at each sample, or None if they never all rest.

    `walls` stop a die once it is inside them, so that it can be thrown in over one. The more
    `damping`, the less the dice bounce.
    """
    import mujoco

    thrown = [body.velocity is not None for body in bodies]
    dice = tuple(zip((body.style for body in bodies), thrown, strict=True))
    model = _model(dice, _planes(walls) if walls else "", damping)
    data = mujoco.MjData(model)
    poses, speeds = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
    meets, hulls = model.geom_conaffinity, model.body_geomadr[1:]
    meets[hulls] &= ~_WALLS
    starts = np.array([np.r_[body.centre, body.quaternion] for body in bodies])
    launches = np.array([np.zeros(6) if b.velocity is None else b.velocity for b in bodies])
    waiting = dict(enumerate(bodies))
    steered = np.array([body.steered for body in bodies])
    to_enter = (bounds.room(starts[:, :2]) < 1) & steered[:, None]
    poses[:], poses[:, 2] = starts, HELD * np.arange(1, len(bodies) + 1)
    held, samples, quiet = poses.copy(), [], 0
    for sample in range(int(LONGEST * SAMPLES)):
        for at, body in list(waiting.items()):
            in_the_way = (np.linalg.norm(poses[:, :3] - body.centre, axis=1) < ELBOW_ROOM) & thrown
            if sample < body.delay * SAMPLES or (body.delay and in_the_way.any()):
                poses[at], speeds[at] = held[at], 0
            else:
                poses[at], speeds[at] = starts[at], launches[at]
                del waiting[at]
        samples.append(poses.copy())
        if walls:
            meets[hulls[walls.room(poses[:, :2]).min(axis=1) > 1.8]] |= _WALLS
        speeds[:, 3:] *= 1 - DRAG / SAMPLES
        room, inward = bounds.room(poses[:, :2]), speeds[:, :2] @ bounds.normals.T
        too_fast = (-inward > np.sqrt(2 * BRAKING * (room - 1).clip(0.1))).any(axis=1)
        speeds[too_fast & steered] *= (0.88, 0.88, 1, 0.88, 0.88, 0.88)
        to_enter &= room < 1
        speeds[:, :2] += (to_enter & (inward < SLOWEST_ENTRY)) @ bounds.normals * (URGING / SAMPLES)
        mujoco.mj_step(model, data, STEPS)
        quiet = quiet + 1 if not waiting and abs(speeds).max() < 0.25 else 0
        if quiet == 4:
            return np.stack(samples, axis=1)
    return None
