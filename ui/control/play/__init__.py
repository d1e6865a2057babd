"""A game while it is open: its moves, its roll entry, its computer players and its advice."""
