"""What may be read about an event, as typed and read-only answers."""
