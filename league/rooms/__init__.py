"""Rooms, roles and the scheduled event: which should exist, and the record of those that do."""
