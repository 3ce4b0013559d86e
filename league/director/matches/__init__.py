"""One match, from its opening to its result."""
