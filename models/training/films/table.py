"""A table laid for play: who sits where, where the dice go, and what happens between turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.training.films import tray
from models.training.films.bouncing import Bouncing
from models.training.films.delivery import Stall
from models.training.films.film import SHORTEST_REST, Film
from models.training.films.gestures import Die, Person
from models.training.films.hands import PINCH, Hand, random_hand
from models.training.films.real_hands import real_hand
from models.training.films.scene import COLOURS, TRAY, Region, Scene, die_style
from models.training.films.throwing import MISHAPS, STYLES
from models.training.films.tracks import Pose, Track, direction
from models.training.render.solids import Floats


@dataclass(frozen=True)
class Habits:
    """How the people at one table behave. The numbers are chances in each turn."""

    styles: tuple[str, ...] = ("slide",)  # of throwing, taken in turn by the seats
    pause: float = 0.8  # the usual seconds between one action and the next
    mishaps: float = 0.0
    fidgets: float = 0.0  # of hovering, resting a hand, nudging, pushing or lining up dice
    upsets: float = 0.0  # of a bump, lost focus, a shadow or a lamp being switched
    late_focus: bool = False  # whether the camera starts out of focus
    strays: int = 0  # dice that lie about and are not in the game
    score_dice: int = 0  # how many players' score dice are in view
    reserve_in_view: bool = False  # beside a marked rolling area
    haste: float = 0.0  # of a hand that is on a roll after the shortest rest
    tight_rows: float = 0.0  # of lining dice up so that they touch
    stalls: float = 0.0  # of the camera's picture standing still for up to a second


def random_habits(scene: Scene) -> Habits:
    rng = scene.random(8)
    styles = rng.choice(STYLES, rng.integers(1, 4), p=[0.25, 0.2, 0.25, 0.15, 0.15])
    habits = Habits(
        tuple(map(str, styles)),
        pause=rng.uniform(0.6, 1.3),
        mishaps=rng.uniform(0, 0.3),
        fidgets=rng.uniform(0, 0.4),
        upsets=rng.uniform(0, 0.2),
        late_focus=rng.random() < 0.25,
        strays=int(rng.choice([0, 0, 1, 2])),
        score_dice=int(rng.choice([0, 0, 1, 2, 3])),
        reserve_in_view=rng.random() < 0.4,
    )
    if not scene.hard:
        return habits
    haste, tight_rows, stalls = (rng.random(3) < (0.5, 0.4, 0.3)) * rng.uniform(0.5, 1, 3)
    return replace(
        habits,
        reserve_in_view=habits.reserve_in_view and not scene.tray,
        haste=haste * 0.9,
        tight_rows=tight_rows * 0.4,
        stalls=stalls * 0.3,
    )


class LaidTable(Bouncing):
    """Dice are thrown in the `middle`, set `aside` on one side, and keep score at the other `edge`."""

    def __init__(self, scene: Scene, habits: Habits, seats: int) -> None:
        super().__init__(Film(scene, scene.table_top()))
        self.habits, rng = habits, self.rng
        self._seen_until = 0.0  # no stall may begin earlier
        self._rolled_at = -1.0  # when the last throw ended
        first = rng.uniform(0, 2 * np.pi)
        self.people = [
            Person(
                self._any_hand(),
                first - seat * 2 * np.pi / seats,
                pace=rng.uniform(0.8, 1.3),
                covers=rng.random() < 0.5,
            )
            for seat in range(seats)
        ]
        self.mirrored = rng.random() < 0.5
        self.middle = self.strip(0.27, 0.76)
        if scene.card:
            self.middle = self.strip(
                scene.card_share + 0.04, 0.83 if habits.strays + habits.score_dice else 0.93
            )
        self.aside, self.edge = self.strip(0.05, 0.12), self.strip(0.92, 0.95)
        self.rolling = self.middle  # where thrown dice may end
        if scene.tray:
            self._lay_tray()
        for _ in range(habits.strays):
            kind = str(rng.choice([scene.kind, "d6", "d10", "d20"]))
            style = die_style(rng, kind, str(rng.choice(list(COLOURS))), rng.uniform(0.8, 1.15))
            self.new_die(style, self.free_spot(self.strip(0.86, 0.95)))
        if habits.late_focus:
            self.film.disturbances.refocus(-0.5, scene.camera.zoom * 0.3, rng.uniform(1.2, 2.2))
            self.wait(1.5)

    def _any_hand(self) -> Hand:
        drawn = random_hand(self.rng)
        return real_hand(self.rng, drawn, self.scene.hands) if self.scene.hands else drawn

    def _lay_tray(self) -> None:
        """Puts the tray under the dice, with a hand at its rim if it is held."""
        scene, film = self.scene, self.film
        film.table_top, film.beneath_tray = tray.with_tray(scene, film.table_top)
        if not (self.habits.strays or self.habits.score_dice or self.habits.reserve_in_view):
            self.rolling = TRAY
        if scene.tray_sway:
            hand, holder, side = self._any_hand(), Track(), int(self.rng.choice([1, -1]))
            x = (scene.tray_floor[1, 0] + 0.2 + hand.reach(PINCH)) * side  # fingertips on the rim
            angle = np.arccos(side) + self.rng.normal(0, 0.1)
            holder.jump(-1, Pose(x, self.rng.uniform(-6, 6), tray.HEIGHT, angle, PINCH, hand))
            film.hands.append(holder)

    def strip(self, left: float, right: float) -> Region:
        """Returns an upright strip of the picture, mirrored if this table is.

        It is drawn in towards the middle, to fit a tray or to stay in view of a swaying camera.
        """
        strip = (1 - right, 0.14, 1 - left, 0.86) if self.mirrored else (left, 0.14, right, 0.86)
        inset = 0.28 if self.scene.tray else 3 * self.scene.sway * (not self.scene.card)
        left, top, right, bottom = (edge + (0.5 - edge) * inset for edge in strip)
        return left, top, right, bottom

    def mark_area(self) -> None:
        """Sets a rolling area that leaves out the dice that lie aside."""
        left, _, right, _ = self.strip(0.18, 0.87)
        self.film.area = (left, 0.0, right, 1.0)

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def pause(self) -> None:
        """Lets a moment pass, never less than half a second."""
        if self._by_habit(self.habits.stalls):
            self._stall()
        self.wait(max(0.5, self.habits.pause * self.rng.lognormal(0, 0.35)))
        self._seen_until = self.time

    def _by_habit(self, share: float) -> bool:
        """Returns True with that chance, and draws no random number if there is none."""
        return bool(share) and self.chance(share)

    def _stall(self) -> None:
        """Stalls the picture from some time in the last action, and waits for it to go on."""
        start = max(self._seen_until, self.time - self.rng.uniform(0.1, 0.8))
        stall = Stall(start, start + self.rng.uniform(0.3, 1.0), self.chance(0.4))
        self.film.stalls.append(stall)
        self.film.notes.append((round(start, 2), f"stalls until {stall.end:.2f}"))
        self.wait(max(0.0, stall.end - self.time))

    def _hurry(self) -> None:
        """Lets the last roll lie in plain view for no longer than the shortest rest."""
        self.note("hurries")
        roll = self.film.rolls[-1]
        self.wait(1.0)  # only to look that far ahead
        self.wait(max(-1.0, self.film.in_plain_view(roll) + SHORTEST_REST - self.time))
        self._seen_until = self.time
        self.reach_early([die.place for die in self.dice if die.spot is not None])

    def roll(self, person: Person, dice: Sequence[Die]) -> None:
        """Throws the dice in that person's usual way."""
        style = self.habits.styles[self.people.index(person) % len(self.habits.styles)]
        if len(dice) > 7 and style in ("cup", "palm"):
            style = "release"
        mishap = str(self.rng.choice(MISHAPS)) if self.chance(self.habits.mishaps) else ""
        self.throw(person, dice, self.rolling, style, mishap)
        self._rolled_at = self.time

    def upset(self) -> None:
        """Bumps the camera, blurs it, moves a shadow or switches a lamp, while play goes on."""
        disturbances, rng = self.film.disturbances, self.rng
        what = str(rng.choice(["bump", "focus", "shadow", "lamp"], p=[0.35, 0.15, 0.3, 0.2]))
        time = self.time + rng.uniform(0, 1.5)
        self.film.notes.append((round(time, 2), what))
        if what == "bump":
            disturbances.bump(time, rng)
        elif what == "focus":
            disturbances.refocus(time, self.scene.camera.zoom * 0.25, rng.uniform(0.5, 1.0))
            self.wait(time + 1.0 - self.time)  # no camera could follow play that it never sees
        elif what == "shadow":
            disturbances.move_shadow(time, rng)
        else:
            disturbances.switch_light(time)

    def fidget(self, person: Person, dice: Sequence[Die]) -> None:
        """Does something that changes no face of these dice and leaves them all in play."""
        rng = self.rng
        what = rng.choice(["hover", "rest", "nudge", "line", "push"][: 5 if dice else 2])
        if what in ("hover", "rest"):
            self.hover(person, self.free_spot(self.middle), rng.uniform(0.4, 2.0), what == "rest")
        elif what == "nudge":
            die = dice[int(rng.integers(len(dice)))]
            spot = die.place + direction(rng.uniform(0, 7)) * rng.uniform(0.6, 3)
            self.slide(person, die, spot if self.is_free(spot, [die]) else die.place)
        elif what == "line":
            self.line_up(person, dice)
        else:
            shift = self.free_spot(self.middle) - np.mean([die.place for die in dice], axis=0)
            shift *= min(1.0, 5 / np.hypot(*shift))
            if all(self.fits(die.place + shift, dice) for die in dice):
                self.push(person, dice, shift)
        self.withdraw(person)

    def fits(self, spot: Floats, ignoring: Sequence[Die]) -> bool:
        """Returns whether a place is free, and in or just beside the middle."""
        seen = self.scene.fractions(spot)
        inside = (seen > np.subtract(self.middle[:2], 0.03)) & (
            seen < np.add(self.middle[2:], 0.03)
        )
        return bool(inside.all()) and self.is_free(spot, ignoring)

    def line_up(self, person: Person, dice: Sequence[Die]) -> None:
        """Slides the dice into a row, by value and almost touching, if there is room for one."""
        pitch = self.rng.uniform(2.15, 2.7) if self.scene.kind == "d6" else 3.1
        askew = 0.04
        if self.habits.tight_rows:
            pitch, askew = 2.02 if self.scene.kind == "d6" else 2.65, 0.01
        for _ in range(40):
            angle = self.rng.integers(4) * np.pi / 2 + self.rng.normal(0, 0.15)
            start = self.free_spot(self.middle)
            row = [start + direction(angle) * pitch * at for at in range(len(dice))]
            if all(self.fits(spot, ()) for spot in row):
                for die, spot in zip(sorted(dice, key=lambda die: die.value), row, strict=True):
                    self.slide(person, die, spot, angle + self.rng.normal(0, askew))
                return

    def between_actions(self, dice: Sequence[Die]) -> None:
        """Pauses, and sometimes lets somebody fidget with these dice or upsets the picture."""
        if self.time == self._rolled_at and self._by_habit(self.habits.haste):
            self._hurry()
            return
        if self.chance(self.habits.upsets / 1.5):
            self.upset()
        self.pause()
        if len(dice) > 1 and self._by_habit(self.habits.tight_rows):
            person = self.people[self.rng.integers(len(self.people))]
            self.line_up(person, dice)
            self.withdraw(person)
            self.pause()
        if self.chance(self.habits.fidgets / 1.5):
            self.fidget(self.people[self.rng.integers(len(self.people))], dice)
            self.pause()
