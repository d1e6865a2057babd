"""A whole game of In Security, played by its rules with the dice on the table."""

from collections.abc import Sequence

from companion.core.game import Event, Roll
from companion.core.record import Record
from companion.in_security import bots
from companion.in_security.moves import Action, Deal, Encrypt, Hack, Job, Lucky, Move, Party, Stash
from companion.in_security.rules import InSecurity, stash_gain, without
from models.training.films.card import LaidCard
from models.training.films.film import Film, TrueEvent
from models.training.films.gestures import Die, Person
from models.training.films.scene import COLOURS, Scene, die_style
from models.training.films.table import Habits, LaidTable

NAMES = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")
WHOLE_GAME = 100  # more turns than a game takes


def in_security(
    scene: Scene, habits: Habits, start: InSecurity | None = None, turns: int = WHOLE_GAME
) -> Film:
    """Returns a game from its opening roll to the win, or to the end of so many turns."""
    start = start or InSecurity.start(NAMES[: scene.random(9).choice([2, 2, 3, 3, 3, 4, 4, 5, 6])])
    game = _Game(scene, habits, start)
    game.open()
    for _ in range(turns):
        if game.position.awaiting:
            game.play_turn()
    while game.position.legal() == [Lucky()]:  # which takes no time at the table
        game.play_turn()
    game.wait(1.0)
    return game.film


def film_record(scene: Scene, habits: Habits, game: Record) -> Film:
    """Returns the film of a recorded game, which must begin with its opening roll."""
    assert isinstance(game.start, InSecurity)
    filmed = _Game(scene, habits, game.start, game.events)
    filmed.open()
    while len(filmed.film.events) < len(game.events):
        filmed.play_turn()
    filmed.wait(1.0)
    return filmed.film


class _Game(LaidTable):
    """Plays the events that it is given, and chooses its own when there are no more."""

    def __init__(
        self, scene: Scene, habits: Habits, start: InSecurity, given: Sequence[Event] = ()
    ) -> None:
        super().__init__(scene, habits, len(start.players))
        self.film.start = self.position = start
        self._given = given
        self.card = LaidCard(self) if scene.card else None
        self.pool: list[Die] = []
        self.reserve = []
        for _ in range(6):
            spot = self.card.spot_in("card") if self.card else None
            if habits.reserve_in_view and not self.card:
                self.mark_area()
                spot = self.free_spot(self.aside)
            self.reserve.append(self.new_die(spot=spot))
        self.score_dice = []
        for _ in start.players[: habits.score_dice]:
            own = die_style(self.rng, "d6", str(self.rng.choice(list(COLOURS))))
            die = self.new_die(scene.dice if self.chance(0.3) else own)
            die.value, die.spot = 1, self.free_spot(self.edge)
            die.track.jump(-1, die.lying_at(die.spot))
            self.score_dice.append(die)

    def _play(self, event: Event, time: float) -> None:
        self.film.events.append(TrueEvent(time, event))
        self.position = self.position.apply(event)

    def open(self) -> None:
        self.pause()
        self._throw_pool(1, [])

    def _throw_pool(self, count: int, before: list[Event]) -> None:
        person = self.people[self.position.turn]
        added = [self.reserve.pop(0) for _ in range(count - len(self.pool))]
        if self.pool and self.chance(self.habits.fidgets / 3):
            for die in added:
                self.carry(person, die, self.free_spot(self.middle))
            self.withdraw(person)
            self.pause()
        self.pool += added
        if len(self.pool) > 3 and self.chance(self.habits.fidgets / 3):  # in two handfuls
            self.gather(person, self.pool[:2])
            self.withdraw(person)
            self.wait(self.rng.uniform(0.1, 0.6))
        self.gather(person, self.pool)
        for given in self._given[len(self.film.events) + len(before) :][:1]:
            assert isinstance(given, Roll)
            self.loaded = self.rng.permutation(given.dice).tolist()
        self.roll(person, self.pool)
        for event in (*before, Roll(tuple(sorted(die.value for die in self.pool)))):
            self._play(event, self.film.rolls[-1].time)
        self.between_actions(self.pool)

    def play_turn(self) -> None:
        seat = self.position.turn
        move = self._choose()
        if isinstance(move, Hack):
            self._throw_pool(self.position.hack_size, [move])
            move = self._choose()
        if isinstance(move, Action):
            self._act(self.people[seat], move)
        self._play(move, self.time)
        if seat < len(self.score_dice) and self.chance(0.6):
            self._keep_score(self.people[seat], self.score_dice[seat], seat)
        if isinstance(move, Action):
            self.between_actions(self.pool)

    def _choose(self) -> Move:
        """Returns a steady player's move, or as often any move, of those that a table can show."""
        for given in self._given[len(self.film.events) :][:1]:
            assert isinstance(given, Move)
            return given
        position = self.position
        legal = [move for move in position.legal() if self._sensible(move)]
        if Hack() in legal and self.chance(0.25):
            return Hack()
        moves = [move for move in bots.steady(position) if move in legal and self.chance(0.6)]
        if not moves:
            kinds = list(dict.fromkeys(type(move) for move in legal))
            kind = kinds[self.rng.integers(len(kinds))]
            moves = [move for move in legal if type(move) is kind]
            if kind is Encrypt and self.chance(0.35):
                return Encrypt()
        return moves[self.rng.integers(len(moves))]

    def _sensible(self, move: Move) -> bool:
        """Returns False for the smaller Stash, and for a Deal declined on the card's Deal box."""
        if isinstance(move, Stash):
            rest = without(self.position.pool, 1)
            gain, other = (
                stash_gain(rest, way, False) for way in (move.identical, not move.identical)
            )
            return gain >= other
        return not (self.card and move == Deal(trade=False) and self.position.player.access > 1)

    def _from_pool(self, value: int) -> Die:
        dice = [die for die in self.pool if die.value == value]
        return dice[self.rng.integers(len(dice))]

    def _act(self, person: Person, move: Action) -> None:
        zone = str(move).split()[0]
        if isinstance(move, Party):
            zone += f" {[player.name for player in self.position.players].index(move.target) + 1}"
        self._remove(person, self._from_pool(move.face), zone)
        if isinstance(move, Job | Encrypt) and move not in (Job(), Encrypt()) and self.chance(0.5):
            self.withdraw(person)
            self.pause()
        if isinstance(move, Job) and move.removed:
            self._remove(
                person, self._from_pool(move.removed), zone if self.chance(0.5) else "card"
            )
        if isinstance(move, Encrypt) and move.turned:
            self.turn_over(person, self._from_pool(move.turned[0]), move.turned[1])
        self.withdraw(person)

    def _remove(self, person: Person, die: Die, zone: str) -> None:
        """Moves a die from the pool to the reserve, wherever this table keeps that."""
        self.pool.remove(die)
        self.reserve.append(die)
        if self.card:
            self.carry(person, die, self.card.make_room(person, zone))
        elif self.habits.reserve_in_view:
            self.carry(person, die, self.free_spot(self.aside))
        elif person.covers and self.chance(0.5):
            self.gather(person, [die])  # the hand stays, and may take a second die with it
        else:
            self.take(person, die)

    def _keep_score(self, person: Person, die: Die, seat: int) -> None:
        """Turns a player's score die to their Access Level, or else moves it along its track."""
        self.wait(self.rng.uniform(0, 0.6))
        if die.value != (level := self.position.players[seat].access):
            self.turn_over(person, die, level)
        else:
            spots = [self.free_spot(self.edge) for _ in range(4)]
            self.slide(person, die, min(spots, key=lambda spot: abs(spot - die.place).sum()))
        self.withdraw(person)
