"""Entering an event and leaving it, and what staff does to players."""
