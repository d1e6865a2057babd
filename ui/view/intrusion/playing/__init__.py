"""The board of a run: the countdown, the Firewalls, the tray of dice, and the endings."""
