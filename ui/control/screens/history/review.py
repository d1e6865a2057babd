"""The review of a game, as it stood when the review was opened."""

from collections.abc import Sequence
from functools import partial

from companion.core.errors import Illegal, Outdated
from companion.core.game import Position, Step
from companion.core.games import game_of
from companion.history.review import is_decided, review
from ui.commands import Command, Stamp
from ui.commands.history import ScrubReview, ShowPosition, ShowReview, StepReview, TryFromHere
from ui.control.access.roles import FOR_THE_TABLE, HOST, NOT_ALLOWED, HackerRole
from ui.control.devices.device import NOT_ON_SCREEN, Device
from ui.control.devices.handlers import handles
from ui.control.play.open_game import MOVED_ON
from ui.control.screens.base import Screen
from ui.control.screens.play.screen import PlayScreen
from ui.view.history.position import ReviewedGame
from ui.view.history.review import position_of, review_view
from ui.view.screen import View
from ui.view.theme import Room


def _reviewed(start: Position, steps: Sequence[Step]) -> ReviewedGame:
    adviser = game_of(start).adviser()
    return ReviewedGame(start, steps, review(adviser, steps) if adviser and steps else None)


@handles(ShowReview)
class ReviewScreen(Screen):
    commands = ShowPosition | StepReview | ScrubReview | TryFromHere

    def __init__(self, device: Device, command: ShowReview) -> None:
        super().__init__(device)
        shown = device.find(PlayScreen)
        self._over = shown if shown and command.id in ("", shown.game.table.id) else None
        if self._over:
            self._table = self._over.game.table
        elif not command.id:
            raise Outdated(NOT_ON_SCREEN)
        elif not device.role.runs_table:
            raise Illegal(NOT_ALLOWED if isinstance(device.role, HackerRole) else FOR_THE_TABLE)
        else:
            self._table = device.controller.table_for(device.role, command.id)
        if self._is_forbidden_advice():
            raise Illegal(NOT_ALLOWED)
        self._steps = tuple(self._table.steps)
        self._work = partial(_reviewed, self._table.start, self._steps)
        self._at: int | None = None  # until a position is chosen
        self.listen(self.controller.games_changed)
        if self._over:
            self.listen(self._over.game.changed)

    def view(self, room: Room) -> View | None:
        if self._is_forbidden_advice() or not self._may_see():
            return None
        game = self.later(self._work)
        if game and self._at is None:
            turning_points = game.review.turning_points if game.review else []
            self._at = position_of(turning_points[0]) if turning_points else 0
        id = self._table.id
        may_try = self.device.allows(TryFromHere(id, 0))
        return review_view(room, game, self._at or 0, id if may_try else None)

    def allows(self, command: Command) -> bool:
        return not (isinstance(command, TryFromHere) and self.device.role.kind == "watcher")

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        if not self.allows(command):
            raise Illegal(FOR_THE_TABLE)

    def carry_out(self, command: Command) -> PlayScreen | None:
        match command:
            case TryFromHere(id, at):
                table = self._table
                if id != table.id or tuple(table.steps[:at]) != self._steps[:at]:
                    raise Outdated(MOVED_ON)
                tried = self.controller.try_from(table, at, self.device.role.name)
                return PlayScreen(self.device, tried)
            case ShowPosition(at):
                self._turn_to(at)
            case StepReview(by):
                self._turn_to((self._at or 0) + by)
            case ScrubReview(path=(_, _, across, _)):
                self._turn_to(round(min(1, max(0, across)) * len(self._steps)))
        return None

    def _turn_to(self, at: int) -> None:
        self._at = max(0, min(len(self._steps), at))

    def _is_forbidden_advice(self) -> bool:
        """Says whether a review would advise a Hacker in an unfinished run that allows no advice."""
        role = self.device.role
        going = not is_decided(self._table.position)
        return isinstance(role, HackerRole) and going and not role.terms.advice

    def _may_see(self) -> bool:
        """Says whether the game is still for this device's eyes. The GM may take a run away."""
        table, role, over = self._table, self.device.role, self._over
        if role == HOST or (over and (over.game.private or isinstance(role, HackerRole))):
            return True
        return self.controller.table_state.is_public(table.id, table.start.GAME)
