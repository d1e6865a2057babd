"""The one owner of what is stored and of every game in play. It knows no toolkit."""

import contextlib
import random
import traceback
from collections.abc import Sequence
from gettext import NullTranslations
from pathlib import Path
from typing import Any

from calibration.camera_setup import Cameras
from calibration.store import write_whole
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.game import Event, Position, Source
from companion.core.games import game_named, game_of
from companion.core.messages import Message, msg
from companion.history import roster
from companion.storage import automatic
from companion.storage.journal import Journal, Listing
from companion.storage.table import Table
from ui import language
from ui.control.access.roles import FOR_THE_GM, HOST, Role
from ui.control.access.serving import PhoneHost
from ui.control.cameras.camera import CameraController
from ui.control.cameras.demo import DemoCamera
from ui.control.cameras.local_camera import LocalCamera
from ui.control.cameras.recognition import Recognition
from ui.control.online.table import OnlineTable
from ui.control.play.handouts import Handouts
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.play.services import Services
from ui.control.scheduling.clock import Call, Clock
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Worker
from ui.control.storage import Loss, Storage
from ui.stored.backups import Restored, restore
from ui.stored.settings import JOURNAL, Settings
from ui.stored.table_state import TableState
from ui.view.play.presenter import all_presenters

RECENT = 50  # games, among which one to continue is looked for


def problem_of(error: GameError | OSError) -> Message:
    """Returns why something that a person asked for was not done."""
    if isinstance(error, GameError):
        return error.message
    return msg("That could not be saved: {why}.", why=error.strerror or str(error))


