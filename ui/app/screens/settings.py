"""Preferences."""

from collections.abc import Mapping
from functools import partial

from kivy.uix.widget import Widget

from companion.messages import Message, msg
from ui.app.screens.base import ListScreen
from ui.app.widgets import Aside, Heading, NeonButton, Toggle, grid, the_app
from ui.language import NAMES
from ui.view.advice import MODES

CREDITS = msg(
    "In Security is a game by Koen Hendrix. Intrusion is the hacking mini-game of Rob Justice's "
    "Signal Zero. This app is not theirs."
)


class SettingsScreen(ListScreen):
    def __init__(self) -> None:
        super().__init__(msg("Settings"))

    def enter(self) -> None:
        app = the_app()
        self.show(
            [
                Heading(say=msg("Language")),
                self._choice("language", {"": msg("As the system"), **NAMES}),
                Aside(say=msg("The Chinese translation was made by a language model.")),
                Heading(say=msg("Advice")),
                self._choice("advice", MODES),
                Heading(say=msg("At the table")),
                self._toggle("large_text", msg("Large text")),
                self._toggle("sounds", msg("Sounds when a roll is read, or needs checking")),
                self._toggle("computers_roll", msg("Computer players roll virtually")),
                self._toggle("keep_photos", msg("Keep corrected photos")),
                Aside(say=msg("Games and settings are kept in {folder}", folder=str(app.folder))),
                Aside(say=CREDITS),
            ]
        )

    def _choice(self, name: str, options: Mapping[str, object]) -> Widget:
        now = getattr(the_app().preferences.now, name)
        return grid(
            (
                NeonButton(say=say, solid=value == now, action=partial(self._change, name, value))
                for value, say in options.items()
            ),
            105,
        )

    def _toggle(self, name: str, say: Message) -> Toggle:
        on = getattr(the_app().preferences.now, name)
        return Toggle(say=say, on=on, action=partial(self._change, name, not on))

    def _change(self, name: str, value: object) -> None:
        app = the_app()
        try:
            app.preferences.change(**{name: value})
        finally:
            app.apply_preferences()
            app.start_afresh(SettingsScreen()) if name == "language" else self.enter()
