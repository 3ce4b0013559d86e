"""What the bot shows, made from views. Nothing here queries or writes."""
