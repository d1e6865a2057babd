"""One device's place at the table. It outlasts a reload, and is shared by the device's tabs."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.core.errors import GameError
from companion.core.messages import Message
from ui import language
from ui.control.access.roles import HOST, HackerRole, Role
from ui.control.controller import Controller
from ui.control.setup import Setup
from ui.control.viewer import Viewer
from ui.phone import wire
from ui.phone.stream import Stream
from ui.phone.words import WORDS
from ui.view import seats
from ui.view.blocks import Blocks
from ui.view.camera.picture import PictureView
from ui.view.intrusion import runs
from ui.view.learning import learning_buttons
from ui.view.play import lending
from ui.view.play.presenter import all_presenters

REMEMBERED = 64  # answers to commands


class Session:
    """One device's role, Viewer and stream.

    `choices` returns the roles that the device may choose from. A device that has been handed a
    `run` has no choice, and is shown that game alone. Nor has one that the GM has handed over.
    """

    def __init__(
        self, controller: Controller, code: str, choices: Callable[[], Blocks], run: str = ""
    ) -> None:
        self._controller, self._choices, self.run = controller, choices, run
        self.viewer = Viewer(controller, follows=not run, name=code)
        self.role: Role | None = None  # as it was chosen
        self.language = ""  # empty follows the table's
        self.setups: dict[tuple[str, bool], Setup] = {}  # by the game, and whether it is the GM's
        self.listener: Stream | None = None
        self._answers: dict[str, Any] = {}
        self._due = False
        self._pictures = 0  # counts the different ones, so that the page fetches each once
        self._picture: PictureView | None = None
        self._ended: tuple[int, Message | None] = 0, None  # how many runs have, and the latest
        self.viewer.changed.connect(self.changed)
        controller.handouts.changed.connect(self._runs_changed)
        controller.handouts.ended.connect(self._run_ended)
        self.set_role(None)
        self._runs_changed()

    def close(self) -> None:
        for setup in self.setups.values():
            setup.close()
        self._controller.handouts.changed.disconnect(self._runs_changed)
        self._controller.handouts.ended.disconnect(self._run_ended)
        if self.listener:
            self.listener.end()
        self.listener = None
        self.viewer.close()

    @property
    def films(self) -> bool:
        """Says whether it may be its game's live camera."""
        game = self.viewer.game
        at_table = self.viewer.role.runs_table and not (game and game.terms)
        return bool(self.run) or (self.joined and (at_table or bool(self.viewer.loan)))

    @property
    def is_gm(self) -> bool:
        return self.viewer.role == HOST

    @property
    def joined(self) -> bool:
        """Says whether it has a role. A player who is not in the present game has none."""
        game, role = self.viewer.game, self.role
        if role and role.kind == "player" and not self.run:
            players = game.game.players(game.table.position) if game else ()
            return role.name.casefold() in map(str.casefold, players)
        return role is not None

    def set_role(self, role: Role | None) -> None:
        self.role = role
        self.viewer.set_role(role or Role("watcher"))

    def once(self, id: str, work: Callable[[], Any]) -> Any:
        """Does the work of a request, unless that was done before and only its answer was lost."""
        if not id:
            return work()
        if id not in self._answers:
            self._answers = dict([*self._answers.items()][-REMEMBERED:]) | {id: work()}
        return self._answers[id]

    def state(self) -> str:
        """Returns all that the page draws, as JSON."""
        view = self.viewer.view if self.joined else None
        old, new = self._picture, view.picture if view else None
        if new and not (old and old.pixels is new.pixels and old.crop == new.crop):
            self._pictures, self._picture = self._pictures + 1, new
        code = language.code(self.language or self._controller.settings.now.language)
        games: list[dict[str, str | Message]] = [
            {"id": id, "name": presenter.name, "blurb": presenter.blurb, "tone": presenter.tone}
            for id, presenter in all_presenters().items()
        ]
        role, lent = self.viewer.role if self.joined else None, self.viewer.loan
        label = seats.THE_GM if self.is_gm else role and role.label
        fixed = self.run or lent
        state = {
            "role": role and {"kind": role.kind, "label": label, "films": self.films},
            "roles": () if fixed else self._choices(),
            "runs": self._runs() if self.is_gm else None,
            "trouble": (lending.TAKE_BACK,) if lent and not view else self.viewer.trouble,
            "view": view,
            "interruptions": self.viewer.interruptions,
            "picture": self._pictures,
            "games": games,
            "learning": () if fixed else (learning_buttons(guided=self.viewer.role.runs_table),),
            "words": WORDS,
            "language": code,
            "languages": language.NAMES,
        }
        return json.dumps(wire.plain(state, language.load(code)))

    def changed(self) -> None:
        """Sends one state for all the changes that a command makes."""
        if self.listener and not self._due:
            self._due = True
            self._controller.clock.call_soon(self._publish)

    def _runs(self) -> dict[str, object]:
        overview, (count, news) = self._controller.handouts.overview(), self._ended
        return {"blocks": overview, "game": runs.GAME, "ended": count, "news": news}

    def _runs_changed(self) -> None:
        handouts = self._controller.handouts
        if self.run in handouts.now:
            if (role := HackerRole(terms=handouts.now[self.run].terms)) != self.role:
                self.set_role(role)
            with suppress(GameError):  # the journal cannot be read just now
                self.viewer.show(handouts.game(self.run))
        elif self.is_gm:
            self.changed()

    def _run_ended(self, news: Message) -> None:
        self._ended = self._ended[0] + 1, news

    def _publish(self) -> None:
        self._due = False
        if self.listener:
            self.listener(self.state())
