"""Sizes the window for the screen."""

from kivy.core.window import Window
from kivy.metrics import Metrics

BORDERS = 40  # a title bar or a task bar

# Kivy works out the font scale with the first dp(), and on Windows and macOS never does if the
# density was read first. It then stays at -1, and no text can be seen.
Metrics.fontscale = Metrics.fontscale


def fit_screen() -> None:
    """Maximises a new window that is too large for the screen, in whose middle it has opened."""
    if Window.top < BORDERS or Window.left < 0:
        Window.maximize()
