"""Free roll's own part of the play screen, and the sheets that open over it."""
