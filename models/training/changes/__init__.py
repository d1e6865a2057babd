"""Fits the classifier that tells thrown dice from others: `python -m models.training.changes`."""
