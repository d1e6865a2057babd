"""The ways to throw dice, and what can go wrong in a throw."""

from collections.abc import Sequence

import numpy as np

from models.training.films.dice import Tumbling
from models.training.films.film import TrueRoll
from models.training.films.gestures import CARRY, CLEARANCE, GRIP, Die, Gestures, Person
from models.training.films.hands import CUP_HEIGHT, CUP_RADIUS, FIST, OPEN, Cup
from models.training.films.scene import Region
from models.training.films.tracks import Pose, Track, direction
from models.training.render.solids import Floats

STYLES = ("slide", "drop", "release", "palm", "cup")
MISHAPS = ("spin", "late", "knock", "off")


class Throwing(Gestures):
    """Adds throws to the gestures. Each ends with the hand out of the picture and the dice at rest."""

    def throw(
        self, person: Person, dice: Sequence[Die], region: Region, style: str, mishap: str = ""
    ) -> None:
        """Throws dice that are off the table into the region.

        They `slide` in from outside, `drop` from above, leave a fist in view (`release`), are
        shaken on the open `palm` first, or come from a `cup`. One may `spin` on, come `late`,
        come late and `knock` another over, or roll `off` the table and be thrown again.
        """
        self.note(f"throws {len(dice)}: {style} {mishap}".strip())
        for die in dice:
            die.value = self.loaded.pop() if self.loaded else self.any_value(die)
        if style == "cup":
            self._from_cup(person, dice, region)
            return
        mishap = mishap if len(dice) > 1 or mishap == "spin" else ""
        first = dice[:-1] if mishap in ("late", "knock", "off") else dice
        middle = self.free_spot(region)
        spread = self.rng.uniform(3, 8)
        for die in first:
            die.spot = self._landing(region, middle, spread)
        hit_value = first[0].value
        if mishap == "knock":
            first[0].value = self.any_value(first[0])
        start, height = self._wind_up(person, first, middle, style)
        began, seconds = self.time, self.rng.uniform(0.45, 0.9)
        ends = []
        for die in first:
            origin = die.track.last.spot if style == "palm" else start + self.rng.normal(0, 1.2, 2)
            spin = self.rng.uniform(0.8, 2.2) if mishap == "spin" and die is first[-1] else 0.0
            lasts = seconds * self.rng.uniform(0.7, 1.15)
            ends.append(self._tumble(die, began, origin, height, lasts, spin))
        if mishap == "off":
            self._roll_off(dice[-1], start, person.seat + np.pi, height)
        if person.track.last.look:
            self.move(
                person, person.track.last.spot - direction(person.seat) * 2, CARRY, OPEN, 0.12
            )
            self.withdraw(person)
        if mishap == "knock":
            self.record(first[0], "thrown", ends[0])  # where it stops before it is hit
            first[0].value = hit_value
            self._knock(person, dice[-1], first[0], max(ends[0], self.time) + 0.05, ends)
        self._came_to_rest(dice if mishap == "knock" else first, max(ends), f"{style} {mishap}")
        if mishap in ("late", "off"):
            self.wait(self.rng.uniform(0.0, 0.5) if mishap == "late" else self.rng.uniform(1.5, 3))
            dice[-1].spot = self._landing(region, middle, spread)
            start = self.outside(middle, person.seat, 3)
            end = self._tumble(dice[-1], self.time, start, 4, seconds)
            self._came_to_rest(dice[-1:], end, mishap, late=True)

    def _landing(self, region: Region, middle: Floats, spread: float) -> Floats:
        for _ in range(60):
            spot = middle + self.rng.normal(0, spread, 2)
            seen = self.scene.fractions(spot)
            if (seen > region[:2]).all() and (seen < region[2:]).all() and self.is_free(spot):
                return spot
        return self.free_spot(region)

    def _wind_up(
        self, person: Person, dice: Sequence[Die], middle: Floats, style: str
    ) -> tuple[Floats, float]:
        """Brings the hand to where it lets go, and returns that place and its height."""
        if style in ("slide", "drop"):
            self.withdraw(person)
            self.wait(self.rng.uniform(0.3, 1.0))
            if style == "drop":
                return self.outside(middle, person.seat, 0), 18.0
            return self.outside(middle, person.seat, 3), 2.5
        spot = middle + direction(person.seat) * self.rng.uniform(5, 10)
        self.enter(person, spot, FIST)
        phase = FIST if style == "release" else 1.4
        self.move(person, spot, CARRY, phase)
        if style == "palm":  # the hand opens, and the dice lie on it in plain sight
            for index, die in enumerate(dice):
                offset = self.palm(person) + self._packed(index) * 0.8
                shown = Pose(0, 0, phase=self.rng.uniform(0, 20), look=Tumbling(die.style))
                die.track.jump(self.time, shown.moved_to(spot + offset, CARRY + 0.5))
        for shake in range(self.rng.integers(2, 6)):
            step = direction(person.seat + 1) * (-1) ** shake * 1.6
            self.move(person, person.track.last.spot + step, CARRY, phase, 0.11)
            for die in dice if style == "palm" else ():
                was = die.track.last
                moved = was.moved_to(was.spot + step, was.z)
                die.track.glide(self.time, moved._replace(phase=was.phase + self.rng.random()))
        return person.track.last.spot + self.palm(person) * 0.5, CARRY - 1

    @staticmethod
    def _packed(index: int) -> Floats:
        """Returns the place of a die in a tight bunch: one in the middle, the rest around it."""
        ring = (index + 5) // 6
        return direction(index * np.pi / 3 + ring * np.pi / 6) * CLEARANCE * ring**0.8

    def _tumble(
        self, die: Die, began: float, start: Floats, height: float, seconds: float, spin: float = 0
    ) -> float:
        """Bounces a die to its spot, where it may spin on a corner. Returns when it is at rest."""
        rng, way = self.rng, die.place - start
        die.turn = rng.uniform(0, 2 * np.pi)
        phase, twist = rng.uniform(0, 20), rng.normal(0, 0.5)
        swerve, rolls = way[::-1] * (1, -1) * rng.normal(0, 0.08), rng.uniform(14, 24) * seconds
        look = Tumbling(die.style)
        die.track.jump(began, Pose(start[0], start[1], height, 0, phase, look))
        for share in np.linspace(0, 0.85, 18)[1:]:
            left = 1 - share
            x, y = die.place - way * left**2.2 + swerve * np.sin(np.pi * left**2)
            z = height * abs(np.cos(share * 2.5 * np.pi)) * np.exp(-share * 5) * left
            pose = Pose(x, y, z, twist * share, phase + rolls * (1 - left**1.5), look)
            die.track.glide(began + seconds * share, pose, eased=False)
        time = began + seconds * 0.85
        for step in range(1, round(spin * 20)):
            x, y = die.place + direction(step * 0.7) * 0.35
            time += 0.05
            pose = pose._replace(x=x, y=y, angle=pose.angle + 1.2 - step * 0.02)
            die.track.glide(time, pose, eased=False)
        lying = die.lying_at(die.place)
        die.track.jump(time, lying.moved_to(pose.spot)._replace(angle=twist * 0.4))
        die.track.glide(time + seconds * 0.15, lying)
        return time + seconds * 0.15

    def _roll_off(self, die: Die, start: Floats, angle: float, height: float) -> None:
        end = self.outside(self.scene.spot(0.5, 0.5), angle, 4)
        pose = Pose(start[0], start[1], height, look=Tumbling(die.style))
        die.track.jump(self.time, pose)
        die.track.glide(self.time + 0.6, Pose(end[0], end[1], phase=20), eased=False)

    def _knock(self, person: Person, die: Die, hit: Die, time: float, ends: list[float]) -> None:
        """Throws a die against one that has just stopped, which rolls over to another place."""
        was = hit.place
        for _ in range(40):
            spot = was - direction(person.seat + self.rng.normal(0, 0.8)) * self.rng.uniform(3, 4)
            if self.is_free(spot) and (abs(self.scene.fractions(spot) - 0.5) < 0.4).all():
                break
        else:
            spot = self.free_spot((0.4, 0.3, 0.6, 0.7))
        die.spot, hit.spot = was, spot
        began = max(self.time, time - 0.3)
        ends.append(self._tumble(die, began, self.outside(was, person.seat, 3), 3, 0.6))
        ends.append(self._tumble(hit, began + 0.33, was, 0.5, 0.4))

    def _came_to_rest(
        self, dice: Sequence[Die], time: float, style: str, late: bool = False
    ) -> None:
        for die in dice:
            self.record(die, "thrown", time)
        values, spots = tuple(sorted(die.value for die in dice)), tuple(die.place for die in dice)
        self.film.rolls.append(TrueRoll(time, values, spots, style.strip(), late))
        self.wait(max(0.0, time - self.time))

    def _clear_patch(self, region: Region, dice: Sequence[Die]) -> Floats:
        """Returns the place in the middle of the region that is farthest from all other dice."""
        others = [die.spot for die in self.dice if die.spot is not None and die not in dice]
        low, high = np.array(region[:2]), np.array(region[2:])
        spots = [
            self.scene.spot(*low + (high - low) * self.rng.uniform(0.3, 0.7, 2)) for _ in range(9)
        ]
        return max(spots, key=lambda spot: min((np.hypot(*(spot - o)) for o in others), default=0))

    def _bunch(self, dice: Sequence[Die], middle: Floats) -> None:
        """Gives at most seven dice new places and turns, within a cup's width of `middle`."""
        turn = self.rng.uniform(0, 2 * np.pi)
        for die, index in zip(dice, self.rng.permutation(7), strict=False):
            away = direction(turn + index * np.pi / 3) * self.rng.uniform(3.0, 3.6) * (index > 0)
            die.spot, die.turn = middle + away, self.rng.uniform(0, 2 * np.pi)

    def _from_cup(self, person: Person, dice: Sequence[Die], region: Region) -> None:
        """Brings a cup down on the table, shakes it there, and lifts it off the dice."""
        self.withdraw(person)
        middle = self._clear_patch(region, dice)
        cup, look = Track(), Cup(tuple(self.scene.random(7).uniform(25, 150, 3)))
        self.film.hands.append(cup)
        outside = self.outside(middle, person.seat, 16)
        if self.scene.hard:
            outside = self._out_of_sight(middle, person.seat) + direction(person.seat) * 8
        self.enter(person, middle, 1.2)
        grip = direction(person.track.last.angle) * (CUP_RADIUS - 4)
        person.track.jump(self.time, person.track.last.moved_to(outside + grip, 6 + CUP_HEIGHT / 2))
        cup.jump(self.time, Pose(outside[0], outside[1], 6, look=look))

        def move_cup(spot: Floats, z: float, seconds: float) -> None:
            self.move(person, spot + grip, z + CUP_HEIGHT / 2, 0.7, seconds)
            cup.glide(self.time, cup.last.moved_to(spot, z))

        move_cup(middle, 0.01, 0.45)
        for shake in range(self.rng.integers(2, 7)):
            move_cup(middle + direction(person.seat + 1.3) * (-1) ** shake * 1.5, 0.01, 0.12)
        move_cup(middle, 0.01, 0.12)
        self._bunch(dice, middle)
        for die in dice:
            die.track.jump(self.time, die.lying_at(die.place))
        move_cup(middle, 0.01, self.rng.uniform(0.1, 0.6))
        rested = self.time
        move_cup(middle, 4, 0.2)
        move_cup(outside, 9, 0.45)
        cup.jump(self.time, Pose(0, 0))
        person.track.jump(self.time, Pose(0, 0))
        self._came_to_rest(dice, rested, "cup")

    def set_popper(self, dice: Sequence[Die], middle: Floats) -> None:
        """Puts a dice popper on the table from the start, with these dice under its dome."""
        dome = Track()
        dome.jump(-1, Pose(middle[0], middle[1], 1.5, look=Cup((200, 40, 40), clear=True)))
        self.film.hands.append(dome)
        self._bunch(dice, middle)
        for die in dice:
            die.track.jump(-1, die.lying_at(die.place))

    def _press_popper(self, person: Person, dice: Sequence[Die], middle: Floats) -> None:
        self.note(f"pops {len(dice)}")
        self.move(person, middle + direction(person.seat), GRIP + 3, 0.3)
        self.move(person, middle + direction(person.seat), GRIP + 2, 0.6, 0.25)

    def pop(self, person: Person, dice: Sequence[Die], middle: Floats) -> None:
        """Presses the popper at `middle`. Its dice jump as the hand lets go."""
        self._press_popper(person, dice, middle)
        starts = [die.place for die in dice]
        self._bunch(dice, middle)
        ends = []
        for die, start in zip(dice, starts, strict=True):
            die.value = self.any_value(die)
            ends.append(self._tumble(die, self.time, start, 1.4, self.rng.uniform(0.35, 0.6)))
        self.withdraw(person)
        self._came_to_rest(dice, max(ends), "popper")

    def shake_tray(self, dice: Sequence[Die], region: Region) -> None:
        """Shakes a held tray, in which the dice tumble from side to side."""
        self.note(f"shakes the tray with {len(dice)}")
        rng, middle = self.rng, self.free_spot(region)
        swings, each, way = (
            int(rng.integers(2, 7)),
            rng.uniform(0.16, 0.3),
            direction(rng.uniform(0, 7)),
        )
        reach = way * self.scene.size[1] * rng.uniform(0.03, 0.15)
        self.film.disturbances.shake_tray(self.time, swings, each, reach)
        for swing in range(1, swings + 1):
            ends = []
            for die in dice:
                start, die.value = die.place, self.any_value(die)
                die.spot = self._landing(region, middle + way * (-1) ** swing * 4, 4)
                lasts = each if swing < swings else rng.uniform(0.3, 0.7)
                ends.append(self._tumble(die, self.time, start, 0.8, lasts))
            self.wait(each)
        self._came_to_rest(dice, max(ends), "tray")
