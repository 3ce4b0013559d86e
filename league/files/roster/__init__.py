"""Reading a list of players."""
