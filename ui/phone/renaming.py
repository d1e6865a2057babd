"""Keeps each phone's seat with its person, whatever they are called in the game on the table."""

from collections.abc import Callable
from contextlib import suppress

from companion.core.errors import GameError
from companion.core.games import game_of
from companion.core.seating import renames
from companion.storage.renames import Renames
from companion.storage.table import Step, Table
from ui.control.controller import Controller
from ui.phone.devices import Devices


def names_in(table: Table) -> dict[str, str]:
    """Returns the name of everyone in a game, computers included, by its casefolded form."""
    return {name.casefold(): name for name in game_of(table.start).names(table.position)}


class Renaming:
    """Follows renames whether or not the phone is connected, and while no phones are served.

    `moved` is called with a device's code and its player's new name. `changed` is called after that,
    whenever the people on the table are others, and says whether that is for a new game.
    """

    def __init__(
        self,
        controller: Controller,
        devices: Devices,
        moved: Callable[[str, str], object],
        changed: Callable[[bool], object],
    ) -> None:
        self._controller, self._devices = controller, devices
        self._moved, self._changed = moved, changed
        self._table: Table | None = None  # the one that is on the table, or was last
        self._steps: list[Step] = []  # that it had when it was last looked at
        self._people: object = None
        controller.games_changed.connect(self._follow_table)
        self._follow_table()

    def _follow_table(self) -> None:
        before, game = self._table, self._controller.current
        if not game or game.table is before:
            return
        if before:
            self._follow_steps()
            before.listeners.remove(self._steps_changed)
            with suppress(GameError):  # the journal cannot be read just now
                self._follow_roster(before, game.table)
        self._table, self._steps, self._people = game.table, list(game.table.steps), None
        game.table.listeners.append(self._steps_changed)
        self._changed(True)

    def _steps_changed(self) -> None:
        self._controller.clock.call_soon(self._follow_steps)  # once the game has caught up

    def _follow_steps(self) -> None:
        """Follows a correction that renames someone in the game, or the undoing of one."""
        table = self._table
        assert table
        game, old, self._steps = game_of(table.start), self._steps, list(table.steps)
        people = [*game.names(table.position)], [*game.players(table.position)]
        if people != self._people:
            self._people = people
            changes = {} if game.turnless else renames(table.start, old, self._steps)
            self._move({was.casefold(): now for was, now in changes.items()})
            self._changed(False)

    def _follow_roster(self, before: Table, table: Table) -> None:
        """Finds the people of one game in the next, if the roster has renamed them in between."""
        roster = Renames(self._controller.journal)

        def by_present_name(one: Table) -> dict[str, str]:
            begun = self._controller.journal.begun(one.id)
            return {roster.now(n, begun, one.id).casefold(): n for n in names_in(one).values()}

        old, new = by_present_name(before), by_present_name(table)
        self._move({old[person].casefold(): new[person] for person in old.keys() & new.keys()})

    def _move(self, new_names: dict[str, str]) -> None:
        for code, name in self._devices.seats().items():
            if new_names.get(name.casefold(), name) != name:
                self._moved(code, new_names[name.casefold()])
