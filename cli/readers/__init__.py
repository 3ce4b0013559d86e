"""The files that only the calculators read."""
