"""From an upload's bytes to rows and cells."""
