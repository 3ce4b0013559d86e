"""Formats for more than two players at a table."""
