"""VTES: the preliminary rounds, and the final."""
