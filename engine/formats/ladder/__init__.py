"""The ladder: no rounds, and players make their own matches."""
