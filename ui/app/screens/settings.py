"""Preferences."""

from functools import partial

from companion.messages import Message, msg
from ui.app.screens.base import Screen
from ui.app.widgets import Toggle, fill, load_layout, the_app


class SettingsScreen(Screen):
    def enter(self) -> None:
        keep = msg("Keep corrected photos in {folder}", folder=str(the_app().learning.kept))
        fill(
            self.ids.toggles,
            [self._toggle("large_text", msg("Large text")), self._toggle("keep_photos", keep)],
        )
        self.ids.folder.say = msg(
            "Games and settings are kept in {folder}", folder=str(the_app().folder)
        )

    def _toggle(self, name: str, say: Message) -> Toggle:
        on = getattr(the_app().preferences.now, name)
        return Toggle(say=say, on=on, action=partial(self._change, name, not on))

    def _change(self, name: str, value: object) -> None:
        try:
            the_app().preferences.change(**{name: value})
        finally:
            the_app().apply_preferences()
            self.enter()


load_layout(__file__)
