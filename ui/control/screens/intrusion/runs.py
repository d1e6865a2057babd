"""The GM's screen, which follows every run and hands out the next."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from companion.core.errors import GameError, Illegal, Outdated
from companion.core.games import game_named
from companion.core.messages import Message
from companion.intrusion.library import Library
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from ui.commands import Command
from ui.commands.gm import (
    ChangePlanned,
    HandOut,
    HandOutPlanned,
    HandOver,
    LineUpCommand,
    PutPlannedFirst,
    ShowCode,
    ShowRuns,
    StartPlanned,
    WatchRun,
)
from ui.commands.starting import StartGame
from ui.control.devices.device import NOT_ON_SCREEN, Device
from ui.control.devices.handlers import handles
from ui.control.play.open_game import OpenGame
from ui.control.screens.base import Screen
from ui.control.screens.handouts import CANNOT, CodeScreen, game_to_hand_out, hand_over
from ui.control.screens.intrusion import lineup
from ui.control.screens.intrusion.preparing import Preparation
from ui.control.screens.intrusion.setup import RunSetupScreen
from ui.control.screens.play.screen import PlayScreen
from ui.control.screens.starting import answered, start_game
from ui.view.intrusion import PRESENTER
from ui.view.intrusion.preparing.runs import FollowedRun, runs_view
from ui.view.screen import View
from ui.view.theme import Room

RunsCommand = LineUpCommand | WatchRun | HandOver


@lru_cache(64)  # the screen is drawn again at every move of every run
def _start_of(answers: tuple[tuple[str, str], ...]) -> Intrusion:
    return PRESENTER.start(dict(answers), random.Random())


@handles(ShowRuns)
class RunsScreen(Screen):
    commands = RunsCommand

    def __init__(self, device: Device, _: ShowRuns) -> None:
        super().__init__(device)
        self._handouts, self._on_table = self.controller.handouts, list[OpenGame]()
        self._library = Library(self.controller.journal)
        self._news = False  # whether a run has just ended, at which a phone buzzes
        self.listen(self._handouts.changed)
        self.listen(self.controller.storage.edited)
        self.listen(self._handouts.ended, self._tell)
        self.listen(self.controller.games_changed, self._follow_table)
        self._follow_table()

    def close(self) -> None:
        super().close()
        self._watch([])

    def view(self, room: Room) -> View:
        runs = [self._followed(game) for game in (*self._handouts.games, *self._on_table)]
        planned = {}
        for one in self._handouts.line_up:
            with suppress(GameError):
                answers = lineup.up_to_date(one, self._library).answers
                planned[one.key] = _start_of(tuple(answers.items()))
        view = runs_view(runs, planned, self.device.kind != "browser", room)
        return replace(view, your_turn=self._news)

    def allows(self, command: Command) -> bool:
        return not (
            isinstance(command, HandOver | HandOutPlanned) and self.device.kind == "browser"
        )

    def carry_out(self, command: RunsCommand) -> Screen | None:
        device, line_up = self.device, self._handouts.line_up
        if isinstance(command, HandOver):
            return hand_over(device, command)
        if isinstance(command, WatchRun):
            return PlayScreen(device, game_to_hand_out(device, command.id))
        found = next((one for one in line_up if one.key == command.key), None)
        if found is None:
            raise Outdated(NOT_ON_SCREEN)
        planned = lineup.up_to_date(found, self._library)
        match command:
            case PutPlannedFirst():
                self._handouts.set_line_up(sorted(line_up, key=lambda one: one is not found))
                return None
            case ChangePlanned():
                start, preparation = _start_of(tuple(planned.answers.items())), Preparation(device)
                preparation.take_up(start)
                saved = self._library.named(planned.source)
                prepared = saved or PreparedSystem(start.system, planned.notes)
                return RunSetupScreen(device, preparation, prepared, planned.answers, planned.key)
            case HandOutPlanned():
                hand_out(device, HandOut(planned.game, planned.answers, planned.notes))
            case StartPlanned():
                start_game(device, StartGame(planned.game, planned.answers))
        lineup.drop(device, planned.key)
        return None

    def _followed(self, game: OpenGame) -> FollowedRun:
        id, position, advice = game.table.id, game.table.position, game.advice.answer
        assert isinstance(position, Intrusion)
        handout = self._handouts.now.get(id)
        notes = self._library.notes_on(position.system)
        if notes is None:  # the System has been edited or deleted since the run began
            edited = self._library.named(position.system.name)
            notes = (handout and handout.notes) or (edited.notes if edited else "")
        paced = bool(handout and handout.terms.paced)
        chance = advice.chance if advice else None
        online = self.controller.online
        shared = online.shares(id) if handout and online.is_on else None
        return FollowedRun(id, position, notes, chance, bool(handout), paced, game.held, shared)

    def _tell(self, news: Message) -> None:
        if self is self.device.stack.visible()[0][0]:  # a run that is open has its own sounds
            self.device.notices.announce([news], "question")
        self._news = True
        self.controller.clock.call_later(2, self._stop_buzzing)

    def _stop_buzzing(self) -> None:
        self._news = False
        self.refresh()

    def _follow_table(self) -> None:
        game = self.controller.current
        if (wanted := [game] if game and game.is_gms else []) != self._on_table:
            self._watch(wanted)
            self._table_moved()

    def _watch(self, games: list[OpenGame]) -> None:
        before, self._on_table = self._on_table, games
        for game in games:
            game.changed.connect(self._table_moved)
        for game in before:
            game.changed.disconnect(self._table_moved)
            self.controller.release(game)

    def _table_moved(self) -> None:
        for game in self._on_table:
            if not game.closed:
                game.advice.request(refined=False)
        self.refresh()


@handles(HandOut)
def hand_out(device: Device, command: HandOut) -> None:
    """Starts a run for a phone, and shows its code, with the GM's screen behind it."""
    if not game_named(command.game).has_gm:
        raise Illegal(CANNOT)
    start, owned = answered(device, command.game, command.answers)
    id = device.controller.hand_out(start, owned, command.notes).table.id
    runs = device.find(RunsScreen) or RunsScreen(device, ShowRuns())
    device.stack.arrange([device.screens[0], runs, CodeScreen(device, ShowCode(id))])
