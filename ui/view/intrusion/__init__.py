"""What to show of Intrusion."""

from ui.view.intrusion.presenter import IntrusionPresenter

PRESENTER = IntrusionPresenter()
