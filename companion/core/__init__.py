"""What every game is: positions, events, errors, messages and the text of a record."""
