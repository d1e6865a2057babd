"""The screen that sets up a game of In Security. All that it shows is in its answers."""

from companion.core.errors import GameError
from companion.core.game import check_names
from companion.core.text import tidy
from companion.in_security.rules import FEWEST_PLAYERS, MOST_PLAYERS, InSecurity, Strength
from ui.commands.in_security import (
    AddSeat,
    MoveSeatUp,
    PickPlayer,
    RemoveSeat,
    SeatingCommand,
    StartAsSeated,
)
from ui.commands.starting import StartGame
from ui.control.devices.device import Device
from ui.control.screens.base import Screen
from ui.control.screens.starting import sets_up, start_game
from ui.view.in_security import setup
from ui.view.in_security.seating import SEAT_ANSWERS, seating_view, settled
from ui.view.screen import View
from ui.view.theme import Room


@sets_up(InSecurity.GAME)
class SeatingScreen(Screen):
    commands = SeatingCommand

    def __init__(self, device: Device, answers: dict[str, str]) -> None:
        super().__init__(device)
        journal = self.controller.journal
        self._roster = setup.roster(journal)
        self.answers |= settled(answers or setup.answers_for(setup.last_start(journal)))

    def view(self, room: Room) -> View:
        return seating_view(self.answers, self._roster, room)

    def answered(self, name: str) -> None:
        self.answers |= settled(self.answers)

    def carry_out(self, command: SeatingCommand) -> None:
        seats = list(range(int(self.answers["seats"])))
        match command:
            case PickPlayer(name):
                self._pick(name, seats)
            case AddSeat(computer) if len(seats) < MOST_PLAYERS:
                self._reseat([*seats, None])
                self.answers[f"computer.{len(seats)}"] = Strength.STEADY.value if computer else ""
            case RemoveSeat(seat):
                self._reseat([other for other in seats if other != seat])
            case MoveSeatUp(seat) if seat in seats[1:]:
                self._reseat([*seats[: seat - 1], seat, seat - 1, *seats[seat + 1 :]])
            case StartAsSeated():
                self._start(seats)

    def _pick(self, name: str, seats: list[int]) -> None:
        """Takes a player's seat away, or gives them the first empty one, or a new one."""
        names = [tidy(self.answers[f"name.{seat}"]).casefold() for seat in seats]
        empty = [seat for seat in seats if not names[seat] and not self.answers[f"computer.{seat}"]]
        if name.casefold() in names:
            self._reseat([seat for seat in seats if names[seat] != name.casefold()])
        elif empty:
            self.answers[f"name.{empty[0]}"] = name
        elif len(seats) < MOST_PLAYERS:
            self._reseat([*seats, None])
            self.answers[f"name.{len(seats)}"] = name

    def _reseat(self, order: "list[int | None] | list[int]") -> None:
        """Puts these seats in this order, with all their answers. None is a new, empty one."""
        old, seats = dict(self.answers), [*order, *[None] * MOST_PLAYERS]
        for at, seat in enumerate(seats[:MOST_PLAYERS]):
            self.answers |= {f"{a}.{at}": old.get(f"{a}.{seat}", "") for a in SEAT_ANSWERS}
        moved = {str(seat): str(at) for at, seat in enumerate(order)}
        self.answers["first"] = moved.get(old["first"], "")
        self.answers["seats"] = str(max(FEWEST_PLAYERS, len(order)))
        self.answers |= settled(self.answers)
        self.problems.clear()

    def _start(self, seats: list[int]) -> None:
        """Starts the game. A name that will not do gets the reason beside it."""
        names: dict[str, str] = {}
        self.problems.clear()
        for seat in seats:
            field, stand_in = f"name.{seat}", setup.stand_in(seat).render(self.device.language)
            names[field] = tidy(self.answers[field]) or stand_in
            try:
                check_names(list(names.values()))
            except GameError as error:
                self.problems[field] = error.message
                raise
        start_game(self.device, StartGame(InSecurity.GAME, self.answers | names))
