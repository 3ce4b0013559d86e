"""event.json: a whole event in one file."""
