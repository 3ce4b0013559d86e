"""The `roundkeeper` command. Modules here import heavy libraries only inside their commands."""
