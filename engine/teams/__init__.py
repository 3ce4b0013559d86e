"""Teams: their size, who plays for them, and how they are made up."""
