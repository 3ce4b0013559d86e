"""The real bot as a process of its own, and what is planted in it."""
