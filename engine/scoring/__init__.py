"""How a match is reported, and what its result is worth."""
