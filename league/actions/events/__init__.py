"""What staff does to an event as a whole."""
