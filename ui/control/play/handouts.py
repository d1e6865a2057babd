"""The runs that a GM has handed to players' phones, each by a code that opens it alone."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from calibration.store import Stored, parser_of
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.messages import Message, msg
from ui.control.access.terms import Terms, rolls_made
from ui.control.play.open_game import OpenGame
from ui.control.scheduling.signal import Signal

FORMAT = 2  # format 1 had no notes and no line-up
MOST_RUNS = 16
MOST_PLANNED = 40


@dataclass(frozen=True)
class Handout:
    code: str
    terms: Terms
    notes: str = ""  # the GM's own


@dataclass(frozen=True)
class PlannedRun:
    """A run in the GM's line-up, as the answers of its game's set-up."""

    key: str
    game: str
    answers: dict[str, str]
    notes: str = ""
    source: str = ""  # the name in the GM's library of what it was made from, which may be edited


@dataclass(frozen=True)
class _HandoutsFile:
    runs: dict[str, Handout] = field(default_factory=dict)  # by the game's id, oldest first
    usual: Terms = field(default_factory=Terms)  # those chosen last, which the next run starts with
    line_up: list[PlannedRun] = field(default_factory=list)


def _no_address() -> str:
    raise GameError(msg("No phones are being served."))


def _outcome(game: OpenGame) -> Message | None:
    """Returns who played what and how it went, once no more dice are to be rolled."""
    if game.table.position.awaiting in ("roll", "move"):
        return None
    who, outcome = game.presenter.headline(game.table.position)
    return msg("{who}. {outcome}.", who=who, outcome=outcome)


class Handouts:
    """Keeps each handed-out run open. Codes and the line-up outlive a restart in `handouts.json`.

    `load` returns an open game by its id, and `release` closes one that nobody shows.
    """

    def __init__(
        self, folder: Path, load: Callable[[str], OpenGame], release: Callable[[OpenGame], object]
    ) -> None:
        parse = parser_of(_HandoutsFile)
        self.file = Stored(folder / "handouts.json", FORMAT, parse, _HandoutsFile())
        self._load, self._release = load, release
        self.address: Callable[[], str] = _no_address  # of the site, to which a code is added
        self.changed: Signal[[]] = Signal()  # a run has moved on, come or gone
        self.ended: Signal[[Message]] = Signal()  # how a run ended, and then how its sequel went
        self._games: dict[str, OpenGame] = {}
        self._told: dict[str, Message | None] = {}

    @property
    def now(self) -> dict[str, Handout]:
        """Returns each handout by its game's id. Any thread may read it."""
        return self.file.value.runs

    @property
    def games(self) -> list[OpenGame]:
        return [game for game in self._games.values() if not game.closed]

    @property
    def line_up(self) -> list[PlannedRun]:
        return self.file.value.line_up

    def game(self, id: str) -> OpenGame:
        if id not in self.now:
            raise Outdated(msg("The GM has closed this run."))
        if id not in self._games or self._games[id].closed:
            self._follow(self._load(id))
        return self._games[id]

    def reopen(self) -> None:
        """Opens the runs again. One that cannot be read keeps its code, in case it comes back."""
        for id in self.now:
            with suppress(GameError):
                self.game(id)
        self.changed.emit()

    def require_room(self) -> None:
        """Raises GameError unless another run can be handed out."""
        if len(self._games) >= MOST_RUNS:
            raise Illegal(msg("At most {n} runs can be handed out. Close one.", n=MOST_RUNS))
        self.address()

    def add(self, game: OpenGame, owned: int = 0, notes: str = "") -> None:
        terms = replace(self.file.value.usual, most_rolls=_next_roll(game), owned=owned)
        handout = Handout(secrets.token_urlsafe(16), terms, notes)
        self._save(runs=self.now | {game.table.id: handout})
        self.reopen()

    def set_terms(self, id: str, **changes: Any) -> None:
        """Changes what a run's player may do. A run that becomes paced may still make one roll."""
        game = self.game(id)
        if changes.get("paced"):
            changes["most_rolls"] = _next_roll(game)
        changed = self._with(id, **changes)
        self._save(runs=self.now | {id: changed}, usual=changed.terms)

    def next_combat_turn(self) -> None:
        games = self._games.items()
        self._save(
            runs=self.now | {id: self._with(id, most_rolls=_next_roll(g)) for id, g in games}
        )

    def set_line_up(self, planned: list[PlannedRun]) -> None:
        if len(planned) > MOST_PLANNED:
            raise Illegal(msg("At most {n} runs can be lined up.", n=MOST_PLANNED))
        if planned != self.line_up:
            self._save(line_up=planned)

    def rename_source(self, old: str, new: str) -> None:
        """Keeps planned runs tied to what they were made from, when the GM renames that."""
        self.set_line_up([replace(p, source=new) if p.source == old else p for p in self.line_up])

    def take_back(self, id: str) -> None:
        """Ends a run's code. The game stays among the saved ones."""
        if game := self._games.pop(id, None):
            game.changed.disconnect(self._moved_on)
            game.set_terms(None)
        if id in self.now:
            self._save(runs={other: kept for other, kept in self.now.items() if other != id})
        if game:
            self._release(game)

    def _with(self, id: str, **terms: Any) -> Handout:
        return replace(self.now[id], terms=replace(self.now[id].terms, **terms))

    def _follow(self, game: OpenGame) -> None:
        id = game.table.id
        self._games[id], self._told[id] = game, _outcome(game)
        game.changed.connect(self._moved_on)
        game.set_terms(self.now[id].terms)

    def _save(self, **changes: Any) -> None:
        """Stores the changes. If that fails they still hold, and `file.failure` says why."""
        value = replace(self.file.value, **changes)
        with suppress(OSError):
            self.file.save(value, asdict(value))
        for id, game in self._games.items():
            game.set_terms(self.now[id].terms)
        self.changed.emit()

    def _moved_on(self) -> None:
        told, self._told = self._told, {id: _outcome(game) for id, game in self._games.items()}
        for game in self.games:
            game.advice.request(refined=False)
        for id, news in self._told.items():
            if news and news != told.get(id):
                self.ended.emit(news)
        self.changed.emit()


def _next_roll(game: OpenGame) -> int:
    return rolls_made(game.table.steps) + 1
