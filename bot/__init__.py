"""The Discord client: its screens and their rendering, its scheduler, and its upkeep of posts and rooms."""
