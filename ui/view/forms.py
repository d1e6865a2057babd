"""The answers that the set-up of any game may have, besides its own."""

OWNED = "owned"
"""How many d10s the table has."""

REPEATS = "repeats"
"""The id of the game that a rematch repeats. Its secret is in no answer, and is added at the start."""
