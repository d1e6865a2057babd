"""Kivy's clock as the Controller's."""

from kivy.clock import Clock

from ui.control.scheduling.clock import Call, Timer


class KivyClock:
    def __init__(self) -> None:
        self._stopped = False

    def call_soon(self, call: Call) -> None:
        self.call_later(0, call)

    def call_later(self, seconds: float, call: Call) -> Timer:
        return Clock.schedule_once(lambda _: self._stopped or call(), seconds)

    def stop(self) -> None:
        """Drops every call that is still to come."""
        self._stopped = True
