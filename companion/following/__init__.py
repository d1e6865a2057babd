"""Turns what a camera sees of the dice into a game's events."""
