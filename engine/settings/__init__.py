"""What all settings share: their base model, their menu, and when they have no effect."""
