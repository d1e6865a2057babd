"""Intrusion, the hacking mini-game of Rob Justice's Signal Zero."""
