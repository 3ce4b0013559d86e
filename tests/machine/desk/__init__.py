"""Random events with questions, approval, judges and their calls."""
