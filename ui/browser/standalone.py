"""The Controller and its one device, as page/controller.js drives them."""

import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.core.messages import msg
from ui.browser.cards import offer_cards
from ui.browser.fetching import Fetch
from ui.browser.helpers import BrowserClock, Send
from ui.browser.pictures import image_of, pixels_of
from ui.commands.settings import ShowActionCard
from ui.control.connecting import connect
from ui.control.controller import Controller
from ui.control.devices.handlers import handles
from ui.phone import wire
from ui.phone.session import PageSession

MAY_BE_CLEARED = msg(
    "This browser may clear your saved games when it is short of space, or if you stay away for a "
    "week. Add the page to your home screen, and back up in Settings now and then."
)


class Standalone:
    """After each request, the script calls `run_due`, commits the folder, and only then shows `news`."""

    def __init__(self, folder: str, send_job: Send, fetch: Fetch) -> None:
        handles(ShowActionCard)(offer_cards)
        self._clock = BrowserClock(send_job, fetch)
        self._controller = Controller(Path(folder), self._clock)
        self._controller.start()
        self._device = connect(self._controller, "browser")
        self._session = PageSession(self._device)
        self._news: str | None = None
        self._unsaved = False

    def listen(self, report: str) -> None:
        self.report(report)
        self._session.listen(partial(setattr, self, "_news"))

    def report(self, report: str) -> None:
        self._guarded(lambda: self._session.report(wire.read_report(report)))

    def send(self, request: str, file: Any = None) -> bool:
        data = file.to_bytes() if file else b""
        return bool(self._guarded(lambda: self._session.send(wire.read_request(request), data)))

    def frame(self, stream: str, image: Any, taken: float) -> None:
        self._guarded(lambda: self._session.add_frame(stream, pixels_of(image), taken))

    def photo(self, id: str) -> Any:
        pixels = self._session.photo(id)
        return None if pixels is None else image_of(pixels)

    def file(self, id: int) -> bytes | None:
        offered = self._session.take_file(id)
        return offered.data if offered else None

    def job_ended(self, reads: bool, outcome: Any) -> None:
        self._guarded(lambda: self._clock.helpers[reads].ended(outcome.to_bytes()))

    def job_failed(self, reads: bool, why: str) -> None:
        self._clock.helpers[reads].failed(why)

    def fetched(self, status: int, headers: str, body: Any) -> None:
        self._clock.fetcher.fetched(status, headers, body.to_bytes())

    def may_be_cleared(self, news: bool) -> None:
        """Notes that the browser has not promised to keep the data, and says so if that is `news`."""
        self._controller.storage.cautions = [MAY_BE_CLEARED]
        self._controller.storage.changed.emit()
        if news:
            self._device.notices.show(MAY_BE_CLEARED)

    def committed(self, failure: str = "") -> None:
        """Is told whether the browser has stored the folder. What it has not is tried again."""
        notices = self._device.notices
        if failure:
            unsaved = msg(
                "Games are not being saved, so export any that you want to keep. {why}", why=failure
            )
            notices.show(unsaved, lasting=True)
        elif self._unsaved:
            notices.show(msg("Games are being saved again."), "gain")
        self._unsaved = bool(failure)

    def run_due(self) -> float | None:
        """Runs the calls that are due, and returns the seconds until the next."""
        while self._clock.seconds_to_next() == 0:
            self._guarded(self._clock.run_next)
        return self._clock.seconds_to_next()

    def news(self) -> str | None:
        """Returns the message for the page, if it has changed since the last."""
        news, self._news = self._news, None
        return news

    def _guarded(self, action: Callable[[], object]) -> object:
        results: list[object] = [None]
        try:
            self._device.attempt(lambda: results.append(action()))
        except Exception as error:  # a fault of the program's own, after which play goes on
            traceback.print_exception(error)
            self._controller.report_fault(error)
        return results[-1]
