"""Free roll: any number of d6 or d10, and their total, for any other game."""
