"""League dates, and the times that people type."""
