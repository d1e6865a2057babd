"""The screens that one device has open, and their views."""

from collections.abc import Callable
from dataclasses import replace

from ui.commands import Command, Stamp
from ui.control.devices.screen import OpenScreen
from ui.view.blocks import Blocks, Dialog, restricted
from ui.view.screen import View
from ui.view.theme import Room


def blocks_of(view: View | Dialog | None) -> Blocks:
    if isinstance(view, Dialog):
        return (*view.blocks, *view.footer)
    return (*view.tools, view.body) if view else ()


class ScreenStack:
    """The screens from the first to the one in front. A view is kept until its screen changes.

    Every view is rid of the commands that are not `allowed`. `changed` is told when what can be seen
    has changed, and `rearranged` when a screen has come or gone.
    """

    def __init__(
        self,
        allowed: Callable[[Command], bool],
        changed: Callable[[], object],
        rearranged: Callable[[], object],
    ) -> None:
        self.screens: list[OpenScreen] = []
        self.room = Room()
        self._allowed, self._changed, self._rearranged = allowed, changed, rearranged
        self._views: dict[OpenScreen, View | Dialog | None] = {}
        self._shown: list[OpenScreen] = []

    def arrange(self, screens: list[OpenScreen]) -> None:
        """Makes these the open screens, and closes the others."""
        before, self.screens = self.screens, screens
        for screen in screens:
            if screen not in before:
                screen.changed.connect(lambda screen=screen: self._outdate(screen))  # type: ignore[misc]
        self._rearranged()
        for screen in reversed(before):
            if screen not in screens:
                screen.close()
        self.redraw()

    def redraw(self) -> None:
        self._views.clear()
        self._changed()

    def view_of(self, screen: OpenScreen) -> View | Dialog | None:
        if screen not in self._views:
            view = screen.view(self.room) if screen in self.screens else None
            if isinstance(view, Dialog):
                parts = (restricted(part, self._allowed) for part in (view.blocks, view.footer))
                view = replace(view, blocks=next(parts), footer=next(parts))
            elif view:
                tools = restricted(view.tools, self._allowed)
                view = replace(view, body=restricted((view.body,), self._allowed)[0], tools=tools)
            self._views[screen] = view
        return self._views[screen]

    def visible(self) -> list[tuple[OpenScreen, View | Dialog]]:
        """Returns the foremost whole screen and the sheets over it. A screen with no view closes."""
        found: list[tuple[OpenScreen, View | Dialog]] = []
        for screen in reversed(self.screens):
            if (view := self.view_of(screen)) is None:
                self.arrange([other for other in self.screens if other is not screen])
                return self.visible()
            found.insert(0, (screen, view))
            if isinstance(view, View):
                break
        self._shown = [screen for screen, _ in found]
        return found

    def stamp_behind(self, screen: OpenScreen) -> Stamp | None:
        """Returns the stamp of a screen's view or, for a sheet, of the whole screen behind it."""
        behind = self.screens[: self.screens.index(screen) + 1] if screen in self.screens else []
        views = (view for one in reversed(behind) if isinstance(view := self.view_of(one), View))
        return next((view.stamp for view in views), None)

    def _outdate(self, screen: OpenScreen) -> None:
        """Forgets a screen's view. The sheets over it are drawn from that, so they go too."""
        self._views.pop(screen, None)
        if screen in self._shown:
            for sheet in self._shown[self._shown.index(screen) :]:
                self._views.pop(sheet, None)
            self._changed()
