"""The Controller: open games, dice sources, roll entry, computer seats, advice and background jobs."""
