"""What to show of In Security."""

from ui.view.in_security.presenter import InSecurityPresenter

PRESENTER = InSecurityPresenter()
