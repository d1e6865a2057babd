"""The command that plays a record on from what a camera sees."""

import random
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.core import record
from companion.core.errors import GameError
from companion.core.game import Event, Roll
from companion.core.messages import Message, msg
from companion.following.follower import common, values_of
from companion.following.throws import ThrowFollower
from companion.storage.journal import Journal
from companion.storage.table import Table
from ui.cli.options import AsJson, DataDir, Profile, chosen_folder
from ui.cli.output import Output, fail, show
from ui.cli.photos import make_reader
from ui.cli.sources import Area, Source, camera_setup, reports

if TYPE_CHECKING:
    from ui.control.play.open_game import OpenGame
    from vision.settled import SettledDice


def follow(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="RECORD", help="The game so far.")],
    source: Source,
    profile: Profile = None,
    area: Area = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Play a record on from what a camera, stream or video shows. Nothing is saved."""
    from calibration.watcher import RollWatcher

    folder = chosen_folder(context, data_dir)
    setup = camera_setup(folder, source, area)
    try:
        game = open_unsaved(record.read(Path(name)), folder)
    except GameError as error:
        fail(name, error.message, as_json)
    watcher = RollWatcher(make_reader(folder, profile, as_json), game.kind, setup)
    terminal = Terminal(game, as_json)
    try:
        with suppress(KeyboardInterrupt), closing(reports(source, watcher)) as found:
            terminal.catch_up()
            watcher.expected = game.expected_counts
            for settled in found:
                terminal.observe(settled, bool(watcher.card))
                watcher.expected = game.expected_counts
            terminal.finish()
    except GameError as error:
        fail(source, error.message, as_json)


def open_unsaved(found: record.Record, folder: Path) -> "OpenGame":
    """Returns the record as a game in memory, whose moves are followed whatever the settings say."""
    from ui.control.play.open_game import OpenGame
    from ui.control.play.services import Services
    from ui.control.scheduling.clock import QueueClock
    from ui.control.scheduling.worker import Worker
    from ui.stored.settings import Settings

    clock, settings = QueueClock(), Settings(folder)
    settings.file.value = replace(settings.now, follow_moves=True, advice="off")
    worker = Worker("advice", clock, lambda call: call())
    services = Services(
        clock, settings, worker, lambda call: call(), lambda *_: None, random.SystemRandom()
    )
    return OpenGame(Table.begin(Journal(None), found.start, found.events), services)


def _spelled(event: Event) -> str:
    return str(event.in_order() if isinstance(event, Roll) else event)


class Terminal:
    """Prints each change of an open game, and asks on standard input what the table cannot tell."""

    def __init__(self, game: "OpenGame", as_json: bool) -> None:
        self._game, self._as_json = game, as_json
        self._time = 0.0
        self._printed = [step.event for step in game.table.steps]
        self._note: Message | None = None
        self._took_back = False
        game.table.listeners.append(self._print_events)
        self._print_record()

    def observe(self, settled: "SettledDice", card: bool) -> None:
        """Follows one report. Raises GameError if a question gets no answer."""
        self._time = settled.time
        while self._needs_person_before(len(settled.thrown.dice)):
            self._ask()
        self._note = None if settled.thrown.dice else self._note
        known = self._game.wrong_kind
        self._game.observe(settled, card)
        if self._game.wrong_kind - known:
            self._print({"note": str(note := self._game.wrong_kind_note)}, f"# {note}")
        self.catch_up()

    def finish(self) -> None:
        """Settles the game once the source has ended."""
        self._game.finish()
        self.catch_up()
        if self._took_back and not self._as_json:
            print("\n# The whole record:")
            self._print_record()

    def catch_up(self) -> None:
        """Plays the computers' seats and asks questions, until the table is waited for again."""
        from ui.commands.play import ResumeComputer

        while True:
            while self._game.computers.acting:
                self._game.apply(ResumeComputer())
            state = self._game.follower.state
            if state.note and state.note != self._note and not state.blocked:
                self._print({"note": str(state.note)}, f"# {state.note}")
            self._note = state.note
            if not state.blocked:
                return
            self._ask()

    def _needs_person_before(self, thrown: int) -> bool:
        """Returns whether a new throw would pass over a move or a roll that only a person can give."""
        game = self._game
        if not thrown or not (game.game.turnless or isinstance(game.follower, ThrowFollower)):
            return False
        if not game.counts():
            return game.table.position.awaiting == "move" and thrown > 1
        open_throw = [die for die in game.follower.state.to_check if not die.sure]
        return bool(open_throw) and thrown >= len(game.follower.state.to_check) in game.counts()

    def _options(self) -> list[str]:
        game, state = self._game, self._game.follower.state
        position, values = game.table.position, values_of(state.to_check)
        offered = [*state.choices, *filter(None, [state.repair])]
        if values and not position.sides and game.entry.draft:
            return [f"roll {' '.join(map(str, game.entry.draft.faces(0)))}"]
        if values and len(values) in game.counts():
            offered.append(game.game.roll(position, values, Roll(()).source))
        if not offered and not game.counts() and (adviser := game.game.adviser()):
            offered = [rated.move for rated in adviser.advise(position, quick=True).moves]
        return list(map(str, offered))

    def _ask(self) -> None:
        """Plays the next line of standard input, or says why it cannot be played."""
        from ui.commands.play import ClearRoll, Play

        options, state = self._options(), self._game.follower.state
        why = str(state.note or msg("What happened?"))
        if self._as_json:
            dice = {"dice": values_of(state.to_check)} if state.to_check else {}
            self._print({"ask": options, "why": why, **dice})
        else:
            print(why, f"[{', '.join(options)}]" if options else "", end=" ", file=sys.stderr)
            sys.stderr.flush()
        line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        if not line:
            raise GameError(msg("A question at {time} s got no answer.", time=f"{self._time:.1f}"))
        try:
            skip = state.to_check and not line.strip()
            self._game.apply(ClearRoll() if skip else Play(line))
        except GameError as error:
            self._print({"refused": str(error.message)}, f"# {error.message}")

    def _print_events(self) -> None:
        events, old = [step.event for step in self._game.table.steps], self._printed
        kept, self._printed = common(old, events), events
        if taken := old[kept:]:
            self._took_back = True
            self._print({"undo": len(taken)}, f"# Taken back: {', '.join(map(_spelled, taken))}")
        for event in map(_spelled, events[kept:]):
            self._print({"event": event}, event)

    def _print_record(self) -> None:
        if not self._as_json:
            print(self._game.table.record(), flush=True, end="" if self._printed else "\n")

    def _print(self, data: dict[str, Any], *lines: str) -> None:
        show(Output({"time": round(self._time, 3), **data}, lines), self._as_json)
