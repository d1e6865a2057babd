"""The throws of hard films: dice are aimed, simulated, and thrown again until they lie well."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import dist

import numpy as np
from scipy.spatial.transform import Rotation

from models.training.films.dice import Turning
from models.training.films.gestures import CARRY, GRIP, Die, Person
from models.training.films.hands import CUP_RADIUS, FIST, OPEN
from models.training.films.physics import GRAVITY, HELD, SAMPLES, Body, Polygon, simulate
from models.training.films.scene import TRAY, Region
from models.training.films.throwing import Throwing
from models.training.films.tracks import Pose, direction
from models.training.render.solids import Floats

ATTEMPTS = 300
SLOWING = 75.0  # about how fast a rolling die loses speed, which sets how hard it is thrown
LONGEST_LOB = 0.25  # seconds in the air
NUDGE = 0.8  # how far a die that is no part of the play may be knocked
TREMOR = 0.03  # a die that stays this close to a pose counts as lying still in it
STIRRED = 0.15  # a lying die that moves less has only sunk into the simulation's soft floor
BRIEFEST_REST = SAMPLES // 10


@dataclass
class _Throw:
    """A simulated throw. The dice that were thrown come first, and then those that lay there."""

    dice: list[Die]
    thrown: int  # how many
    paths: Floats  # for each die and sample: its centre and its quaternion


def _face_frame(die: Die, face: int) -> Floats:
    """Returns the rotation with which a die lies unturned, with that face up."""
    solid = die.style.mould.solid
    normal, up = solid.normals[face], solid.ups[face]
    return np.array([np.cross(up, normal), up, normal])


def _how_it_lies(die: Die, pose: Floats) -> tuple[int, float] | None:
    """Returns a die's top face and its turn, or None if it is cocked or on top of another."""
    solid, rotation = die.style.mould.solid, _rotation(pose).as_matrix()
    upward = solid.normals @ rotation[2]
    face = int(upward.argmax())
    if upward[face] < np.cos(0.06) or pose[2] > solid.offsets[face] * die.style.scale + 0.1:
        return None
    flat = rotation @ _face_frame(die, face).T
    return face, float(np.arctan2(flat[1, 0], flat[0, 0]))


def _rotation(poses: Floats) -> Rotation:
    return Rotation.from_quat(poses[..., 3:], scalar_first=True)


def _strays_from(path: Floats, pose: Floats) -> Floats:
    """Returns about how far a die's surface is from that pose, at each sample."""
    return np.linalg.norm((path - pose) * (1, 1, 1, 2, 2, 2, 2), axis=1)


def _first_stirred(path: Floats) -> int | None:
    """Returns the sample just before a lying die is knocked, or None if it never is."""
    stirred = np.flatnonzero(_strays_from(path, path[0]) > STIRRED)
    return max(0, int(stirred[0]) - 3) if len(stirred) else None


def _rests(path: Floats) -> list[tuple[int, int]]:
    """Returns the first and last sample of each stretch in which a die does not move."""
    rests, at = [], 0
    for still, steps in groupby(_strays_from(path[1:], path[:-1]) < TREMOR / 10):
        length = len(list(steps))
        if still and length >= BRIEFEST_REST:
            rests.append((at, at + length))
        at += length
    settled = int(np.flatnonzero(_strays_from(path, path[-1]) > TREMOR).max(initial=-1)) + 1
    return [*(rest for rest in rests if rest[1] < settled), (settled, len(path) - 1)]


