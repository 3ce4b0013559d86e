"""Random events for teams: the same moves and checks as for players, and those of rosters and boards."""
