"""What hands do with dice, other than throw them. Each gesture adds its keyframes and its truth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial.transform import Rotation

from models.training.films.dice import Lying, Tumbling, Turning
from models.training.films.film import Film, TrueChange
from models.training.films.hands import FIST, OPEN, PINCH, Hand
from models.training.films.physics import SAMPLES, Polygon
from models.training.films.scene import DieStyle, Region
from models.training.films.tracks import Pose, Track, direction
from models.training.render.solids import Floats

GRIP, CARRY = 2.0, 5.0  # the heights of a hand that touches a die, and that moves about
HEAD_START = 0.8  # the most seconds by which a hurried hand sets out early
CLEARANCE = 2.9  # between the middles of two dice that do not touch, however they are turned


@dataclass(eq=False)
class Die:
    number: int
    style: DieStyle
    value: int = 1
    turn: float = 0.0
    spot: Floats | None = None  # None while it is in a hand or out of the picture
    track: Track = field(default_factory=Track)

    def lying_look(self, spot: Floats) -> Lying:
        return Lying(self.style, self.value, self.turn, (float(spot[0]), float(spot[1])))

    def lying_at(self, spot: Floats) -> Pose:
        look = self.lying_look(spot)
        return Pose(*look.spot, look=look)

    @property
    def quaternion(self) -> Floats:
        """Returns its orientation as it lies, with the scalar first."""
        rotation = self.lying_look(self.place).rotation(Pose(0, 0))
        return Rotation.from_matrix(rotation).as_quat(scalar_first=True)

    @property
    def place(self) -> Floats:
        """Returns where it lies. It must be on the table."""
        assert self.spot is not None
        return self.spot


@dataclass(eq=False)
class Person:
    hand: Hand
    seat: float  # the direction from the middle of the table
    pace: float = 1.0  # how long their gestures take
    covers: bool = False  # whether they take a die under the hand, rather than by the fingertips
    track: Track = field(default_factory=Track)


class Gestures:
    """Plays gestures one after another. A hand stays in the picture until `withdraw`."""

    def __init__(self, film: Film) -> None:
        self.film, self.scene, self.rng = film, film.scene, film.scene.random(6)
        self.time = 0.0
        self.dice: list[Die] = []
        self.loaded: list[int] = []  # values that dice will come up with, before any random one
        self._held: list[tuple[Die, Floats]] = []  # with the way from the hand to each
        self._awaited: Sequence[Floats] = ()  # the dice that the next hand is already reaching for
        self.walls = Polygon.through(self.scene.tray_floor) if self.scene.tray else None

    def new_die(self, style: DieStyle | None = None, spot: Floats | None = None) -> Die:
        """Returns one more die, which lies at `spot` from the start if that is given."""
        die = Die(len(self.dice), style or self.scene.dice, turn=self.rng.uniform(0, 2 * np.pi))
        die.value = self.any_value(die)
        self.dice.append(die)
        self.film.dice.append(die.track)
        if spot is not None:
            die.spot = spot
            die.track.jump(-1, die.lying_at(spot))
        return die

    def any_value(self, die: Die) -> int:
        return int(self.rng.choice(die.style.mould.values))

    def wait(self, seconds: float) -> None:
        self.time += seconds
        self.film.seconds = self.time
        self._awaited = ()

    def reach_early(self, spots: Sequence[Floats]) -> None:
        """Lets the very next hand set out beforehand, so that it is over these places by now."""
        self._awaited = spots

    def note(self, text: str) -> None:
        self.film.notes.append((round(self.time, 2), text))

    def record(self, die: Die, change: str, time: float | None = None) -> None:
        x, y = self.scene.fractions(die.place, 1).round(3).tolist()
        time = round(self.time if time is None else time, 3)
        self.film.changes.append(TrueChange(time, die.number, change, die.value, (x, y)))

    def is_free(
        self, spot: Floats, ignoring: Iterable[Die] = (), also: Iterable[Floats] = ()
    ) -> bool:
        if self.walls and self.walls.room(spot).min() < CLEARANCE / 2:
            return False
        skipped = set(ignoring)
        taken = [die.spot for die in self.dice if die.spot is not None and die not in skipped]
        return all(np.hypot(*(spot - other)) >= CLEARANCE for other in (*taken, *also))

    def free_spot(self, region: Region, also: Sequence[Floats] = ()) -> Floats:
        """Returns a place in the region that is clear of all dice. A full region is widened."""
        for attempt in range(2000):
            slack = attempt // 50 * 0.01
            x, y = self.rng.uniform(np.subtract(region[:2], slack), np.add(region[2:], slack))
            if self.is_free(spot := self.scene.spot(x, y), also=also):
                return spot
        raise ValueError("The table has no room for another die.")

    def outside(
        self, spot: Floats, angle: float, beyond: float = 9.0, height: float = 0.0
    ) -> Floats:
        """Returns the place, from `spot` in that direction, so far beyond the picture's edge."""
        while (abs(self.scene.fractions(spot, height) - 0.5) < 0.5).all():
            spot = spot + direction(angle) * 2
        return spot + direction(angle) * beyond

    def _out_of_sight(self, spot: Floats, angle: float) -> Floats:
        """Returns where a hand waits in that direction, with even a long shadow out of sight."""
        lamp = self.scene.lights[1, :3]
        shadow = max(0, lamp[:2] @ direction(angle) / lamp[2]) * (CARRY + 2)
        return self.outside(spot, angle, 13 + (shadow + 3) * self.scene.hard)

    def enter(self, person: Person, towards: Floats, phase: float = OPEN) -> None:
        """Puts a hand just outside the picture, unless it is in the picture already."""
        if person.track.last.look is None:
            if person.track not in self.film.hands:
                self.film.hands.append(person.track)
            angle = person.seat + self.rng.normal(0, 0.2)
            x, y = self._out_of_sight(towards, angle)
            pose = Pose(x, y, CARRY + 2, angle, phase, person.hand.entering(self.rng))
            person.track.jump(self.time - HEAD_START * bool(self._awaited), pose)

    def move(
        self, person: Person, spot: Floats, z: float, phase: float, seconds: float | None = None
    ) -> None:
        """Moves a hand, and the dice that it holds."""
        self.enter(person, spot)
        was = person.track.last
        if seconds is None:
            seconds = (0.16 + 0.045 * np.sqrt(np.hypot(*(spot - was.spot)))) * person.pace
        angle = was.angle + self.rng.normal(0, 0.03)
        pose = was.moved_to(spot, z)._replace(angle=angle, phase=phase)
        early = self._head_start(person, pose, seconds) if self._awaited and not self._held else 0
        person.track.hold(self.time - early)
        person.track.glide(self.time - early + seconds, pose)
        for die, offset in self._held:
            die.track.hold(self.time)
            moved = die.track.last.moved_to(spot + offset, z - GRIP)
            die.track.glide(self.time + seconds, moved._replace(angle=0.0))
        self.wait(seconds - early)

    def _head_start(self, person: Person, pose: Pose, seconds: float) -> float:
        """Returns for how long a hand can move to that pose before it covers an awaited die."""
        trial = Track()
        trial.jump(0, person.track.last)
        trial.glide(seconds, pose)
        clear = 0.0
        while clear + 0.01 < seconds and not self.film.hides(
            trial.at(clear + 0.01)[0], self._awaited
        ):
            clear += 0.01
        return min(clear, max(0.0, self.time - person.track.times[-1]))

    def palm(self, person: Person) -> Floats:
        """Returns the way from a hand's fingertips to the middle of its palm."""
        along = direction(person.track.last.angle) * person.hand.size
        return along * 7 + along[::-1] * ((-2.5, 2.5) if person.hand.left else (2.5, -2.5))

    def withdraw(self, person: Person) -> None:
        """Takes a hand out of the picture, with whatever it holds."""
        was = person.track.last
        if was.look is None:
            return
        phase = was.phase if self._held else self.rng.uniform(0.2, 1.2)
        self.move(person, self._out_of_sight(was.spot, was.angle), CARRY + 2, phase)
        for track in (person.track, *(die.track for die, _ in self._held)):
            track.jump(self.time, track.last._replace(look=None))
        self._held = []

    def _grasp(self, person: Person, die: Die) -> Floats:
        """Closes a hand on a die, and returns the way from the hand to the die."""
        self.enter(person, die.place)
        offset = self.palm(person) * (0.6 if person.covers else 0.0)
        self.move(person, die.place - offset, GRIP + 1, 0.4)
        self.move(person, die.place - offset, GRIP, PINCH, 0.14 * person.pace)
        self._held = [(die, offset)]
        return offset

    def _release(self, person: Person, die: Die, spot: Floats, change: str) -> None:
        self._held, die.spot = [], spot
        die.track.jump(self.time, die.lying_at(spot))
        self.record(die, change)
        self.move(person, person.track.last.spot, GRIP + 1.5, 0.4, 0.14 * person.pace)

    def _has_room(self, die: Die, spot: Floats) -> bool:
        """Returns whether a die can be twisted at that place. In a plain film it always can."""
        return not self.scene.hard or self.is_free(spot, [die])

    def _twist(self, die: Die, turn: float, spot: Floats, now: tuple[Floats, float]) -> None:
        """Gives a held die the look that it will have at `spot`, where it is `now` (and how high).

        In a hard film it turns there gradually, during the hand's next move.
        """
        behind = (die.turn - turn + np.pi) % (2 * np.pi) - np.pi if self.scene.hard else 0.0
        die.turn = turn
        die.track.jump(self.time, die.lying_at(spot).moved_to(*now)._replace(angle=behind))

    def take(self, person: Person, die: Die) -> None:
        """Picks a die up and carries it out of the picture."""
        self.note(f"takes a {die.value}")
        self._grasp(person, die)
        self.record(die, "taken")
        die.spot = None
        self.withdraw(person)

    def carry(self, person: Person, die: Die, spot: Floats, value: int | None = None) -> None:
        """Sets a die down at `spot`, from where it lies or from outside the picture."""
        self.note(f"carries a {die.value}" if die.spot is not None else "brings a die")
        if die.spot is None:
            self.withdraw(person)
            self.enter(person, spot, PINCH)
            offset = self.palm(person) * (0.6 if person.covers else 0.0)
            die.value = value or self.any_value(die)
            held_at = person.track.last.spot + offset
            die.track.jump(self.time, die.lying_at(spot).moved_to(held_at, CARRY))
            self._held = [(die, offset)]
        else:
            offset = self._grasp(person, die)
            self.record(die, "taken")
            die.value = value or die.value
        self.move(person, spot - offset, CARRY - 1, PINCH)
        turn = die.turn + self.rng.normal(0, 0.3)
        self._twist(die, turn, spot, (spot, CARRY - 1 - GRIP))
        self.move(person, spot - offset, GRIP, PINCH, 0.1 * person.pace)
        self._release(person, die, spot, "placed")

    def slide(self, person: Person, die: Die, spot: Floats, turn: float | None = None) -> None:
        """Pushes a die along the table with the same face up, and lifts it over any in its way."""
        self.note(f"slides a {die.value}")
        offset = self._grasp(person, die)
        if turn is None:
            turn = die.turn + self.rng.normal(0, 0.25) * self._has_room(die, spot)
        self._twist(die, turn, spot, (die.place, 0.0))
        way = np.linspace(die.place, spot, 12)[1:-1]
        if np.hypot(*(spot - die.place)) > 4 and not all(self.is_free(at, [die]) for at in way):
            self.move(person, die.place - offset, GRIP + 2.2, PINCH, 0.07)
            self.move(person, spot - offset, GRIP + 2.2, PINCH)
            self.move(person, spot - offset, GRIP, PINCH, 0.07)
        else:
            self.move(person, spot - offset, GRIP, PINCH)
        self._release(person, die, spot, "moved")

    def turn_over(self, person: Person, die: Die, value: int) -> None:
        """Turns a die to another face, in about the same place."""
        self.note(f"turns a {die.value} to {value}")
        offset = self._grasp(person, die)
        spot = die.place + self.rng.normal(0, 0.45, 2)
        spot = spot if self.is_free(spot, [die]) else die.place
        phase, began, before = self.rng.uniform(0, 20), self.time, die.quaternion
        self._held = []
        self.move(person, spot - offset, GRIP + 0.6, PINCH, self.rng.uniform(0.3, 0.6))
        die.value = value
        die.turn += self.rng.normal(0, 0.4) * self._has_room(die, spot)
        if self.scene.hard:
            self._roll_over(die, before, spot, began)
        else:
            start = die.track.last._replace(look=Tumbling(die.style), phase=phase)
            die.track.jump(began, start)
            die.track.glide(self.time, start.moved_to(spot)._replace(phase=phase + 3))
        self._release(person, die, spot, "turned")

    def _roll_over(self, die: Die, before: Floats, spot: Floats, began: float) -> None:
        """Turns a die smoothly from the quaternion `before` to the way it is to lie at `spot`."""
        share = np.linspace(0, 1, int((self.time - began) * SAMPLES))[:, None]
        share *= share * (3 - 2 * share)
        after = die.quaternion * np.copysign(1, die.quaternion @ before)
        height = (1 + 0.7 * np.sin(np.pi * share)) * die.style.scale
        spots = die.place + (spot - die.place) * share
        path = np.hstack([spots, height, before + (after - before) * share])
        die.track.follow(began, Turning.along(die.style, path).poses, SAMPLES)

    def push(self, person: Person, dice: Sequence[Die], shift: Floats) -> None:
        """Slides several dice along together, with the side of the hand."""
        self.note(f"pushes {len(dice)} dice along")
        middle = np.mean([die.place for die in dice], axis=0)
        self.move(person, middle, GRIP, 0.3)
        self._held = [(die, die.place - middle) for die in dice]
        self.move(person, middle + shift, GRIP, 0.3, 0.5 * person.pace)
        self._held = []
        for die in dice:
            die.spot = die.place + shift
            die.track.jump(self.time, die.lying_at(die.spot))
            self.record(die, "moved")

    def gather(self, person: Person, dice: Iterable[Die]) -> None:
        """Scoops up those of the dice that are on the table, the farthest first."""
        left = [die for die in dice if die.spot is not None]
        left.sort(key=lambda die: float(die.place @ direction(person.seat)))
        if left:
            self.note(f"gathers {len(left)} dice")
        while left:
            near = [die for die in left if np.hypot(*(die.place - left[0].place)) < 6]
            middle = np.mean([die.place for die in near], axis=0)
            self.enter(person, middle)
            spot = middle - self.palm(person) * 0.6
            self.move(person, spot, GRIP + 1, 0.3)
            for die in near:
                self.record(die, "taken")
                die.track.hold(self.time)
            self.move(person, spot, GRIP, FIST, 0.18 * person.pace)
            for die in near:
                die.track.glide(self.time, Pose(*(spot + self.palm(person))))
                die.spot = None
            left = [die for die in left if die.spot is not None]

    def hover(self, person: Person, spot: Floats, seconds: float, resting: bool = False) -> None:
        """Holds a hand over the table, swaying, or rests it there almost still."""
        self.note("rests a hand" if resting else "hovers")
        z, sway = (GRIP, 0.03) if resting else (CARRY + 2, 0.9)
        phase = self.rng.uniform(0, 1.6)
        self.move(person, spot, z, phase)
        for _ in range(round(seconds / 0.4)):
            self.move(person, spot + self.rng.normal(0, sway, 2), z, phase, 0.4)
