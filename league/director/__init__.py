"""What time and results cause. Nothing else writes an event's progress."""
