"""A simulated player, who knows what really happened, answers the app, and counts their taps."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from benchmarks.following.game import FollowedGame
from companion.core.game import Event, Position, Roll
from companion.following.follower import FollowState
from companion.in_security.moves import Deal, Documents, Encrypt, Hack, Lucky, Party, Password
from companion.intrusion.rules import Place
from companion.storage.table import Table
from models.training.films.film import Film
from ui.commands.play import ClearRoll

REACTION = 0.5  # seconds before a player answers, or can expect the app to have seen something
PATIENCE = 2  # later turns after which a wrong or missing event counts as left standing
VERDICTS = ("right", "asked", "missed", "wrong")
"""Of a turn, from best to worst.

right: entered as it happened, with no tap but a real choice.
asked: the app asked or warned, and the player put it right.
missed: not entered, and the app said nothing.
wrong: a wrong event was left standing, and the app said nothing.
"""


def positions_of(start: Position, events: Iterable[Event]) -> list[Position]:
    """Returns the position after each event."""
    return list(accumulate(events, lambda position, event: position.apply(event), initial=start))[
        1:
    ]


def agreed(table: Table, positions: Sequence[Position]) -> int:
    """Returns how many of a game's first events lead to these positions. Equal Stashes are alike."""
    pairs = enumerate(zip(table.steps, positions, strict=False))
    differing = (at for at, (step, true) in pairs if step.after != true)
    return next(differing, min(len(table.steps), len(positions)))


class Player:
    """Looks at the game after each frame. A `prompt` one taps a real choice without being asked."""

    def __init__(
        self, film: Film, game: FollowedGame, prompt: bool, log: Callable[[str], None]
    ) -> None:
        self.film, self.game, self.prompt, self.log = film, game, prompt, log
        self.events = [event for _, event in film.events]
        self.positions = positions_of(film.start, self.events)
        self.turn_of: list[int] = []  # for each event
        turn = 0
        for event in self.events:
            self.turn_of.append(turn)
            hacking = film.start.GAME == "in-security" and isinstance(event, Hack | Roll)
            turn += not hacking and not isinstance(event, Place)
        self.verdicts = ["right"] * max(1, turn)
        self.taps = self.real_choices = 0
        self._shown, self._since = None, 0.0

    def look(self, time: float, ended: bool = False) -> bool:
        """Does the one thing that a player would do now, and returns whether there was one."""
        state, at = self.game.follower.state, agreed(self.game.table, self.positions)
        if (shown := (state.choices, state.to_check, state.repair, at)) != self._shown:
            self._shown, self._since = shown, time
        happened = sum(ended or true.time <= time for true in self.film.events)
        since = max(self._since, self.film.events[at].time) if at < happened else self._since
        noticed = ended or time - since >= REACTION
        wrong = at < len(self.game.table.steps)
        if not wrong and at < happened:
            event = self.events[at]
            if isinstance(event, Place):
                self.game.tap(0, [event])
                return True
            due = state.blocked or self._overdue(at, time) or (noticed and self._taps_early(at))
            if due and event in state.choices:
                self._choose(at)
                return True
            roll = at + isinstance(event, Hack)
            about_it = state.blocked or self._since > self.film.events[at].time - REACTION
            if state.to_check and about_it and noticed and isinstance(self.events[roll], Roll):
                self._check(at, roll)
                return True
        if not wrong and at >= happened:
            if state.blocked and state.to_check and noticed and not ended:
                self.log("TAP turns down a roll that nobody made")
                self._judge(at, "asked", taps=1)
                self.game.apply(ClearRoll())
            return False
        stuck = state.blocked and noticed and not self._under_way(time)
        if ended or stuck or self._overdue(at, time):
            silent = not self._warns(state) and (wrong or not state.blocked)
            self._put_right(at, happened, ("wrong" if wrong else "missed") if silent else "asked")
            return True
        return False

    @staticmethod
    def _warns(state: FollowState) -> bool:
        """Returns whether the screen says that something is amiss. A question of choice does not."""
        remark = state.note and not state.choices and "Lucky" not in str(state.note)
        return bool(state.repair or state.to_check or remark)

    def _under_way(self, time: float) -> bool:
        """Returns whether a hand is in the picture."""
        return any(track.at(time)[0].look for track in self.film.hands)

    def _overdue(self, at: int, time: float) -> bool:
        later = [true for true in self.film.events[at + 1 :] if true.time + REACTION <= time]
        if any(isinstance(true.event, Place) for true in later):
            return True
        ended = [true for true in later if not isinstance(true.event, Hack | Roll | Lucky)]
        own_end = at < len(self.events) and isinstance(self.events[at], Hack | Roll)
        return len(ended) >= PATIENCE + own_end

    def _is_real_choice(self, at: int) -> bool:
        """Returns whether the dice cannot show which move this is."""
        event = self.events[at]
        if self.film.scene.card:
            return False
        if isinstance(event, Party):
            return len(self.film.start.players) > 2
        return isinstance(event, Documents | Password | Deal) or event == Encrypt()

    def _taps_early(self, at: int) -> bool:
        return self.prompt and self._is_real_choice(at)

    def _judge(self, at: int, verdict: str, taps: int = 0) -> None:
        turn = min(self.turn_of[min(at, len(self.events) - 1)], len(self.verdicts) - 1)
        self.verdicts[turn] = max(self.verdicts[turn], verdict, key=VERDICTS.index)
        self.taps += taps

    def _choose(self, at: int) -> None:
        real = self._is_real_choice(at)
        self.log(f"{'tap' if real else 'TAP needless'} {self.events[at]}")
        self.real_choices += real
        self._judge(at, "right" if real else "asked", taps=1)
        self.game.tap(0, [self.events[at]])

    def _check(self, at: int, roll: int) -> None:
        """Confirms a roll with one tap, and one more for each die that was not read right."""
        read = Counter(die.value for die in self.game.follower.state.to_check)
        misread = (Counter(self.events[roll].dice) - read).total()
        self.log(f"TAP checks {self.events[roll]}, offered as {list(read.elements())}")
        self._judge(at, "asked", taps=1 + misread)
        self.game.tap(0, self.events[at : roll + 1])

    def _put_right(self, at: int, happened: int, verdict: str) -> None:
        """Undoes the game to its first wrong event, and taps in all that has happened since."""
        entered: list[Event] = [step.event for step in self.game.table.steps[at:]]
        true = self.events[at:happened]
        self.log(f"{verdict.upper()}: has {[*map(str, entered)]}, should have {[*map(str, true)]}")
        self._judge(at, verdict, taps=len(entered) + len(true))
        for index, event in enumerate(true):
            if entered[index : index + 1] != [event] and not isinstance(event, Place):
                self._judge(at + index, "missed" if verdict != "asked" else verdict)
        self.game.tap(len(entered), true)
