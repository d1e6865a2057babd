"""What to show of Free roll."""

from ui.view.free_roll.presenter import PRESENTER

__all__ = ["PRESENTER"]
