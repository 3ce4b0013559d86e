"""What time and results cause on a ladder."""
