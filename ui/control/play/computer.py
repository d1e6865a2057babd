"""Plays the computers' seats."""

import random
from collections.abc import Callable

from companion.core.game import Event, Source
from companion.core.games import game_of
from companion.storage.table import Table
from ui.control.scheduling.clock import Clock, Timer

PAUSE = 1.2  # seconds before each move, so that people can follow
HANDLING_PAUSE = 4.0  # after a move that the camera saw, which a hand may not have finished


class ComputerSeats:
    """Plays each computer's turn after a pause. After an undo it waits, so that people can undo more.

    `rolls` says whether computers roll virtually. `on_due` is called when `play` should be.
    """

    def __init__(
        self,
        table: Table,
        clock: Clock,
        rng: random.Random,
        rolls: Callable[[], bool],
        on_due: Callable[[], object],
    ) -> None:
        self._table, self._clock, self._rng = table, clock, rng
        self._rolls, self._on_due = rolls, on_due
        self.waiting_for = set[object]()  # the open sheets in which the game is being corrected
        self._timer: Timer | None = None
        self._timed: int | None = None  # the version that the timer is running for
        self._held: int | None = None  # the version at which they were told to wait

    @property
    def acting(self) -> bool:
        """Says whether the next event is a computer's to make."""
        position = self._table.position
        seated = game_of(position).computer(position) is not None
        return seated and (self._rolls() or not position.dice_wanted)

    @property
    def waiting(self) -> bool:
        """Says whether a computer is to move, but will not until someone tells it to."""
        held = self._held == self._table.version
        return self.acting and bool(held or self._table.undone or self.waiting_for)

    def hold(self) -> None:
        """Makes them wait until the game next changes, so that someone can read a lesson."""
        self._held = self._table.version

    def schedule(self, handling: bool) -> None:
        """Starts or stops the pause before the next move, as the game now needs."""
        wanted = self._table.version if self.acting and not self.waiting else None
        if wanted != self._timed:
            self.stop()
            self._timed = wanted
            if wanted is not None:
                self._timer = self._clock.call_later(
                    HANDLING_PAUSE if handling else PAUSE, self._on_due
                )

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._timed = None

    def play(self) -> None:
        self.waiting_for.clear()  # or a phone that was put down with a sheet open would stop them
        if self.acting:
            self._table.play(self._event())

    def _event(self) -> Event:
        position = self._table.position
        game = game_of(position)
        if position.dice_wanted:
            dice = self._rng.choices(range(1, position.sides + 1), k=position.dice_wanted)
            return game.roll(position, tuple(sorted(dice)), Source.VIRTUAL)
        choose = game.computer(position, self._table.steps)
        assert choose
        return choose(self._rng)
