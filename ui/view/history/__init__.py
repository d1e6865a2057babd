"""The screens about past games: the list, reviews, statistics and the roster."""
