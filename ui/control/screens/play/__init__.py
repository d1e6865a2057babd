"""The screen of a game in play, whichever game it is, and the sheets that open over it."""
