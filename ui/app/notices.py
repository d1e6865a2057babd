"""A banner over the screen, for a refusal or a piece of news."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import dp

from companion.core.messages import Message, msg
from ui.app import theme
from ui.app.widgets import NeonButton

SECONDS = 7
BAR, BACK, OTHERS = 64, 88, 272  # points: the title bar's height, and the widths of its buttons


def _placing() -> dict[str, object]:
    """Returns a place over the title if that is wide enough, and else just below the title bar."""
    width, height = Window.size
    if (free := width - dp(BACK + OTHERS)) > dp(400):
        return {
            "size_hint_x": free / width,
            "pos_hint": {"x": dp(BACK) / width, "top": 1 - dp(8) / height},
        }
    return {"size_hint_x": 0.96, "pos_hint": {"center_x": 0.5, "top": 1 - dp(BAR) / height}}


class Notices:
    def __init__(self) -> None:
        self.banner: NeonButton | None = None
        self._timer = Clock.create_trigger(lambda _: self.clear(), SECONDS)

    def clear(self) -> None:
        self._timer.cancel()
        if self.banner:
            Window.remove_widget(self.banner)
            self.banner = None

    def show(self, say: Message, tone: theme.Colour = theme.AMBER, lasting: bool = False) -> None:
        """Shows a notice until it is tapped or, unless `lasting`, for a few seconds."""
        self.clear()
        self.banner = NeonButton(say=say, tone=tone, solid=True, action=self.clear, **_placing())
        Window.add_widget(self.banner)
        if not lasting:
            self._timer()

    def offer(self, say: Message, detail: Message, action: Callable[[], object]) -> None:
        """Shows a notice that does something when it is tapped."""

        def accept() -> None:
            self.clear()
            action()

        self.show(say, theme.CYAN)
        assert self.banner
        self.banner.detail, self.banner.action = detail, accept

    def offer_undo(self, done: Message, undo: Callable[[], object]) -> None:
        self.offer(done, msg("Tap here to undo."), undo)
