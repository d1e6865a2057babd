"""One device's own way through the screens: where it is, what it may do, and what it is shown."""
