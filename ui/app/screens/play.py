"""The screen of a game in play, whichever game it is. It draws the view and sends commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import NumericProperty

from companion.core.messages import msg
from ui import commands
from ui.app import fitting
from ui.app.announcements import Announcements
from ui.app.blocks import Painter
from ui.app.camera_view import CameraView
from ui.app.display import display, words
from ui.app.scoreboard import ScoreRow
from ui.app.screens.base import Screen
from ui.app.screens.camera import CameraScreen
from ui.app.screens.log import LogScreen
from ui.app.screens.phone import PhoneScreen
from ui.app.screens.rematch import set_up_rematch
from ui.app.screens.report import ReportScreen
from ui.app.screens.review import ReviewScreen
from ui.app.screens.settings import SettingsScreen
from ui.app.shell import SCREEN, Shell
from ui.app.widgets import Aside, NeonButton, Stack, fill, load_layout
from ui.commands import Command
from ui.control.play.open_game import OpenGame
from ui.control.viewer import Viewer
from ui.view.blocks import Copy, Open
from ui.view.play import lending
from ui.view.play.game_view import GameView

BACKSPACE, ENTER, KEYPAD_0, KEYPAD_ENTER = 8, 13, 256, 271


class PlayScreen(Screen):
    gives_way = True
    board_share = NumericProperty(0.48)  # of the height, when the board is above the moves
    panel_scale = NumericProperty(1.0)  # how much larger than usual the moves are drawn

    def __init__(self, shell: Shell, game: OpenGame) -> None:
        super().__init__(shell)
        self.game, self.viewer = game, Viewer(shell.controller, game, name=SCREEN)
        self.drawn: GameView | None = None
        self._painter = Painter(self.act, self.viewer.close_up)
        self._announcements = Announcements(shell, self.viewer)
        self.camera_view = CameraView(size_hint_y=None)
        self.camera_view.tapped = self._painter.perform
        self._status = Aside(halign="center")
        self._camera = fill(Stack(spacing=dp(4)), [self.camera_view, self._status])
        self._redraw = Clock.create_trigger(self.redraw, -1)
        self.ids.body.bind(size=self._arrange)
        self.ids.board.bind(size=self._arrange)

    def enter(self) -> None:
        self.viewer.changed.connect(self._redraw)
        display.bind(roomy=self._start_over, wide=self._start_over)
        self.bind(panel_scale=self._start_over)
        self.drawn = None
        self.redraw()

    def leave(self) -> None:
        self.viewer.changed.disconnect(self._redraw)
        display.unbind(roomy=self._start_over, wide=self._start_over)
        self.unbind(panel_scale=self._start_over)
        self._redraw.cancel()
        self._painter.close_dialog()
        self.camera_view.present(None, None)

    def close(self) -> None:
        self._announcements.close()
        self.viewer.close()
        if self.game.demo:
            self.shell.controller.close(self.game)

    def redraw(self, *_: Any) -> None:
        """Draws the parts of the view that have changed."""
        view, old, ids = self.viewer.view, self.drawn, self.ids
        if view is None:
            self.shell.back()
            return
        self.drawn = view
        moved_on = old is None or old.stamp.version != view.stamp.version
        if moved_on:
            ids.scroll.scroll_y = 1
            self._painter.close_outdated_dialog()
        low = display.wide and not display.roomy  # the prompt then takes the title's place
        ids.bar.say, ids.prompt.say = (view.prompt, "") if low else (view.title, view.prompt)
        self.board_share = view.board_share
        ids.undo.disabled, ids.redo.disabled = not view.can_undo, not view.can_redo
        for part in ("board", "panel", "footer"):
            if moved_on or getattr(old, part) != getattr(view, part):
                scale = 1.0 if part == "board" else self.panel_scale
                fill(ids[part], self._painter.draw_scaled(getattr(view, part), scale))
        self.camera_view.present(view.picture, self.game.sources.shown)
        self._arrange()

    def _start_over(self, *_: Any) -> None:
        self.drawn = None
        self._redraw()

    def _arrange(self, *_: Any) -> None:
        """Puts the camera under the board where there is room, and otherwise above the moves."""
        view, ids, camera = self.drawn, self.ids, self.game.sources.shown
        if view is None:
            return
        pictured, height = bool(view.picture or (camera and camera.live)), ids.body.height
        rows = [row for row in ids.board.children if isinstance(row, ScoreRow)]
        share = 0.3 if not display.wide else 0.36 if pictured else 0.85 if display.roomy else 0.92
        tallest = min(height / 5.4, ids.board.width / 5.2)  # or its figures crowd the name out
        for row in rows:
            row.height = max(dp(42), min(tallest, height * share / len(rows) - dp(6)))
        self._fit_board(view, pictured)
        room = height - ids.board.height - dp(36)
        beside = display.wide and (room > max(dp(130), height * 0.3) or not pictured)
        low = display.wide and not display.roomy
        above = pictured and not view.asking and (view.rolling or not low)
        home = ids.camera_beside if beside else ids.camera_above if above else ids.camera_below
        if self._camera.parent is not home:
            if self._camera.parent:
                self._camera.parent.remove_widget(self._camera)
            home.add_widget(self._camera)
        useful = pictured and (beside or view.rolling or bool(rows))
        self.camera_view.height = (room if beside else height * 0.32) if useful else 0
        self._status.say = view.camera if beside or useful or view.rolling else None

    def _fit_board(self, view: GameView, pictured: bool) -> None:
        """Lets a board with fitted dice have all the height that the moves and the camera can spare."""
        height, board = self.ids.body.height, self.ids.board
        if display.wide:
            fitting.fit(board, height * 0.62 if pictured and view.rolling else height - dp(36))
        elif fitting.rows_of(board):
            moves = dp(330 if view.footer else 470)
            self.board_share = max(view.board_share, 1 - moves / height)
            fitting.fit(board, height * self.board_share)

    def act(self, action: Command | Copy | Open) -> None:
        match action:
            case Copy(lines):
                self.shell.files.copy("\n".join(map(words, lines)))
            case Open("photo"):
                self.shell.files.pick(msg("Read a photo"), self.dropped)
            case Open("review"):
                self.shell.push(ReviewScreen(self.shell, self.game.table))
            case Open("rematch", game):
                set_up_rematch(self.shell, game, self.game.table.id)
            case commands.ShowStatistics():
                self.shell.push(ReportScreen(self.shell, action))
            case Open():
                self.shell.files.export_record(self.game.game.id, self.viewer.record())
            case _:
                if dialog := self.viewer.send(action, self.drawn.stamp if self.drawn else None):
                    self._painter.perform(dialog)
                if self.viewer.game and self.viewer.game is not self.game:
                    self.shell.play(self.viewer.game)

    def dropped(self, path: Path) -> None:
        self.viewer.read_photo(path)

    def undo(self) -> None:
        self.act(commands.Undo())

    def redo(self) -> None:
        self.act(commands.Redo())

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        digit = key - KEYPAD_0 if KEYPAD_0 <= key < KEYPAD_0 + 10 else key - ord("0")
        draft, rolling = self.game.entry.draft, bool(self.game.counts())
        if {"ctrl", "meta"} & set(modifiers):
            if text == "y" or (text == "z" and "shift" in modifiers):
                self.viewer.send(commands.Redo())
            elif text == "z":
                self.viewer.send(commands.Undo())
        elif rolling and 0 <= digit <= 9 and (digit or 10) <= self.game.table.start.sides:
            self.viewer.send(commands.AddDie(digit or 10))
        elif key == BACKSPACE and draft:
            self.viewer.send(commands.SetDie(len(draft.slots) - 1, None))
        elif key in (ENTER, KEYPAD_ENTER) and draft:
            self.viewer.send(commands.EnterRoll())

    def open_menu(self) -> None:
        shell = self.shell

        def opens(say: object, screen: Callable[[], Screen]) -> NeonButton:
            return NeonButton(say=say, action=lambda: shell.push(screen()))

        buttons = [
            opens(msg("Log"), lambda: LogScreen(shell, self.viewer)),
            *self._painter.draw(self.drawn.menu if self.drawn else ()),
        ]
        others = [
            opens(msg("Camera"), lambda: CameraScreen(shell, self.game.kind)),
            opens(msg("Connect a phone"), lambda: PhoneScreen(shell)),
            NeonButton(
                say=msg("Export the record"), action=lambda: self._painter.perform(Open("export"))
            ),
            opens(msg("Settings"), lambda: SettingsScreen(shell)),
        ]
        self._painter.show_dialog(msg("Menu"), buttons if shell.lent else buttons + others)

    def ask_pin(self) -> None:
        self._painter.perform(lending.ASK_PIN)


load_layout(__file__)
