"""Keeps the games: the journal, the Table that commits each move to it, backups and restoring."""
