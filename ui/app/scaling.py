"""Sizes the window for the screen, and the app's drawing for the window."""

from kivy.core.window import Window
from kivy.metrics import Metrics

TABLET = (1280, 760)  # the largest window, in dp, that is drawn at the usual size
BORDERS = 40  # a title bar or a task bar

# Kivy works out the font scale with the first dp(), and on Windows and macOS never does if the
# density was read first. It then stays at -1, and no text can be seen.
Metrics.fontscale = Metrics.fontscale
_DENSITY_PER_DPI = Metrics.density / Window.dpi


def fit_screen() -> None:
    """Maximises a new window that is too large for the screen, in whose middle it has opened."""
    if Window.top < BORDERS or Window.left < 0:
        Window.maximize()


def magnify() -> bool:
    """Draws everything larger in a window far larger than a tablet's. Returns whether that changed."""
    plain = _DENSITY_PER_DPI * Window.dpi  # it changes when the window moves to another screen
    fit = min(max(Window.size) / TABLET[0], min(Window.size) / TABLET[1]) / plain
    before, Metrics.density = Metrics.density, plain * max(1.0, int(fit * 4) / 4)
    return bool(Metrics.density != before)
