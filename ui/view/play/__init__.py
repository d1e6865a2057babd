"""The parts of the play screen that all games share, and the interface of a game's presenter."""
