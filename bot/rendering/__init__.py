"""From a screen to a Discord message."""
