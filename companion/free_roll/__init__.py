"""Free roll: any dice, for any other game, added up or counted by a formula."""
