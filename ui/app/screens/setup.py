"""Setting up a game by its form."""

from contextlib import closing

from ui.app.form import FormPanel
from ui.app.learning import learning_painter
from ui.app.screens.base import Screen
from ui.app.shell import Shell
from ui.app.widgets import load_layout
from ui.commands import ShowRulesOf, StartGame
from ui.control.setup import Setup
from ui.control.viewer import Viewer


class SetupScreen(Screen):
    """Shows a game's form above Start. `setup` is that form, if another screen has begun it."""

    def __init__(self, shell: Shell, game: str, setup: Setup | None = None) -> None:
        self.setup = setup or Setup(shell.controller, game)
        super().__init__(shell)
        self._form = FormPanel(self.setup)
        self.ids.column.add_widget(self._form)
        self.ids.bar.say = self.setup.presenter.name

    def enter(self) -> None:
        self.setup.changed.connect(self.redraw)
        self.redraw()

    def leave(self) -> None:
        self.setup.changed.disconnect(self.redraw)

    def redraw(self) -> None:
        view = self.setup.view()
        self._form.show(view)
        self.ids.summary.say, self.ids.starts.disabled = view.summary, not view.can_start

    def show_rules(self) -> None:
        learning_painter(self.shell).perform(ShowRulesOf(self.setup.game, self.setup.answers))

    def start(self) -> None:
        with closing(Viewer(self.shell.controller)) as viewer:
            viewer.send(StartGame(self.setup.game, self.setup.answers))
            self.shell.play(viewer.open_game())


load_layout(__file__)
