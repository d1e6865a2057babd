"""Preferences."""

from collections.abc import Mapping
from functools import partial

from kivy.uix.widget import Widget

from companion.core.messages import Message, msg
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, Heading, NeonButton, Toggle, grid
from ui.language import NAMES
from ui.view.play.advice import MODES

CREDITS = msg(
    "In Security is a game by Koen Hendrix. Intrusion is the hacking mini-game of Rob Justice's "
    "Signal Zero. This app is not theirs."
)


class SettingsScreen(ListScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, msg("Settings"))

    def enter(self) -> None:
        folder = str(self.shell.controller.folder)
        self.show(
            [
                Heading(say=msg("Language")),
                self._choice("language", {"": msg("As the system"), **NAMES}),
                Aside(say=msg("The Chinese translation was made by a language model.")),
                Heading(say=msg("Advice")),
                self._choice("advice", MODES),
                Heading(say=msg("At the table")),
                self._toggle("large_text", msg("Large text")),
                self._toggle("follow_moves", msg("Follow the table: read moves from the dice")),
                self._toggle("speak", msg("Say rolls, moves and turns aloud")),
                self._toggle("sounds", msg("Sounds when a roll is read, or needs checking")),
                self._toggle("computers_roll", msg("Computer players roll virtually")),
                self._toggle("keep_photos", msg("Keep corrected photos")),
                Aside(say=msg("Games and settings are kept in {folder}", folder=folder)),
                Aside(say=CREDITS),
            ]
        )

    def _choice(self, name: str, options: Mapping[str, object]) -> Widget:
        now = getattr(self.shell.controller.settings.now, name)
        return grid(
            (
                NeonButton(say=say, solid=value == now, action=partial(self._change, name, value))
                for value, say in options.items()
            ),
            105,
        )

    def _toggle(self, name: str, say: Message) -> Toggle:
        on = getattr(self.shell.controller.settings.now, name)
        return Toggle(say=say, on=on, action=partial(self._change, name, not on))

    def _change(self, name: str, value: object) -> None:
        try:
            self.shell.controller.change_settings(**{name: value})
        finally:
            self.enter()
