"""Random ladders."""