class Bouncing(Throwing):
    """Simulates the throws of a hard film, and leaves those of a plain one to their keyframes."""

    def throw(
        self, person: Person, dice: Sequence[Die], region: Region, style: str, mishap: str = ""
    ) -> None:
        if not self.scene.hard or style == "cup":
            super().throw(person, dice, region, style, mishap)
            return
        mishap = mishap if len(dice) > 1 or mishap == "spin" else ""
        mishap = "late" if mishap == "off" and self.scene.tray else mishap
        self.note(f"throws {len(dice)}: {style} {mishap}".strip())
        for die in dice:
            die.value = self.loaded.pop() if self.loaded else self.any_value(die)
        first = dice[:-1] if mishap == "late" else dice
        throw, start = self._find_throw(person, first, region, style, mishap)
        if style in ("slide", "drop"):
            self.withdraw(person)
            self.wait(self.rng.uniform(0.3, 1.0))
            rested = self._play_back(throw, lost=mishap == "off")
        else:
            rested = self._let_go(person, throw, start, style, mishap)
        completed = mishap in ("late", "off")
        self._came_to_rest(dice[:-1] if completed else dice, rested, f"{style} {mishap}")
        if completed:
            self.wait(self.rng.uniform(0.0, 0.5) if mishap == "late" else self.rng.uniform(1.5, 3))
            throw, _ = self._find_throw(person, dice[-1:], region, "slide")
            self._came_to_rest(dice[-1:], self._play_back(throw), mishap, late=True)

    def pop(self, person: Person, dice: Sequence[Die], middle: Floats) -> None:
        if not self.scene.hard:
            super().pop(person, dice, middle)
            return
        self._press_popper(person, dice, middle)
        dome = Polygon.through(middle + direction(np.arange(8) * np.pi / 4).T * CUP_RADIUS * 1.1)
        for _ in range(ATTEMPTS):
            bodies = []
            for body in map(self._lying_body, dice):
                jump = [*self.rng.normal(0, 25, 2), self.rng.uniform(70, 110)]
                velocity = np.r_[jump, self.rng.normal(0, 30, 3)]
                bodies.append(body._replace(velocity=velocity))
            paths = simulate(bodies, dome, dome, self.scene.damping)
            if paths is not None and not self._misfits(_Throw([*dice], len(dice), paths), dome):
                break
        else:
            raise ValueError("The popper's dice never came to lie flat.")
        # These dice were in view as they jumped, so their faces cannot be relabelled.
        ends = [self._follow(die, path) for die, path in zip(dice, paths, strict=True)]
        self.withdraw(person)
        self._came_to_rest(dice, max(ends), "popper")

    def _lying_body(self, die: Die) -> Body:
        centre = die.lying_look(die.place).centre(die.lying_at(die.place))
        return Body(die.style, centre, die.quaternion)

    def _find_throw(
        self, person: Person, dice: Sequence[Die], region: Region, style: str, mishap: str = ""
    ) -> tuple[_Throw, Floats]:
        """Returns a throw that leaves all dice lying well, and the place where it is let go."""
        rng, lying = self.rng, [die for die in self.dice if die.spot is not None]
        bounds = Polygon.through(self.scene.corners(region))
        bystanders = [self._lying_body(die) for die in lying]
        for attempt in range(ATTEMPTS):
            if attempt % 4 == 0:  # begin afresh, ever farther from the thrower's own side
                middle, spread = self.free_spot(region), rng.uniform(3, 8)
                angle = person.seat + rng.normal(0, 0.15 + attempt / 10)
                start = self._release_point(middle, angle, style)
                aims = [self._landing(region, middle, spread) for _ in dice]
                if mishap == "off":
                    aims[-1] = self.outside(middle, angle + np.pi, 25)
                bodies = [
                    self._launch(dice, at, start, aims[at], style, mishap)
                    for at in range(len(dice))
                ]
            if region == TRAY:  # its walls keep the dice in
                bodies = [body._replace(steered=False) for body in bodies]
            paths = simulate(bodies + bystanders, bounds, self.walls, self.scene.damping)
            misfits = list(range(len(dice)))
            if paths is not None:
                throw = _Throw([*dice, *lying], len(dice), paths)
                if not (misfits := self._misfits(throw, bounds, lost=mishap == "off")):
                    return throw, start
            for at in misfits if max(misfits) < len(dice) else range(len(dice)):
                if paths is not None and bounds.room(aims[at]).min() > 0:
                    aims[at] = aims[at] + (middle - paths[at, -1, :2]).clip(-9, 9) * 0.3
                bodies[at] = self._launch(dice, at, start, aims[at], style, mishap)
        raise ValueError(f"No throw left {len(dice)} dice lying flat in their part of the table.")

    def _release_point(self, middle: Floats, angle: float, style: str) -> Floats:
        """Returns where the dice leave the hand: out of the picture, unless the hand is seen."""
        if style in ("release", "palm"):
            spot = middle + direction(angle) * self.rng.uniform(7, 14)
            return np.r_[spot, CARRY + (1.6 if style == "palm" else -1)]
        height = self.rng.uniform(8, 13) if style == "drop" else self.rng.uniform(2.5, 5)
        return np.r_[self.outside(middle, angle, 5, height), height]

    def _launch(
        self, dice: Sequence[Die], at: int, start: Floats, aim: Floats, style: str, mishap: str
    ) -> Body:
        """Returns one die of a handful as it is let go towards `aim`."""
        rng, die, odd_one = self.rng, dice[at], mishap if at == len(dice) - 1 else ""
        turned, delay = Rotation.random(rng=rng), at // 3 * 0.05
        centre = start + np.r_[direction(at * 2 * np.pi / 3 + at // 3) * 2.0, 0]
        if odd_one == "knock":  # it slips from the hand late, and runs into the others
            delay, centre = 0.3, self._release_point(aim, np.arctan2(*(start[:2] - aim)[::-1]), "")
        elif style == "palm":
            face = int(rng.integers(len(die.style.mould.values)))
            turned = Rotation.from_euler("z", rng.uniform(0, 7))
            turned *= Rotation.from_matrix(_face_frame(die, face))
            delay, centre = 0.0, start + np.r_[self._packed(at), 0]
        way = aim - centre[:2]
        distance = np.hypot(*way) + 1e-6
        speed = np.sqrt(2 * SLOWING * distance) * (1.3 if odd_one in ("knock", "off") else 1)
        lob = distance / speed * rng.uniform(0.2, 0.45)  # seconds to the first bounce
        if self.walls:  # it must clear the tray's wall
            short = (2 - self.walls.room(centre[:2])).clip(0)
            to_wall = (short / (self.walls.normals @ way / distance).clip(0.3)).max()
            speed = max(speed, to_wall / LONGEST_LOB)
            lob = max(lob, to_wall / speed)
        rise = max(-10.0, GRAVITY * min(lob, LONGEST_LOB) / 2 - (centre[2] - 1) / max(lob, 0.05))
        rise = max(rise, 45.0) if style == "palm" else rise
        forward = np.array([-way[1], way[0], 0]) / distance * speed * rng.uniform(0.1, 0.5)
        spin = turned.inv().apply(forward + rng.normal(0, 13, 3))
        if odd_one == "spin" and style != "palm":  # like a top, on its sharpest corner
            corners = die.style.mould.solid.vertices
            corner = corners[np.linalg.norm(corners, axis=1).argmax()]
            turned = Rotation.align_vectors([*rng.normal(0, 0.04, 2), 1], corner)[0]
            spin, speed = corner / np.linalg.norm(corner) * rng.uniform(200, 320), speed * 0.7
        velocity = np.r_[way / distance * speed, rise, spin]
        quaternion = turned.as_quat(scalar_first=True)
        return Body(die.style, centre, quaternion, velocity, delay, steered=odd_one != "off")

    def _misfits(self, throw: _Throw, bounds: Polygon, lost: bool = False) -> list[int]:
        """Returns which dice end as no script can use. With `lost`, the last must roll away."""
        ends, thrown = throw.paths[:, -1], throw.thrown

        def fits(at: int) -> bool:
            die, spot = throw.dice[at], ends[at, :2]
            if lost and at == thrown - 1:
                return not self._in_sight(spot)
            lies, inside = _how_it_lies(die, ends[at]), bool(bounds.room(spot).min() > 0)
            if at < thrown or not lies:
                return inside and bool(lies)
            if _first_stirred(throw.paths[at]) is None:
                return True
            in_play = inside and bounds.room(die.place).min() > 0
            crowded = sum(dist(spot, other) < 2.4 for other in ends[thrown:, :2]) > 1
            harmless = not crowded and (in_play or dist(spot, die.place) < NUDGE)
            return harmless and die.style.mould.values[lies[0]] == die.value

        return [at for at in range(len(ends)) if not fits(at)]

    def _in_sight(self, spot: Floats) -> bool:
        """Returns whether a die or its shadow could be seen there, if the camera moved a little."""
        return bool(abs(self.scene.fractions(spot) - 0.5).max() < 0.62)

    def _let_go(
        self, person: Person, throw: _Throw, start: Floats, style: str, mishap: str
    ) -> float:
        """Shakes the dice in a hand that is in view, and throws them. Returns when they rest."""
        phase = FIST if style == "release" else 0.4
        self.enter(person, start[:2], FIST)
        spot, step = start[:2] - self.palm(person), direction(person.seat + 1) * 1.6
        self.move(person, spot, CARRY, FIST)
        shakes = [step * (-1) ** shake for shake in range(self.rng.integers(1, 5))]
        beats = [(self.time, np.zeros(2))]
        for shift in (*shakes, np.zeros(2)):
            self.move(person, spot + shift, CARRY, phase, 0.11)
            beats.append((self.time, shift))
        rested = self._play_back(throw, mishap == "off", beats[1:] if style == "palm" else ())
        if style == "palm":  # the hand drops away from under the dice
            self.move(person, spot + direction(person.seat) * 5, GRIP, OPEN, 0.14)
        else:
            self.move(person, spot - direction(person.seat), CARRY, OPEN, 0.18)
        self.withdraw(person)
        return rested

    def _play_back(
        self, throw: _Throw, lost: bool = False, shakes: Sequence[tuple[float, Floats]] = ()
    ) -> float:
        """Puts a throw on the dice's tracks from now, and returns when its last die rests.

        `shakes` has the times and shifts with which the dice first move about on an open palm.
        """
        thrown, ends = throw.thrown, []
        for at, (die, path) in enumerate(zip(throw.dice, throw.paths, strict=True)):
            if at >= thrown:
                if (hit := _first_stirred(path)) is not None:
                    ends.append(self._follow(die, path[hit:], hit / SAMPLES, "moved"))
                    self.record(die, "moved", ends[-1])
                continue
            released, rolls_away = int((path[:, 2] < HELD / 2).argmax()), lost and at == thrown - 1
            path = path[released:] if rolls_away else self._relabelled(die, path[released:])
            if not released:
                first = Turning.along(die.style, path).poses[0]
                for beat, (time, shift) in enumerate(shakes):
                    shaken = first.moved_to(first.spot + shift, first.z)
                    shaken = shaken._replace(angle=self.rng.normal(0, 0.3) * shift.any())
                    (die.track.glide if beat else die.track.jump)(time, shaken)
            follow = self._roll_away if rolls_away else self._follow
            ends.append(follow(die, path, released / SAMPLES))
        return max(ends)

    @staticmethod
    def _relabelled(die: Die, path: Floats) -> Floats:
        """Returns the same motion with the die's value up at its end, by a symmetry of the solid."""
        lies = _how_it_lies(die, path[-1])
        assert lies
        wanted = die.style.mould.values.index(die.value)
        symmetry = Rotation.from_matrix(_face_frame(die, lies[0]).T @ _face_frame(die, wanted))
        return np.c_[path[:, :3], (_rotation(path) * symmetry).as_quat(scalar_first=True)]

    def _follow(self, die: Die, path: Floats, delay: float = 0.0, change: str = "thrown") -> float:
        """Moves a die along a path, and returns when it finally rests.

        Each rest on the way, from which it is knocked again, is recorded as that `change`.
        """
        began, poses, at = self.time + delay, Turning.along(die.style, path).poses, 0
        for first, last in _rests(path):
            if lies := _how_it_lies(die, path[last]):
                die.track.follow(began + at / SAMPLES, poses[at : first + 1], SAMPLES)
                die.value, die.turn = die.style.mould.values[lies[0]], lies[1]
                die.spot, at = path[last, :2], last
                die.track.jump(began + first / SAMPLES, die.lying_at(die.place))
                if last < len(path) - 1:
                    self.record(die, change, began + first / SAMPLES)
        return began + first / SAMPLES

    def _roll_away(self, die: Die, path: Floats, delay: float) -> float:
        """Moves a die along a path until it is out of sight, and returns when that is."""
        seen = [self._in_sight(spot) for spot in path[:, :2]]
        gone = int(np.flatnonzero(seen).max(initial=0)) + 1
        die.track.follow(self.time + delay, Turning.along(die.style, path[:gone]).poses, SAMPLES)
        die.track.jump(die.track.times[-1], Pose(0, 0))
        return die.track.times[-1]
