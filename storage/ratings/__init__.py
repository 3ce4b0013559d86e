"""The tables of the ratings."""
