"""What only staff sees."""
