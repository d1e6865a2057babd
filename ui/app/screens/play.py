"""What both games' screens share: the camera, the entry of dice, undo, the log and the menu."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.game import Event, Source
from companion.messages import msg
from companion.table import Table
from ui.app import files, sounds, theme
from ui.app.camera_view import CameraView
from ui.app.counsel import Counsel
from ui.app.demo import D10_OWNED, Projector
from ui.app.entry import ask_value, entry_panel
from ui.app.screens.base import Screen
from ui.app.screens.camera import CameraScreen
from ui.app.screens.log import LogScreen
from ui.app.screens.phone import PhoneScreen
from ui.app.screens.review import ReviewScreen
from ui.app.screens.settings import SettingsScreen
from ui.app.sheets import MenuItem, Sheet, menu
from ui.app.widgets import Aside, NeonButton, Stack, Text, fill, load_layout, the_app
from ui.view import games
from ui.view.desk import Desk
from ui.view.rules_text import RULES
from vision.settle import Rest

BACKSPACE, ENTER, KEYPAD_0, KEYPAD_ENTER = 8, 13, 256, 271


class PlayScreen(Screen):
    """A game fills `board`, which is always in view, and gives the widgets for its moves."""

    watches = True
    board_share = NumericProperty(0.48)  # of the height, when the board is above the moves

    def __init__(self, table: Table, projector: Projector | None = None) -> None:
        super().__init__()
        self.table, self.projector = table, projector
        self.desk = Desk(table, D10_OWNED if projector else the_app().preferences.now.d10_owned)
        self.view = CameraView(size_hint_y=None)
        self.view.tapped = self._picture_tapped
        self._status = Aside(halign="center")
        self._camera = fill(Stack(spacing=dp(4)), [self.view, self._status])
        self._redraw = Clock.create_trigger(self.redraw, -1)
        self._drawn_version = -1
        self.counsel = Counsel(table, self.follow)
        if not projector:
            self.desk.corrected.append(
                lambda draft: the_app().learning.learn(draft, self.desk.kind)
            )
        self.ids.body.bind(size=self._arrange)
        self.ids.board.bind(height=self._arrange)

    def enter(self) -> None:
        app = the_app()
        app.eye.watch(self.desk.kind, self.projector)
        app.eye.bind(on_settled=self._settled, status=self._arrange, live=self._arrange)
        app.bind(wide=self._redraw)
        self.desk.listeners.append(self._redraw)
        if rest := app.eye.rest:  # they came to rest unwatched, so they are only offered
            self._settled(None, replace(rest, moved=(False,) * len(rest.moved)))
        self.redraw()
        self.counsel.refresh()

    def leave(self) -> None:
        app = the_app()
        app.eye.unbind(on_settled=self._settled, status=self._arrange, live=self._arrange)
        app.unbind(wide=self._redraw)
        self.desk.listeners.remove(self._redraw)
        self._redraw.cancel()

    def draw_board(self) -> None:
        raise NotImplementedError

    def panel(self) -> Iterator[Widget | None]:
        raise NotImplementedError

    def follow(self, move: Event) -> None:
        """Takes up a move that the adviser has suggested."""
        self.table.play(move)

    def review(self) -> None:
        the_app().push(ReviewScreen(self.table.steps))

    def menu_items(self) -> list[MenuItem]:
        return []

    def redraw(self, *_: Any) -> None:
        table, ids = self.table, self.ids
        ids.undo.disabled, ids.redo.disabled = not table.steps, not table.undone
        if self._drawn_version != table.version:
            self._drawn_version = table.version
            self.position_changed()
        self.draw_board()
        unsaved = Text(say=table.unsaved, color=theme.RED, bold=True) if table.unsaved else None
        fill(ids.panel, [unsaved, *self.panel()])
        self.view.hold(self.desk.draft)
        self._arrange()

    def position_changed(self) -> None:
        self.ids.scroll.scroll_y = 1
        self.counsel.refresh()
        if self.desk.wanted and not self.desk.draft and self.throws_unasked():
            self._throw_demo_dice()

    def throws_unasked(self) -> bool:
        return True

    def _throw_demo_dice(self) -> None:
        if self.projector:
            self.projector.throw(self.desk.kind, self.desk.wanted)

    def _arrange(self, *_: Any) -> None:
        """Beside the moves the camera takes what the board leaves. Above them it goes in the scroll."""
        app, ids, draft = the_app(), self.ids, self.desk.draft
        pictured = app.eye.live or bool(draft and draft.picture is not None)
        rolling, width, height = bool(self.desk.wanted), ids.body.width, ids.body.height
        beside = app.wide and (height - ids.board.height > dp(130) or not pictured)
        home = ids.camera_beside if beside else ids.camera_below
        if self._camera.parent is not home:
            if self._camera.parent:
                self._camera.parent.remove_widget(self._camera)
            home.add_widget(self._camera)
        self._status.say = app.eye.status if rolling or not app.eye.live else None
        room = (
            min(height - ids.board.height - dp(40), width * 0.3)
            if beside
            else min(dp(210), height / 3.6)
        )
        self.view.height = room if pictured and (beside or rolling) else 0
        if not beside and not rolling:
            self._status.say = None

    def _settled(self, _: object, rest: Rest) -> None:
        self._heard(lambda: self.desk.see(rest, Source.DEMO if self.projector else Source.CAMERA))

    def _heard(self, reading: Callable[[], object]) -> None:
        """Hands a reading to the desk, and sounds what came of it."""
        version, draft = self.table.version, self.desk.draft
        the_app().attempt(reading)
        if the_app().preferences.now.sounds and version != self.table.version:
            sounds.play("read")
        elif the_app().preferences.now.sounds and self.desk.draft not in (None, draft):
            sounds.play("check")

    def _picture_tapped(self, at: int | None) -> None:
        if draft := self.desk.draft:
            slot = len(draft.slots) if at is None else at
            ask_value(draft, slot, self.table.position.sides, self.desk.correct)

    def mover(self, *events: Event) -> Callable[[], None]:
        """An action that plays these events, unless the game moves on first."""
        version = self.table.version
        return lambda: self.table.play(*events, version=version)

    def entry(self) -> Iterator[Widget]:
        ways = [
            NeonButton(
                say=msg("Read a photo"),
                action=lambda: files.FilePicker(msg("Read a photo"), self.dropped),
            ),
            NeonButton(say=msg("Roll virtually"), once=True, action=self.desk.roll_virtually),
        ]
        if self.projector:
            ways.insert(
                0,
                NeonButton(
                    say=msg("Throw the demo dice"), solid=True, action=self._throw_demo_dice
                ),
            )
        return entry_panel(self.desk, ways)

    def recent(self) -> Iterator[Widget]:
        for step in reversed(self.table.steps[-3:]):
            yield Aside(say=games.log_line(step))

    def dropped(self, path: Path) -> None:
        if not self.desk.wanted:
            the_app().notify(msg("No roll is wanted just now."))
            return
        version = self.table.version

        def done(*read: Any) -> None:
            if version == self.table.version:
                self._heard(lambda: self.desk.read(read[0], read[1], Source.PHOTO))

        the_app().eye.read_photo(path, self.desk.kind, done)

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        digit = key - KEYPAD_0 if KEYPAD_0 <= key < KEYPAD_0 + 10 else key - ord("0")
        if {"ctrl", "meta"} & set(modifiers):
            if text == "y" or (text == "z" and "shift" in modifiers):
                self.table.redo()
            elif text == "z":
                self.desk.undo()
        elif 0 <= digit <= 9 and (digit or 10) <= self.table.position.sides:
            self.desk.add(digit or 10)
        elif key == BACKSPACE and self.desk.draft:
            self.desk.correct(len(self.desk.draft.slots) - 1, None)
        elif key in (ENTER, KEYPAD_ENTER):
            self.desk.enter()

    def show_log(self) -> None:
        the_app().push(LogScreen(self.table))

    def show_rules(self) -> None:
        widgets = []
        for title, text in RULES[self.table.start.GAME]:
            widgets += [Text(say=title, bold=True, color=theme.CYAN), Text(say=text, points=16)]
        Sheet(say=msg("Rules")).show(widgets)

    def export(self) -> None:
        files.export_record(self.table)

    def open_menu(self) -> None:
        items: list[MenuItem] = [
            (msg("Log"), self.show_log),
            (msg("Rules"), self.show_rules),
            *self.menu_items(),
            (msg("Camera"), lambda: the_app().push(CameraScreen(self.desk.kind))),
            (msg("Connect a phone"), lambda: the_app().push(PhoneScreen())),
            (msg("Export the record"), self.export),
            (msg("Settings"), lambda: the_app().push(SettingsScreen())),
        ]
        menu(msg("Menu"), items)


load_layout(__file__)
