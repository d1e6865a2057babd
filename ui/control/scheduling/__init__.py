"""Runs work at the right time and on the right thread: the clock, workers and signals."""
