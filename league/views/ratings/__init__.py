"""A server's rating lists, and each player's page."""
