"""Who meets whom, and how a group is ranked."""
