"""Pixels to a Reading. Knows dice, not games."""
