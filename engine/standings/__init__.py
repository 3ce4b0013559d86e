"""What the standings of all formats share: their columns' names, penalties, and how a figure came about."""
