"""The runs that a GM has handed to Hackers' phones, each by a code that opens it alone."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from calibration.store import Stored, parser_of
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.messages import Message, msg
from ui.commands.gm import CloseRun, HandoutCommand, NextCombatTurn, SetTerm, ShowCode
from ui.control.access.terms import Terms, rolls_made
from ui.control.play.open_game import OpenGame
from ui.control.scheduling.signal import Signal
from ui.view.blocks import Blocks, Dialog
from ui.view.intrusion import runs

FORMAT = 1
MOST_RUNS = 16


@dataclass(frozen=True)
class Handout:
    code: str
    terms: Terms


@dataclass(frozen=True)
class _File:
    runs: dict[str, Handout]  # by the game's id, oldest first
    usual: Terms  # those chosen last, which the next run starts with


def _no_address() -> str:
    raise GameError(msg("No phones are being served."))


class Handouts:
    """Keeps each of those runs open, and `handouts.json` so that their codes outlive a restart.

    `load` returns an open game by its id, and `release` closes one that nobody shows.
    """

    def __init__(
        self, folder: Path, load: Callable[[str], OpenGame], release: Callable[[OpenGame], object]
    ) -> None:
        self.file = Stored(folder / "handouts.json", FORMAT, parser_of(_File), _File({}, Terms()))
        self._load, self._release = load, release
        self.address: Callable[[], str] = _no_address  # of the site, to which a code is added
        self.changed: Signal[[]] = Signal()  # a run has moved on, come or gone
        self.ended: Signal[[Message]] = Signal()
        self._games: dict[str, OpenGame] = {}
        self._over: set[str] = set()

    @property
    def now(self) -> dict[str, Handout]:
        """Returns each handout by its game's id. Any thread may read it."""
        return self.file.value.runs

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

    def add(self, game: OpenGame, owned: int = 0) -> Dialog:
        """Hands a game out, and returns its code."""
        most = rolls_made(game.table.steps) + 1
        terms = replace(self.file.value.usual, most_rolls=most, owned=owned)
        self._save(self.now | {game.table.id: Handout(secrets.token_urlsafe(16), terms)})
        self.reopen()
        return self._code_dialog(game.table.id)

    def set_terms(self, id: str, **changes: Any) -> None:
        self.game(id)
        changed = self._with(id, **changes)
        self._save(self.now | {id: changed}, changed.terms)

    def take_back(self, id: str) -> None:
        """Ends a run's code. The game stays among the saved ones."""
        if game := self._games.pop(id, None):
            game.changed.disconnect(self._moved_on)
            game.set_terms(None)
        if id in self.now:
            self._save({other: kept for other, kept in self.now.items() if other != id})
        if game:
            self._release(game)

    def send(self, command: HandoutCommand) -> Dialog | None:
        match command:
            case ShowCode(id):
                return self._code_dialog(id)
            case SetTerm(id, term, on):
                starts = term == "paced" and on
                self.set_terms(id, **{term: on}, **(self._next_turn(id) if starts else {}))
                return self._code_dialog(id)
            case NextCombatTurn():
                released = {id: self._with(id, **self._next_turn(id)) for id in self._games}
                self._save(self.now | released)
            case CloseRun(id):
                self.take_back(id)
        return None

    def overview(self) -> Blocks:
        """Returns every run at a glance."""
        return runs.overview([_run(game) for game in self._games.values()])

    def _with(self, id: str, **terms: Any) -> Handout:
        return replace(self.now[id], terms=replace(self.now[id].terms, **terms))

    def _next_turn(self, id: str) -> dict[str, Any]:
        return {"most_rolls": rolls_made(self.game(id).table.steps) + 1}

    def _code_dialog(self, id: str) -> Dialog:
        run, kept = _run(self.game(id)), not self.file.failure
        return runs.code_dialog(run, f"{self.address()}{self.now[id].code}/", kept)

    def _follow(self, game: OpenGame) -> None:
        self._games[id := game.table.id] = game
        if game.table.position.awaiting is None:
            self._over.add(id)
        game.changed.connect(self._moved_on)
        game.set_terms(self.now[id].terms)

    def _save(self, handouts: dict[str, Handout], usual: Terms | None = None) -> None:
        """Stores the handouts. If that fails they still hold, and `file.failure` says why."""
        value = _File(handouts, usual or self.file.value.usual)
        with suppress(OSError):
            self.file.save(value, asdict(value))
        for id, game in self._games.items():
            game.set_terms(handouts[id].terms)
        self.changed.emit()

    def _moved_on(self) -> None:
        over = {id for id, game in self._games.items() if game.table.position.awaiting is None}
        ended, self._over = over - self._over, over
        for game in self._games.values():
            if not game.closed:
                game.advice.request(refined=False)
        for id in ended:
            self.ended.emit(runs.ending(self._games[id].table.position))
        self.changed.emit()


def _run(game: OpenGame) -> runs.Run:
    terms, answer = game.terms or Terms(), game.advice.answer
    allowed = {"advice": terms.advice, "undo": terms.undo, "paced": terms.paced}
    chosen = frozenset(term for term, on in allowed.items() if on)
    chance = answer.chance if answer else None
    return runs.Run(game.table.id, game.table.position, chance, chosen, game.held)
