"""Opens the set-up screen for a rematch, with its seats and rules to change."""

from companion.in_security.rules import InSecurity
from ui.app.screens.new_game import NewGameScreen
from ui.app.screens.setup import SetupScreen
from ui.app.shell import Shell
from ui.control.setup import Setup
from ui.view.forms import LIKE


def set_up_rematch(shell: Shell, game: str, id: str) -> None:
    if game == InSecurity.GAME:
        shell.push(NewGameScreen(shell, id))
    else:
        (setup := Setup(shell.controller, game)).answer({LIKE: id})
        shell.push(SetupScreen(shell, game, setup))
