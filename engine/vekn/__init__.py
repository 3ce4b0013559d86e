"""What VEKN, the players' association of VTES, asks of decks, names and reports."""
