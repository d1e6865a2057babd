"""The screens about past games: the list, statistics, the roster, reviews and backups."""
