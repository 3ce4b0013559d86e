"""Rosters, line-ups and boards."""
