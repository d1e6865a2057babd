"""Sends the table's rolls to friends who are elsewhere: to Discord, and to an overlay for OBS."""
