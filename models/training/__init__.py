"""Renders dice, trains the networks and exports them. Needs the `train` extra."""
