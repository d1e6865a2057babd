"""Fits the reader to one table, and scores it against labelled photos."""
