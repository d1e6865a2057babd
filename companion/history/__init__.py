"""What is read from the saved games: the roster, statistics and reviews."""
