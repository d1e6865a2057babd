"""Films that are not of In Security: Intrusion rounds, plain throws, and handling with no throw."""

from companion.core.game import Event, Roll
from companion.intrusion.library import shipped_systems
from companion.intrusion.rules import Intrusion, Place, Throw
from companion.intrusion.system import Hacker
from models.training.films.film import Film, TrueEvent
from models.training.films.scene import Scene
from models.training.films.table import Habits, LaidTable


def intrusion(scene: Scene, habits: Habits, rounds: int = 3) -> Film:
    """Returns a Hacker's rolls, in several throws if they own too few dice, and their sorting.

    Each round ends with a `pass`, which stands for whatever the Hacker taps on the screen.
    """
    table = LaidTable(scene, habits, 1)
    rng, film, (person,) = table.rng, table.film, table.people
    pool = int(rng.integers(8, 13))
    dice = [table.new_die() for _ in range(min(pool, int(rng.choice([4, 5, 6, 12]))))]
    film.owned = len(dice)
    film.start = position = Intrusion.start(shipped_systems()[0], [Hacker("Acid", pool)])
    if habits.reserve_in_view:
        table.mark_area()
    table.pause()
    while position.rounds < rounds and position.dice_wanted:
        thrown = dice[: position.dice_wanted]
        table.gather(person, thrown)
        table.roll(person, thrown)
        values = tuple(sorted(die.value for die in thrown))
        event: Event = (Roll if len(thrown) == position.dice_wanted else Throw)(values)
        film.events.append(TrueEvent(film.rolls[-1].time, event))
        position = position.apply(event)
        table.between_actions(thrown)
        if table.chance(0.7):
            values_seen = sorted(set(values), key=values.count, reverse=True)
            for value in values_seen[: rng.integers(1, 3)]:
                table.line_up(person, [die for die in thrown if die.value == value])
            for die in thrown[: rng.integers(3)]:
                table.carry(person, die, table.free_spot(table.aside))
            table.withdraw(person)
            table.pause()
        if position.rolled:
            film.events.append(TrueEvent(table.time, Place()))
            position = position.apply(Place())
    table.pause()
    return film


def throws(scene: Scene, habits: Habits, count: int = 4) -> Film:
    """Returns so many throws of the same dice, with no game. The only style may be `popper` or `tray`."""
    table = LaidTable(scene, habits, 2)
    shaken, how_many = habits.styles == ("tray",), table.rng.integers(1, 7)
    dice = [
        table.new_die(spot=table.free_spot(table.middle) if shaken else None)
        for _ in range(how_many)
    ]
    middle = table.scene.spot(0.5, 0.5)
    if popper := habits.styles == ("popper",):
        dice = dice[:2]
        table.set_popper(dice, middle)
    table.pause()
    for turn in range(count):
        person = table.people[turn % 2]
        if popper:
            table.pop(person, dice, middle)
        elif shaken:
            table.shake_tray(dice, table.rolling)
            table.pause()
        else:
            table.gather(person, dice)
            table.roll(person, dice)
        table.between_actions(() if popper or shaken else dice)
    table.wait(1.0 if habits.haste else 0.0)  # no hand comes for the last roll
    return table.film


def handling(scene: Scene, habits: Habits, seconds: float = 60.0) -> Film:
    """Returns people doing everything with dice except throwing them."""
    table = LaidTable(scene, habits, 3)
    rng = table.rng
    dice = [table.new_die(spot=table.free_spot(table.middle)) for _ in range(rng.integers(1, 7))]
    table.pause()
    while table.time < seconds:
        person, die = table.people[rng.integers(3)], dice[rng.integers(len(dice))]
        lying = [one for one in dice if one.spot is not None]
        what = rng.choice(6, p=[0.38, 0.17, 0.17, 0.1, 0.05, 0.13])
        if die.spot is None or what == 1:
            table.carry(person, die, table.free_spot(table.middle))
        elif what == 0:
            table.fidget(person, lying)
        elif what == 2:
            others = [value for value in die.style.mould.values if value != die.value]
            table.turn_over(person, die, int(rng.choice(others)))
        elif what == 3:
            table.take(person, die)
        elif what == 4:
            table.gather(person, lying)
        else:
            table.upset()
        table.withdraw(person)
        table.pause()
    return table.film
