"""The rules: pairings, seatings, scoring and standings.

No clock or global randomness, and no I/O but reading the catalogues.
"""
