"""What players, judges and staff do in a match."""
