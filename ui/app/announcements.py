"""Sounds and speaks what a game announces, as the settings allow."""

from companion.core.messages import msg
from ui import language
from ui.app import sounds
from ui.app.display import words
from ui.app.shell import Shell
from ui.control.viewer import Viewer
from ui.speech import Speaker

NO_VOICE = msg("No voice for this language is installed, so nothing is said aloud.")


class Announcements:
    """Listens to a game, also while another screen is in front of it."""

    def __init__(self, shell: Shell, viewer: Viewer) -> None:
        self._controller, self._viewer = shell.controller, viewer
        self._heard = viewer.announcement.number
        self._speaker: Speaker | None = None
        viewer.changed.connect(self._changed)

    def close(self) -> None:
        self._viewer.changed.disconnect(self._changed)
        if self._speaker:
            self._speaker.close()

    def _changed(self) -> None:
        latest, settings = self._viewer.announcement, self._controller.settings.now
        if latest.number > self._heard:
            self._heard = latest.number
            if settings.sounds and latest.sound:
                sounds.play(latest.sound)
            if settings.speak:
                self._speaker = self._speaker or Speaker(on_silent=self._silent)
                self._speaker.say(
                    "\n".join(map(words, latest.lines)), language.code(settings.language)
                )

    def _silent(self) -> None:
        self._controller.clock.call_soon(lambda: self._controller.notices.emit(NO_VOICE))
