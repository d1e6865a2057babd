"""Looks after the saved games with the help of backups: making them, mending, and restoring."""
