"""A server's ratings, which are derived from its results."""
