"""Who sits where at multiplayer tables."""
