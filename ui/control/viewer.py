"""One screen's connection to a game: the views that it gets, and the commands that it sends."""

from pathlib import Path

from companion import record
from companion.errors import Illegal, Outdated, require_range
from companion.game import Source
from companion.games import game_named
from companion.intrusion.system import MOST_DICE
from companion.messages import msg
from companion.table import Step
from ui import commands
from ui.commands import Command, Stamp
from ui.control.controller import Controller
from ui.control.open_game import MOVED_ON, OpenGame
from ui.control.signal import Signal
from ui.control.views import game_view
from ui.control.worker import Attempt
from ui.view import corrections
from ui.view.blocks import Dialog
from ui.view.draft import Draft
from ui.view.game_view import Announcement, GameView
from ui.view.presenter import Arrangement, all_presenters
from vision.crops import Pixels
from vision.images import MOST_PIXELS
from vision.reading import Reading


class Viewer:
    """Holds what belongs to one screen alone: its unconfirmed move, and whether it asked for advice.

    With `follows` it shows whichever game is the Controller's current one. Otherwise it stays with
    `game` until that is closed, or until it starts another itself.
    """

    def __init__(
        self, controller: Controller, game: OpenGame | None = None, follows: bool = False
    ) -> None:
        self._controller, self._follows = controller, follows
        self.game: OpenGame | None = None
        self.changed: Signal[[]] = Signal()
        self._arrangement, self._asked, self._version = Arrangement(), False, -1
        self._view: GameView | None = None
        controller.games_changed.connect(self._games_changed)
        controller.settings_changed.connect(self._update)
        self.show(controller.current if follows else game)

    @property
    def view(self) -> GameView | None:
        """Returns what to draw now, or None if there is no game."""
        if self._view is None and self.game:
            settings = self._controller.settings.now
            self._view = game_view(self.game, settings, self._arrangement, self._asked)
        return self._view

    @property
    def announcement(self) -> Announcement:
        return self.game.announcer.latest if self.game else Announcement()

    def show(self, game: OpenGame | None) -> None:
        before, self.game = self.game, game
        if before is not game:
            self._version = -1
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
        controller = self._controller
        match command:
            case commands.StartGame(id, answers):
                if stamp and stamp.game != (self.game.table.id if self.game else ""):
                    raise Outdated(MOVED_ON)
                start = all_presenters()[game_named(id).id].start(answers, controller.rng)
                self.show(controller.begin(start))
            case commands.SetDiceOwned(count):
                require_range(msg("The number of dice"), count, 1, MOST_DICE)
                controller.change_settings(d10_owned=count)
            case commands.SetFollowing(on):
                controller.change_settings(follow_moves=on)
            case commands.PreviewCorrection(at, move):
                game = self._open_game()
                game.check(stamp or game.stamp)
                return corrections.preview(game.table, at, game.correction(at, move))
            case _:
                game = self._open_game()
                self._send_to(game, command, stamp or game.stamp)
        return None

    def read_photo(
        self,
        photo: Path | bytes,
        stamp: Stamp | None = None,
        most_pixels: int = MOST_PIXELS,
        attempt: Attempt | None = None,
    ) -> None:
        """Reads a photo of the roll that is due, in the background. `attempt` learns how that ends."""
        game = self._open_game()
        game.require_roll(shown := stamp or game.stamp)

        def done(reading: Reading, pixels: Pixels) -> None:
            game.read_photo(Draft.of(reading, pixels, Source.PHOTO), shown)

        self._controller.recognition.read(photo, game.kind, done, most_pixels, attempt)

    def close_up(self, slot: int) -> Pixels | None:
        """Returns one die of the roll that is being checked, enlarged."""
        draft = self.game and self.game.entry.draft
        return draft.close_up(slot) if draft and 0 <= slot < len(draft.slots) else None

    def step(self, at: int, stamp: Stamp) -> Step:
        """Returns a step of the log that was shown with this stamp. Raises Outdated."""
        self._open_game().check(stamp)
        return self._open_game().table.steps[at]

    def _open_game(self) -> OpenGame:
        if self.game is None:
            raise Outdated(msg("This game is no longer open."))
        return self.game

    def _send_to(self, game: OpenGame, command: Command, stamp: Stamp) -> None:
        if isinstance(command, commands.GameCommand):
            game.apply(command, stamp)
            return
        game.check(stamp)
        position, presenter = game.table.position, game.presenter
        match command:
            case commands.Rematch():
                self.show(self._controller.rematch(game.table, bool(game.demo)))
            case commands.AskAdvice():
                if self._controller.settings.now.advice == "off":
                    raise Illegal(msg("Advice is switched off at this table."))
                self._asked = True
            case commands.SelectDice(value):
                self._arrangement = self._arrangement._replace(selected=value)
            case commands.PlaceDice(target):
                self._arrangement = presenter.place(position, self._arrangement, target)
            case commands.Arrange(move):
                self._arrangement = presenter.arranged(position, record.read_event(position, move))
            case commands.ConfirmMove():
                if self._arrangement.move is None:
                    raise Illegal(msg("No dice are waiting to be placed."))
                game.apply(commands.Play(str(self._arrangement.move)))
        self._update()

    def _games_changed(self) -> None:
        if self._follows:
            self.show(self._controller.current)
        elif self.game and self.game.closed:
            self.show(None)

    def _update(self) -> None:
        game, mode = self.game, self._controller.settings.now.advice
        if game and self._version != game.table.version:
            table = game.table
            self._version, self._asked = table.version, False
            undone = table.undone[-1].event if table.undone else None
            self._arrangement = game.presenter.arranged(table.position, undone)
        if game and mode != "off" and (self._asked or mode == "always"):
            self._asked = not game.computers.acting
            if self._asked:
                game.advice.request()
        self._view = None
        self.changed.emit()
