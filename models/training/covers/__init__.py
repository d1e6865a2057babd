"""Trains the network that finds hands, sleeves and cups: `python -m models.training.covers`."""
