"""What to show of a game, as frozen data with no toolkit."""
