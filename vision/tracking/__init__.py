"""Follows each die on the table from frame to frame."""
