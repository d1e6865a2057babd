"""What one device is told besides its screens: a notice, and what is sounded and said aloud."""

from collections.abc import Sequence

from companion.core.messages import Message
from ui.control.scheduling.clock import Call, Clock, Timer
from ui.view.blocks import Button
from ui.view.screen import Notice
from ui.view.sounds import Announcement, Sound
from ui.view.theme import Tone

SHORTEST, LETTERS_A_SECOND = 5.0, 12  # a notice stays for as long as it takes to read


class Notices:
    def __init__(self, clock: Clock, changed: Call) -> None:
        self.notice: Notice | None = None
        self.announcement = Announcement()
        self._clock, self._changed = clock, changed
        self._timer: Timer | None = None

    def show(
        self,
        say: Message,
        tone: Tone = "warning",
        lasting: bool = False,
        offer: Button | None = None,
    ) -> None:
        """Shows a notice in place of the last. `offer` is a button on it, such as one that undoes."""
        self.dismiss()
        self.notice = Notice(say, tone, offer)
        if not lasting:
            seconds = max(SHORTEST, len(str(say)) / LETTERS_A_SECOND) * (2 if offer else 1)
            self._timer = self._clock.call_later(seconds, self.dismiss)
        self._changed()

    def dismiss(self) -> None:
        if self._timer:
            self._timer.cancel()
        shown, self.notice, self._timer = self.notice, None, None
        if shown:
            self._changed()

    def clear(self) -> None:
        self.announcement = Announcement(self.announcement.number)
        self.dismiss()

    def announce(self, lines: Sequence[Message], sound: Sound | None = None) -> None:
        self.announcement = Announcement(self.announcement.number + 1, tuple(lines), sound)
        self._changed()
