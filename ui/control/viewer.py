"""One screen's connection to a game: the views that it gets, and the commands that it sends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.core.errors import GameError, Illegal, Outdated, require_range
from companion.core.game import LONGEST_NAME, Source
from companion.core.messages import msg
from companion.core.seating import renames
from companion.core.text import tidy
from companion.storage.table import Step
from ui import commands
from ui.commands import Command, Stamp
from ui.control import history, lobby
from ui.control.access.roles import HOST, HackerRole, Role
from ui.control.access.terms import Terms
from ui.control.controller import Controller
from ui.control.play.arranging import Layout
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.play.views import game_view
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Attempt
from ui.stored.table_state import Loan
from ui.view.blocks import Action, Blocks, Dialog, restricted
from ui.view.play import corrections, lending
from ui.view.play.draft import Draft
from ui.view.play.game_view import Announcement, GameView
from ui.view.play.rules import rules_page
from vision.crops import Pixels
from vision.images import MOST_PIXELS
from vision.reading import Reading


class Viewer:
    """Holds what belongs to one screen alone: its role, its unconfirmed move, and its advice.

    With `follows` it turns to each game that becomes the Controller's current one. Otherwise it
    stays with `game` until that is closed, or until it opens another itself. A screen that has a
    `name` finds its unconfirmed move again after a restart, and can be handed to a Hacker.
    """

    def __init__(
        self,
        controller: Controller,
        game: OpenGame | None = None,
        follows: bool = False,
        name: str = "",
    ) -> None:
        self._controller, self._follows, self._name, self._role = controller, follows, name, HOST
        self.game: OpenGame | None = None
        self._current = controller.current  # as it last saw it
        self.changed: Signal[[]] = Signal()
        self.renamed: Signal[[Role]] = Signal()  # its player now has another name
        self._steps: list[Step] = []  # of the game, when it last looked
        self.interruptions = 0  # counts the changes of the stamp that came from elsewhere
        self._layout: Layout | None = None
        self._asked = False
        self._stamp, self._sending = Stamp(), False
        self._typed: list[Stamp] = []  # the states that its own run of typed dice has gone through
        self._view: GameView | None = None
        controller.games_changed.connect(self._games_changed)
        controller.settings_changed.connect(self._update)
        self.show(self._own_game() if follows or self.loan else game)

    @property
    def loan(self) -> Loan | None:
        """Returns the run that this screen is held to, while it is handed over."""
        return self._controller.table_state.loan(self._name)

    @property
    def role(self) -> Role:
        if not self.loan:
            return self._role
        usual = Terms(advice=self._controller.settings.now.advice != "off")
        return HackerRole(terms=(self.game and self.game.terms) or usual)

    @property
    def view(self) -> GameView | None:
        """Returns what to draw now, or None if there is no game."""
        if self._view is None and self.game and self._layout:
            settings, advice = self._controller.settings.now, self._asked if self._advised else None
            view = game_view(
                self.game, settings, self.role, self._layout.now, advice, bool(self._name)
            )
            self._view = replace(view, menu=(*view.menu, lending.TAKE_BACK)) if self.loan else view
        return self._view

    @property
    def announcement(self) -> Announcement:
        return self.game.announcer.latest if self.game else Announcement()

    @property
    def trouble(self) -> Blocks:
        """Returns what this screen is told while games are not being saved, or were damaged."""
        storage, role = self._controller.storage, self.role
        told = role == HOST or (storage.journal.notice and not isinstance(role, HackerRole))
        return storage.trouble if told else ()

    def record(self) -> str:
        """Returns the record of its game. Only the GM's holds a reward that has not been won."""
        return self.open_game().table.record(secret=self.role == HOST)

    def set_role(self, role: Role) -> None:
        self._role, self._asked = role, False
        if self._follows and role != HOST:  # the GM may have been looking at a Hacker's run
            self.show(self._own_game())
        self._update()

    def show(self, game: OpenGame | None) -> None:
        before, self.game = self.game, game
        if before is not game:
            if game:
                game.changed.connect(self._update)
            if before:
                before.changed.disconnect(self._update)
                self._controller.release(before)
            self._update()

    def close(self) -> None:
        self._controller.games_changed.disconnect(self._games_changed)
        self._controller.settings_changed.disconnect(self._update)
        self.show(None)

    def send(self, command: Command, stamp: Stamp | None = None) -> Dialog | None:
        """Carries out a command that was chosen from the view with this stamp. Raises GameError.

        Returns the dialog to open next, if the command has one for an answer.
        """
        if isinstance(command, commands.TakeDeviceBack):
            self._take_back(command.name)
            return None
        self.role.require(command, self.game.table if self.game else None)
        self._sending = True
        try:
            if isinstance(command, lobby.LobbyCommand):
                return self._send_to_lobby(command, stamp)
            game = self.open_game()
            if isinstance(command, commands.TrialCommand):
                self._try(game, command)
                return None
            return self._send_to(game, command, stamp or game.stamp)
        finally:
            self._sending = False

    def ask(
        self, command: commands.HistoryCommand, done: Callable[[Dialog], object], attempt: Attempt
    ) -> None:
        """Sends a command that may take a while, and has its answer given to `done`."""
        self.role.require(command, self.game.table if self.game else None)
        seen = None if self.role == HOST else self._controller.is_public
        self._controller.storage.study(partial(history.answer, command, seen=seen), done, attempt)

    def read_photo(
        self,
        photo: Path | bytes,
        stamp: Stamp | None = None,
        most_pixels: int = MOST_PIXELS,
        attempt: Attempt | None = None,
    ) -> None:
        """Reads a photo of the roll that is due, in the background. `attempt` learns how that ends."""
        game = self.open_game()
        game.require_roll(shown := stamp or game.stamp)
        self.role.require(commands.EnterRoll(), game.table)

        def done(reading: Reading, pixels: Pixels) -> None:
            game.read_photo(Draft.of(reading, pixels, Source.PHOTO), shown)

        due = game.entry.expected or None
        self._controller.recognition.read(photo, game.kind, done, most_pixels, attempt, due)

    def close_up(self, slot: int) -> Pixels | None:
        """Returns one die of the roll that is being checked, or was just read, enlarged."""
        draft = (self.game.entry.draft or self.game.entry.just_read) if self.game else None
        return draft.close_up(slot) if draft and 0 <= slot < len(draft.slots) else None

    def open_game(self) -> OpenGame:
        if self.game is None:
            raise Outdated(msg("This game is no longer open."))
        return self.game

    @property
    def _advised(self) -> bool:
        """Says whether this screen may have advice now. A seated player's is theirs alone."""
        game, controller = self.game, self._controller
        if game and isinstance(self.role, HackerRole):
            return game.advice.available and self.role.terms.advice
        if not game or controller.settings.now.advice == "off" or game.computers.acting:
            return False
        position = game.table.position
        seated = game.trial is None and any(role.has_turn(position) for role in controller.seated)
        return game.advice.available and (
            self.role.has_turn(position) or (self.role.runs_table and not seated)
        )

    def _send_to_lobby(self, command: lobby.LobbyCommand, stamp: Stamp | None) -> Dialog | None:
        about_shown = commands.StartGame | commands.HandOver | commands.SetDiceOwned
        if isinstance(command, about_shown) and stamp and stamp.game != self._stamp.game:
            raise Outdated(MOVED_ON)
        answer = lobby.carry_out(self._controller, command, self.game, self.role == HOST)
        if not isinstance(answer, OpenGame):
            return answer
        self.show(answer)
        return None

    def _send_to(self, game: OpenGame, command: Command, stamp: Stamp) -> Dialog | None:
        table, presenter = game.table, game.presenter
        if isinstance(command, commands.GameCommand):
            self._apply(game, command, stamp)
            return None
        if isinstance(command, commands.ShowLog):
            return corrections.log(
                table.steps, command.count, lambda at: self._allows(commands.ChooseCorrection(at))
            )
        if isinstance(command, commands.ShowRules):
            house = presenter.house_rules(table.position)
            return rules_page(presenter.name, presenter.rules(house))
        game.check(stamp)
        match command:
            case commands.ShowCorrections(topic):
                game.hold_computers()
                page = presenter.corrections(table.position, topic)
                return page and replace(page, blocks=restricted(page.blocks, self._allows, True))
            case commands.ChooseCorrection(at, die):
                game.hold_computers()
                return corrections.choices(at, game.step(at), die)
            case commands.PreviewCorrection(at, move):
                return corrections.preview(table, at, game.correction(at, move))
            case commands.Rematch() if game.guide:
                self.show(self._controller.guided(game.game.id))
            case commands.Rematch():
                self.show(self._controller.rematch(table, bool(game.demo)))
            case commands.AskAdvice():
                if not self._advised:
                    raise Illegal(msg("Advice is switched off at this table."))
                self._asked = True
            case commands.ConfirmMove(move) if self._layout:
                game.apply(commands.Play(self._layout.confirmed(move)), by=self.role)
            case _ if self._layout and isinstance(command, commands.LayoutCommand):
                self._layout.apply(command)
            case commands.LendDevice(pin):
                self._lend(game, tidy(pin))
        self._update()
        return None

    def _allows(self, action: Action) -> bool:
        return not isinstance(action, Command) or self.role.allows(action, self.open_game().table)

    def _own_game(self) -> OpenGame | None:
        """Returns the run that this screen is held to, or else the game on the table."""
        if not self.loan:
            return self._controller.current
        with suppress(GameError):
            return self._controller.load(self.loan.game)
        return None

    def _lend(self, game: OpenGame, pin: str) -> None:
        if not (self._name and game.is_gms):
            raise Illegal(msg("This game cannot be handed out."))
        require_range(msg("The length of the PIN"), len(pin), lending.SHORTEST_PIN, LONGEST_NAME)
        self._controller.table_state.set_loan(self._name, Loan(game.table.id, pin))

    def _take_back(self, pin: str) -> None:
        if self.loan and tidy(pin) != self.loan.pin:
            raise Illegal(msg("That is not the PIN."))
        self._controller.table_state.set_loan(self._name, None)
        self.set_role(self._role)

    def _try(self, game: OpenGame, command: commands.TrialCommand) -> None:
        match command:
            case commands.TryFromHere(game.table.id, at):
                self.show(self._controller.try_from(game.table, at, self.role.name))
            case commands.TryAgain() if game.trial is not None:
                game.try_again()
            case commands.StopTrying() if game.trial is not None:
                self.show(self._controller.current if self._follows else None)
            case _:
                raise Outdated(MOVED_ON)

    def _apply(self, game: OpenGame, command: commands.GameCommand, stamp: Stamp) -> None:
        """Applies a command. Dice may be typed faster than the views come back, if nobody cuts in."""
        run = self._typed if self._typed[-1:] == [game.stamp] else [game.stamp]
        ahead = isinstance(command, commands.AddDie | commands.EnterRoll | commands.ClearRoll)
        game.apply(command, game.stamp if ahead and stamp in run else stamp, self.role)
        typing = isinstance(command, commands.AddDie) and game.counts()
        self._typed = [*run, game.stamp] if typing else []

    def _games_changed(self) -> None:
        before, self._current = self._current, self._controller.current
        closed = self.game and self.game.closed
        if self._follows and not self.loan and (closed or self._current is not before):
            self.show(self._current)
        elif closed:
            self.show(None)

    def _follow_rename(self, game: OpenGame, same_game: bool) -> None:
        """Keeps this screen with its player when they are renamed, or that is undone."""
        old, self._steps = self._steps, list(game.table.steps)
        if same_game and self.role.kind == "player":
            names = renames(game.table.start, old, self._steps)
            for was, now in names.items():
                if was.casefold() == self.role.name.casefold():
                    self._role = Role("player", now)
                    self.renamed.emit(self.role)
                    return

    def _update(self) -> None:
        game, before = self.game, self._stamp
        self._stamp = stamp = game.stamp if game else Stamp()
        self.interruptions += stamp != before and not self._sending
        if game and (stamp.game, stamp.version) != (before.game, before.version):
            self._layout, self._asked = (
                Layout(game, self._controller.table_state, self._name),
                False,
            )
            self._follow_rename(game, stamp.game == before.game)
        self._asked = self._advised and (
            self._asked or self._controller.settings.now.advice == "always"
        )
        if game and self._asked:
            game.advice.request()
        self._view = None
        self.changed.emit()
