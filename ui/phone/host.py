"""The table's side of the phones. All of it runs on the thread that owns the game."""

import json
import random
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from gettext import NullTranslations
from typing import Any, TypeVar

from companion import record
from companion.errors import Illegal, Malformed, Outdated
from companion.game import Position
from companion.in_security.rules import InSecurity
from companion.intrusion.library import Library, parse_system, shipped_systems, stat_block
from companion.intrusion.notation import read_hackers
from companion.intrusion.rules import Intrusion, Place
from companion.intrusion.system import MOST_DICE
from companion.messages import ENGLISH, msg
from companion.text import listed, tidy
from ui.phone import snapshot
from ui.phone.snapshot import Json
from ui.settings import Preferences
from ui.view import intrusion
from ui.view.desk import Desk

T = TypeVar("T")


def field(request: Json, name: str, kind: type[T]) -> T:
    value = request.get(name)
    if type(value) is not kind:
        raise Malformed(msg("The request has no usable {name}.", name=name))
    return value


def _number(request: Json, name: str, low: int, high: int) -> int:
    if not low <= field(request, name, int) <= high:
        raise Malformed(msg("The request has no usable {name}.", name=name))
    return field(request, name, int)


class Host:
    """`schedule` runs a function on the owning thread. `begin` starts a game and attaches its desk."""

    def __init__(
        self,
        schedule: Callable[[Callable[[], None]], object],
        library: Library,
        begin: Callable[[Position], object],
    ) -> None:
        self._schedule, self._library, self._begin = schedule, library, begin
        self.desk: Desk | None = None
        self.language, self.preferences = ENGLISH, Preferences()
        self.publish: Callable[[str], None] | None = None
        self._serial = 0  # counts every change, a draft's included

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """The one method that another thread may use."""
        future = Future[T]()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._schedule(run)
        return future

    def configure(self, language: NullTranslations, preferences: Preferences) -> None:
        self.language, self.preferences = language, preferences
        self.changed()

    def attach(self, desk: Desk) -> None:
        if self.desk:
            self.desk.listeners.remove(self.changed)
        self.desk = desk
        desk.listeners.append(self.changed)
        self.changed()

    @property
    def version(self) -> str:
        return f"{self.desk.table.id}:{self.desk.table.version}" if self.desk else ""

    def changed(self) -> None:
        self._serial += 1
        if self.publish:
            view = snapshot.game_view(self.desk) if self.desk else {}
            view |= {
                "version": self.version,
                "serial": self._serial,
                "words": snapshot.WORDS,
                "advice": self.preferences.advice,
            }
            self.publish(json.dumps(snapshot.plain(view, self.language)))

    def current(self, version: object) -> Desk:
        if self.desk is None or version != self.version:
            raise Outdated(msg("The game has moved on since that was chosen."))
        return self.desk

    def choices(self) -> Json:
        """What a new game can be made of."""
        systems = [*self._library.systems(), *shipped_systems()]
        return {
            "systems": [[s.name, stat_block(s)] for s in systems],
            "rules": snapshot.HOUSE_RULES,
        }

    def start(self, request: Json) -> None:
        if request.get("version") != self.version:
            raise Outdated(msg("The game has moved on since that was chosen."))
        names, options = (
            tidy(field(request, "names", str)),
            frozenset(map(str, field(request, "rules", list))),
        )
        if request.get("game") == InSecurity.GAME:
            start = InSecurity.start(listed(names), 0, options)
            self._begin(replace(start, turn=random.randrange(len(start.players))))
        else:
            self._begin(
                Intrusion.start(
                    parse_system(field(request, "system", str)), read_hackers(names), options
                )
            )

    def act(self, request: Json) -> None:
        desk = self.current(request.get("version"))
        position, slots = desk.table.position, len(desk.draft.slots) if desk.draft else 0
        if request.get("do") in ("correct", "enter") and request.get("serial") != self._serial:
            raise Outdated(msg("The game has moved on since that was chosen."))
        actions: dict[str, Callable[[], Any]] = {
            "move": lambda: desk.table.play(
                record.read_event(position, field(request, "move", str))
            ),
            "add": lambda: desk.add(_number(request, "value", 1, position.sides)),
            "correct": lambda: desk.correct(
                _number(request, "at", 0, slots - 1),
                _number(request, "value", 0, position.sides) or None,
            ),
            "owned": lambda: desk.set_owned(_number(request, "value", 1, MOST_DICE)),
            "enter": desk.enter,
            "clear": desk.clear,
            "virtual": desk.roll_virtually,
            "undo": desk.undo,
            "redo": desk.table.redo,
        }
        if field(request, "do", str) not in actions:
            raise Malformed(msg("The request has no usable {name}.", name="do"))
        actions[request["do"]]()

    def arrange(self, request: Json) -> Json:
        """A phone keeps its own unconfirmed placement, and asks what a tap does to it."""
        position = self.current(request.get("version")).table.position
        place = record.read_event(position, field(request, "place", str))
        if not (isinstance(position, Intrusion) and isinstance(place, Place) and position.rolled):
            raise Illegal(msg("No dice are waiting to be placed."))
        selected = _number(request, "selected", 0, 10) or None
        if "wall" in request:
            wall = field(request, "wall", int)
            place = (
                intrusion.put(position, place, selected, wall)
                if selected
                else intrusion.take_back(place, wall)
            )
            selected = None
        return snapshot.round_view(position, place, selected)
