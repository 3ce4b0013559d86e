"""What a player needs: what is certain towards the end of a stage, and what a result would make certain."""