class Controller:
    """Holds the open games. Only the thread of its clock may use it.

    `current` is the game on the table, which every device turns to. Any other stays open for as
    long as a device shows it. A game that has ever been handed out is the GM's, and
    is never current.
    """

    def __init__(
        self,
        folder: Path,
        clock: Clock,
        camera: str | None = None,
        rng: random.Random | None = None,
    ) -> None:
        self.folder, self.clock, self.rng = folder, clock, rng or random.SystemRandom()
        self.journal, self.settings = Journal(folder / JOURNAL), Settings(folder)
        self.table_state = TableState(folder)
        self.scratch = Journal(None)  # in memory, for the drafts of devices that are not the GM's
        self.language = language.load(self.settings.now.language)
        self.games: dict[str, OpenGame] = {}
        self.current: OpenGame | None = None
        self.seated: set[Role] = set()  # the players whose own phones are connected
        self.games_changed: Signal[[]] = Signal()
        self.settings_changed: Signal[[]] = Signal()
        self.notices: Signal[[Message]] = Signal()  # about work that nobody is waiting for
        jobs = ("advice", "photos", "teaching", "reports", "online")
        self.workers = [Worker(name, clock, self.attempt) for name in jobs]
        advice, self.photo_worker, teaching, self.report_worker, online = self.workers
        self.recognition = Recognition(folder, self.settings, self.photo_worker, teaching)
        self.camera = LocalCamera(clock, lambda: self.recognition.teacher, Cameras(folder), camera)
        self.online = OnlineTable(folder, clock, online, self.table_state, lambda: self.language)
        self.online.changed.connect(self._refresh)
        self.games_changed.connect(
            lambda: self.online.turn_to(self.current.table if self.current else None)
        )
        self.hosting: PhoneHost | None = None  # what serves phones, where anything can
        self._services = Services(
            clock,
            self.settings,
            advice,
            self.attempt,
            self.recognition.learn,
            self.rng,
            self.table_state,
            self.online.follow,
        )
        self._demo_cameras: dict[str, CameraController] = {}
        self.storage = Storage(
            self.journal,
            clock,
            self.report_worker,
            self.attempt,
            lambda: [game.table for game in self.games.values()],
        )
        self.storage.changed.connect(self._refresh)
        self.storage.notices.connect(self.notices.emit)
        self.handouts = Handouts(folder, self.load, self.release)
        self.handouts.ended.connect(self.notices.emit)
        self.storage.changed.connect(self.handouts.reopen)
        for file in (self.table_state.file, self.handouts.file, self.online.file):
            self.storage.watch_file(file)

    def start(self) -> None:
        """Loads the taught dice, and reopens the handed-out runs and the game on the table."""
        self.attempt(self.recognition.refit)
        self.storage.start()
        for id in self.handouts.now:
            self.table_state.keep_for_gm(id)
        self.handouts.reopen()
        self.attempt(self._reopen_current)

    def _reopen_current(self) -> None:
        """Reopens the table's game, unless damage has cut games short: a computer would play on."""
        if not any(damage.has_gaps for damage in self.journal.damage().values()):
            id = self.table_state.current
            id = self._likely_current() if id is None else id
            if id and self.journal.path and not self.journal.is_deleted(id):
                self.open(id)

    def _likely_current(self) -> str:
        """Returns the latest game if it is in progress, and cannot have been a Hacker's own run."""
        ever_handed_out = self.handouts.file.path.exists()
        for game in self.recent()[:1]:
            plain = not ever_handed_out and self.table_state.place_of(game.id) is None
            if not game.over and (plain or self.is_public(game)):
                return game.id
        return ""

    def recent(self) -> list[Listing]:
        """Returns the latest saved games, other than Hackers' runs."""
        return [game for game in self.journal.games(RECENT) if not self.is_gms(game.id)]

    def is_gms(self, id: str) -> bool:
        """Says whether a game has ever been handed out, and so is the GM's alone."""
        return self.table_state.place_of(id) == "gm"

    def is_public(self, game: Listing) -> bool:
        """Says whether others than the GM may see a saved game. Any thread may ask."""
        return self.table_state.is_public(game.id, game.game)

    def table_for(self, role: Role, id: str) -> Table:
        """Returns a game as it stands, saved or not. Raises GameError if the role may not see it."""
        if role != HOST and not self.table_state.is_public(id, self.journal.kind_of(id)):
            raise Illegal(FOR_THE_GM)
        if id in self.games:
            return self.games[id].table
        return self.storage.unsaved.get(id) or automatic.resume(self.journal, id)

    def stop(self) -> list[Loss]:
        """Closes everything. Returns what could not be saved, and is lost unless it is copied."""
        for game in list(self.games.values()):
            self.close(game)
        self.camera.close(wait=0.5)
        self.online.close()
        for worker in self.workers:
            worker.close()
        lost = self.storage.stop()
        self.journal.close()
        self.scratch.close()
        return lost

    @property
    def storage_notice(self) -> Message | None:
        """Returns a notice if a file beside the journal, such as the settings, could not be read."""
        if self.settings.file.unreadable or self.camera.cameras.file.unreadable:
            return msg("Some saved settings could not be read, so the defaults are in use.")
        for file in (self.handouts.file, self.table_state.file, self.online.file):
            if file.unreadable:
                return msg(
                    "{file} could not be read, so what it held is lost.", file=str(file.path)
                )
        return None

    def begin(self, start: Position, events: Sequence[Event] = (), like: str = "") -> OpenGame:
        """Saves and opens a new game. It stays off the table if the game it is `like` is the GM's."""
        game = self._create(start, events)
        if not self.is_gms(like):
            return self._make_current(game)
        self.table_state.keep_for_gm(game.table.id)
        return game

    def hand_out(self, game: OpenGame | Position, owned: int = 0, notes: str = "") -> OpenGame:
        """Hands an open game, or a new one with this start, to a Hacker's phone."""
        self.handouts.require_room()
        if not isinstance(game, OpenGame):
            game = self._create(game)
        self.table_state.keep_for_gm(game.table.id)
        self.handouts.add(game, owned, notes)
        for camera in list(game.sources.cameras):
            game.sources.detach(camera)
        if game is self.current:
            self.current = None
            self.games_changed.emit()
        return game

    def open(self, id: str) -> OpenGame:
        """Opens a saved game, on the table unless it is the GM's. One that is open is shared."""
        game = self.load(id)
        return game if self.is_gms(id) else self._make_current(game)

    def load(self, id: str) -> OpenGame:
        """Opens a saved game without putting it on the table."""
        if self.journal.is_deleted(id):
            raise GameError(msg("The game is deleted."))
        if id not in self.games:
            self.games[id] = OpenGame(self.storage.watch(self.table_for(HOST, id)), self._services)
        return self.games[id]

    def demo(self, id: str) -> OpenGame:
        """Opens a game's demo, which has its own camera and is not saved."""
        demo = DemoCamera(id, self.rng)
        game = OpenGame(Table.begin(Journal(None), demo.start), self._services, demo)
        camera = self._demo_cameras[game.table.id] = CameraController(
            self.clock, lambda: None, Source.DEMO
        )
        game.sources.attach(camera, game.kind)
        camera.open(demo.feed())
        return self.games.setdefault(game.table.id, game)

    def guided(self, id: str, words: NullTranslations) -> OpenGame:
        """Opens a game's guided first game. It is not saved, so it is in no statistics."""
        guide = all_presenters()[game_named(id).id].guide
        if guide is None:
            raise GameError(msg("This game has no guide."))
        start = guide.start(lambda name: name.render(words))
        table = Table.begin(Journal(None), start)
        return self.games.setdefault(table.id, OpenGame(table, self._services, guide=guide))

    def rematch(self, table: Table, demo: bool = False) -> OpenGame:
        if demo:
            return self.demo(table.start.GAME)
        return self.begin(roster.rematch(table, self.rng), like=table.id)

    def release(self, game: OpenGame) -> None:
        """Closes a game that no device shows, unless it is the current one."""
        if game is not self.current and not len(game.changed):
            self.close(game)

    def close(self, game: OpenGame) -> None:
        if self.games.pop(game.table.id, None):
            game.close()
            if camera := self._demo_cameras.pop(game.table.id, None):
                camera.close(wait=0.5)
            self.current = None if self.current is game else self.current
            self.games_changed.emit()

    def set_deleted(self, id: str, deleted: bool) -> None:
        """Deletes a saved game, which also closes it on every screen, or brings it back."""
        self.journal.set_deleted(id, deleted)
        if deleted:
            self.handouts.take_back(id)
        if deleted and id in self.games:
            self.close(self.games[id])

    def change_settings(self, **changes: Any) -> None:
        """Changes settings. They hold for this run even if saving them raises OSError."""
        try:
            self.settings.change(**changes)
        finally:
            self._refresh()

    def _refresh(self) -> None:
        self.language = language.load(self.settings.now.language)
        self.settings_changed.emit()
        for game in list(self.games.values()):
            game.refresh()

    def set_seated(self, seated: set[Role]) -> None:
        if seated != self.seated:
            self.seated = seated
            self.settings_changed.emit()

    def try_from(self, table: Table, at: int, name: str = "") -> OpenGame:
        """Opens an unsaved game that goes on after so many steps, for the player called `name`."""
        rules = game_of(table.start)
        if not 0 <= at <= len(table.steps):
            raise Outdated(MOVED_ON)
        if rules.adviser() is None:
            raise Illegal(msg("This game has no choices to weigh."))
        start, events = rules.trial(table.start, table.steps[:at], name)
        tried = Table.begin(Journal(None), start, events)
        if tried.position.awaiting is None:
            raise Illegal(msg("The game is over, so nothing more can be played."))
        game = OpenGame(tried, self._services)
        game.trial = events
        return self.games.setdefault(game.table.id, game)

    def restore(self, backup: Path) -> Restored:
        """Adds what a backup has, and brings the open games and the settings up to date."""
        stores = self.settings, self.camera.cameras, self.recognition.profiles, self.table_state
        try:
            return restore(backup, self.journal, *stores)
        finally:
            self.storage.catch_up()
            self.attempt(self.recognition.refit)

    def attempt(self, action: Call) -> None:
        """Runs something that nobody is waiting for, and turns its refusal into a notice."""
        try:
            action()
        except (GameError, OSError) as error:
            self.notices.emit(problem_of(error))

    def report_fault(self, error: Exception) -> None:
        """Writes a fault of the program's own to a file, and says so. Play goes on."""
        log = self.folder / "last-fault.txt"
        with contextlib.suppress(OSError):
            text = "".join(traceback.format_exception(error))
            write_whole(log, text.encode(errors="replace"), private=True)
        self.notices.emit(
            msg("Something went wrong in the app. The details are in {file}.", file=str(log))
        )

    def _create(self, start: Position, events: Sequence[Event] = ()) -> OpenGame:
        game_of(start).check_playable(start)
        table = self.storage.watch(Table.begin(self.journal, start, events), new=True)
        game = OpenGame(table, self._services)
        return self.games.setdefault(game.table.id, game)

    def _make_current(self, game: OpenGame) -> OpenGame:
        before, self.current, self.games[game.table.id] = self.current, game, game
        if game.table.journal.lasting:
            self.table_state.put_on_table(game.table)
        self.games_changed.emit()
        if before:
            self.release(before)
        return game
