"""What players and staff do on a ladder."""
